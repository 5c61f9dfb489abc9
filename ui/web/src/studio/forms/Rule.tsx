/** A rule's WHEN, THEN and ELSE, as sentences to fill in. */

import { ArrowUp, Plus, X } from "lucide-react";
import { useRef, useState } from "react";
import { IconButton } from "../../parts/IconButton";
import { useDraft } from "../editor/bench";
import { Control } from "./Control";
import { Box, Pick, Words } from "./controls";
import { Faults, Fields, type Placed } from "./Field";
import { isProse } from "./layouts";
import { type Held, asText, items, mapping, useArrival, useSpot } from "./spot";
import {
  type Blank,
  OPERATORS,
  TRIGGERS,
  type TriggerForm,
  blanksOf,
  changeParts,
  filling,
  formOf,
  quoted,
  sentence,
  unquoted,
} from "./triggers";
import { f, labelOf } from "./words";

const CHANGE = "change";
// A timer is no good without its length.
const IN_VIEW: Partial<Record<string, string[]>> = { start_timer: ["seconds", "turns", "repeat"] };

export function Clauses({ shape, at }: Placed) {
  const { apply, names } = useDraft();
  const { value, problems, set } = useSpot(at);
  const group = useRef<HTMLDivElement>(null);
  const label = labelOf(shape);
  const isWhen = shape.item!.kind === "trigger";
  const clauses = items(value);
  const Clause = isWhen ? Trigger : Then;
  useArrival(at, ([index]) => {
    const clause = group.current?.querySelectorAll("li")[Number(index) || 0];
    clause?.scrollIntoView({ block: "center" });
    clause?.querySelector<HTMLElement>("input, textarea")?.focus({ preventScroll: true });
  });

  function remove(index: number) {
    if (clauses.length > 1 || shape.required) void apply([{ op: "remove", at: [...at, index] }]);
    else set(undefined);
  }

  return (
    <div ref={group} className="form-clauses" role="group" aria-label={label}>
      <p className="eyebrow">{label}</p>
      <div>
        <ul className="form-plain">
          {clauses.map((_, index) => (
            <li key={index}>
              <Clause shape={shape.item!} at={[...at, index]} />
              {!isWhen && clauses.length > 1 && (
                <IconButton
                  icon={ArrowUp}
                  disabled={!index}
                  label={f.up}
                  onClick={() => void apply([{ op: "move", at: [...at, index], to: index - 1 }])}
                />
              )}
              {(clauses.length > 1 || !shape.required) && (
                <IconButton icon={X} label={f.delete} onClick={() => remove(index)} />
              )}
            </li>
          ))}
        </ul>
        <Faults problems={problems} />
        <button
          type="button"
          className="quiet"
          onClick={() =>
            void apply([{ op: "insert", at, value: isWhen ? "every turn" : firstChange(names) }])
          }
        >
          <Plus />
          {isWhen ? f.addTrigger : f.addStep}
        </button>
      </div>
    </div>
  );
}

const firstChange = (names: Record<string, string[]>) => `${names.paths?.[0] ?? ""} += 1`;

function Trigger({ at }: Placed) {
  const { names } = useDraft();
  const { value, set } = useSpot(at);
  const text = asText(value);
  // A condition that is being typed must not turn into another form on the way.
  const [chosen, setChosen] = useState<TriggerForm | null>(null);
  const form = chosen && filling(chosen, text) ? chosen : formOf(text);
  const filled = filling(form, text)!;

  function choose(other: TriggerForm) {
    const usual = (blank: Blank) =>
      filled[blanksOf(form).indexOf(blank)] ??
      { count: "3", number: "10" }[blank as string] ??
      (blank === "words" || blank === "statement" ? "" : (names[blank]?.[0] ?? ""));
    setChosen(other);
    set(sentence(other, blanksOf(other).map(usual)));
  }

  function fill(index: number, words: string) {
    const next = sentence(
      form,
      filled.map((old, n) => (n === index ? words : old)),
    );
    setChosen(form);
    if (filling(form, next)) set(next);
  }

  const forms = (Object.keys(TRIGGERS) as TriggerForm[]).map((each): [string, string] => [
    each,
    f.triggers[each],
  ]);
  return (
    <div className="form-clause">
      <Pick
        aria-label={f.trigger}
        value={form}
        options={forms}
        onChange={(other) => choose(other as TriggerForm)}
      />
      {blanksOf(form).map((blank, index) => (
        <BlankBox
          key={blank}
          blank={blank}
          text={filled[index]!}
          onChange={(words) => fill(index, words)}
        />
      ))}
    </div>
  );
}

interface BlankProps {
  blank: Blank;
  text: string;
  onChange: (text: string) => void;
}

function BlankBox({ blank, text, onChange }: BlankProps) {
  const { names } = useDraft();
  const named = { "aria-label": f.blanks[blank] };
  if (blank === "words") {
    const change = (words: string[]) => onChange(words.map(quoted).join(", ") || "anything");
    return <Words {...named} words={unquoted(text)} onChange={change} />;
  }
  const box = { ...named, placeholder: f.blanks[blank] };
  if (blank === "statement") {
    const change = (words: Held) => onChange(quoted(asText(words)));
    return <Box {...box} value={unquoted(text)[0] ?? text} onChange={change} />;
  }
  const offers = names[blank === "condition" ? "paths" : blank];
  return (
    <Box
      {...box}
      className="code"
      value={text}
      offers={offers}
      onChange={(words) => onChange(asText(words))}
    />
  );
}

function Then({ shape, at }: Placed) {
  const { names } = useDraft();
  const { value, set } = useSpot(at);
  const keys = value === "narrate" ? [value] : Object.keys(mapping(value));
  const verb =
    keys.find((key) => key in shape.keys) ?? (typeof value === "object" ? asText(keys[0]) : CHANGE);
  const part = shape.keys[verb];
  const verbs: Partial<Record<string, string>> = f.verbs;
  const options = [CHANGE, ...Object.keys(shape.keys)].map((each): [string, string] => [
    each,
    verbs[each] ?? each,
  ]);
  const isWorded = (each: string) => each in shape.keys && isProse(shape.keys[each]!.keys[each]!);

  function choose(other: string) {
    const words = isWorded(verb) && isWorded(other) ? (mapping(value)[verb] ?? "") : "";
    set(other === CHANGE ? firstChange(names) : { [other]: words });
  }

  const others = Object.keys(part?.keys ?? {}).filter((key) => key !== verb);
  const named = { "aria-label": verbs[verb] ?? verb };
  return (
    <div className="form-clause">
      <Pick aria-label={f.verb} value={verb} options={options} onChange={choose} />
      {verb === CHANGE && <Change text={asText(value)} onChange={set} />}
      {value === "narrate" ? (
        <Box {...named} lines value="" onChange={(words) => set({ narrate: asText(words) })} />
      ) : (
        part && <Control {...named} shape={part.keys[verb]!} at={[...at, verb]} />
      )}
      {part && others.length > 0 && (
        <Fields shape={part} at={at} only={others} first={IN_VIEW[verb] ?? []} />
      )}
    </div>
  );
}

function Change({ text, onChange }: { text: string; onChange: (text: string) => void }) {
  const { names } = useDraft();
  const parts = changeParts(text);
  const change = (index: number) => (part: Held) =>
    onChange(parts.map((old, n) => (n === index ? asText(part) : old)).join(" "));
  const box = { className: "code", offers: names.paths };
  return (
    <div className="form-change">
      <Box {...box} aria-label={f.blanks.paths} value={parts[0]} onChange={change(0)} />
      <Pick
        className="code"
        aria-label={f.operator}
        value={parts[1]}
        options={OPERATORS.map((each) => [each, each])}
        onChange={change(1)}
      />
      <Box {...box} aria-label={f.value} value={parts[2]} onChange={change(2)} />
    </div>
  );
}
