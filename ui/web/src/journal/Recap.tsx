/** The story so far: pinned notes, summaries, and the corrections that can be undone. */

import { Pencil, Pin, PinOff, RefreshCw, Trash2, Undo2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { OwnerOnly } from "../account/OwnerOnly";
import { IconButton } from "../parts/IconButton";
import type { CorrectionView, Journal, PinView, SummaryView } from "../protocol";
import { changeAids } from "../settings/opening";
import { t } from "../text";
import { useDesk } from "./desk";
import { TextForm } from "./Form";
import { Some, Tags, TurnLink, turnName } from "./Lines";

const words = t.journal;

/** A message that the player has asked to pin. */
export interface Pinning {
  text: string;
  step?: string;
  /** Tells its unsaved form from another message's. */
  key: string;
}

export function Recap({ journal, pinning }: { journal: Journal; pinning?: Pinning }) {
  const { editing, edit } = useDesk();
  const { pins, summaries, summarises, corrections } = journal;
  const pinned = editing === pinning?.key ? pinning : undefined;
  const about = summaries[0] ? words.summariesAbout : words.noSummaries;
  return (
    <>
      <h3 className="eyebrow">{words.groups.pins}</h3>
      <p className="hint">{words.pinsAbout}</p>
      <Pins of={pins} />
      {(pinned || editing === "pin") && (
        <TextForm
          key={editing}
          label={words.fields.note}
          text={pinned?.text ?? ""}
          rows={5}
          change={(text) => ({ do: "pin", text, step: pinned?.step })}
        />
      )}
      <div className="doings" hidden={!!pinned || editing === "pin"}>
        <button className="quiet" onClick={() => edit("pin")}>
          <Pin />
          {words.addPin}
        </button>
      </div>

      <h3 className="eyebrow">{words.groups.summaries}</h3>
      <p className="hint">{summarises ? about : words.summariesOff}</p>
      <Summaries of={summaries} summarises={summarises} />
      {!summarises && (
        <div className="doings">
          <OwnerOnly>
            <button className="quiet" onClick={changeAids}>
              {words.toSettings}
            </button>
          </OwnerOnly>
        </div>
      )}

      {corrections[0] && <h3 className="eyebrow">{words.groups.corrections}</h3>}
      <Some of={corrections.toReversed()}>
        {(correction) => <Correction key={correction.id} {...correction} />}
      </Some>
    </>
  );
}

export function Pins({ of }: { of: PinView[] }) {
  const { change } = useDesk();
  return (
    <Some of={of}>
      {({ id, text }) => (
        <Passage key={id} id={id} text={text} label={words.fields.note}>
          <button className="quiet" onClick={() => change({ do: "withdraw", id })}>
            <PinOff />
            {words.removePin}
          </button>
        </Passage>
      )}
    </Some>
  );
}

export function Summaries({ of, summarises }: { of: SummaryView[]; summarises: boolean }) {
  return (
    <Some of={of}>
      {({ id, text, first, last, layer, edited }) => {
        const heading = (
          <p className="range">
            <TurnLink
              source={first}
              text={words.range(turnName(first.turn), turnName(last.turn))}
            />
            <Tags of={[words.layer(layer), edited && words.edited]} />
          </p>
        );
        return (
          <Passage key={id} id={id} text={text} label={words.fields.summary} heading={heading}>
            <Discard id={id} edited={edited} summarises={summarises} />
          </Passage>
        );
      }}
    </Some>
  );
}

/** The model can write a summary again, but not the player's words, so for those it asks first. */
function Discard({ id, edited, summarises }: { id: string; edited: boolean; summarises: boolean }) {
  const { change } = useDesk();
  const [asking, ask] = useState(false);
  const discard = () => change({ do: "withdraw", id });
  return (
    <>
      <button
        className="quiet"
        aria-expanded={edited ? asking : undefined}
        onClick={edited ? () => ask(!asking) : discard}
      >
        {summarises ? <RefreshCw /> : <Trash2 />}
        {summarises ? words.writeAgain : words.removePin}
      </button>
      {asking && (
        <div className="discarding" role="alert" ref={bringIntoView}>
          <p>{words.losesEdit}</p>
          <button onClick={discard}>{words.discardEdit}</button>
          <button
            className="quiet"
            onClick={({ currentTarget }) => {
              (currentTarget.parentElement!.previousElementSibling as HTMLElement).focus();
              ask(false);
            }}
          >
            {words.keepEdit}
          </button>
        </div>
      )}
    </>
  );
}

function bringIntoView(element: HTMLElement | null) {
  element?.scrollIntoView({ block: "nearest" });
}

interface PassageProps extends PinView {
  label: string;
  heading?: ReactNode;
  children: ReactNode;
}

function Passage({ id, text, label, heading, children }: PassageProps) {
  const { editing, edit, language } = useDesk();
  return (
    <li className="journal-passage">
      {heading}
      {editing === id ? (
        <TextForm
          label={label}
          text={text}
          rows={7}
          change={(text) => ({ do: "rewrite", id, text })}
        />
      ) : (
        <p className="text" dir="auto" lang={language}>
          {text}
        </p>
      )}
      <div className="doings" hidden={editing === id}>
        <button className="quiet" onClick={() => edit(id)}>
          <Pencil />
          {words.edit}
        </button>
        {children}
      </div>
    </li>
  );
}

function Correction({ id, was, text, struck }: CorrectionView) {
  const { change } = useDesk();
  const reworded = !struck && text && text !== was;
  return (
    <li className="journal-line correction">
      <p dir="auto">
        {struck || reworded ? <s>{was}</s> : was}
        {reworded && ` → ${text}`}
      </p>
      <IconButton
        icon={Undo2}
        label={words.undoOf(was)}
        onClick={() => change({ do: "withdraw", id })}
      />
    </li>
  );
}
