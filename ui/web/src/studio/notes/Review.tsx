import { CheckCheck } from "lucide-react";
import { useCallback, useEffect, useRef, useState } from "react";
import { failureOf } from "../../api";
import { Loading } from "../../parts/Screens";
import { Trouble } from "../../parts/Trouble";
import type { Extract, Failure, FindView, NotesView } from "../../protocol";
import { t } from "../../text";
import { useLoaded } from "../../useLoaded";
import type { Verdict } from "./api";
import { Correcting } from "./Correcting";
import { Find } from "./Find";
import { addressOf, type Desk } from "./useNotes";
import { n } from "./words";

const VERDICTS = ["pending", "confirmed", "rejected"] as const;
const SORTS = ["entity", "claim", "rule", "event", "knowledge"] as const;
const BATCH = 30;

export function Review({ desk }: { desk: Desk }) {
  const { api, notes, show } = desk;
  const [{ verdict, only, most }, setAsked] = useState({
    verdict: "pending" as Verdict,
    only: "",
    most: BATCH,
  });
  const load = useCallback(
    async () => ({ ...(await api.finds(verdict, only, most)), verdict, only }),
    [api, verdict, only, most],
  );
  const { value, failure, reload } = useLoaded(load, desk.version);
  const [last, setLast] = useState<{ told: string; undo?: () => Promise<NotesView> }>();
  const [trouble, setTrouble] = useState<Failure>();
  const [correcting, setCorrecting] = useState<FindView>();
  const list = useRef<HTMLDivElement>(null);
  const focusAt = useRef<number>(undefined);

  // The finding that was decided on is gone, so the one in its place takes the focus.
  useEffect(() => {
    if (focusAt.current === undefined) return;
    const buttons = [...(list.current?.querySelectorAll<HTMLElement>("[data-first]") ?? [])];
    (buttons[focusAt.current] ?? buttons.at(-1) ?? list.current)?.focus({ preventScroll: true });
    focusAt.current = undefined;
  }, [value]);

  function carryOut(change: Promise<NotesView>, done: typeof last, at = 0) {
    setTrouble(undefined);
    change.then(
      (notes) => {
        focusAt.current = at;
        setLast(done);
        show(notes);
      },
      (error) => setTrouble(failureOf(error)),
    );
  }

  if (failure) {
    return (
      <Trouble failure={failure}>
        <button onClick={reload}>{t.tryAgain}</button>
      </Trouble>
    );
  }
  if (!value) return <Loading />;
  const shown = value.verdict;

  function decide(sightings: string[], to: Verdict, count: number, at?: number) {
    const undo = () => api.decide(sightings, shown);
    carryOut(api.decide(sightings, to), { told: n.review.decided[to](count), undo }, at);
  }

  async function correct(find: FindView, extract: Extract | null) {
    const notes = await api.correct(find.id, extract);
    async function undo() {
      await api.correct(find.id, find.corrected ? find.extract : null);
      return api.decide(find.sightings, find.verdict);
    }
    setCorrecting(undefined);
    const told = extract ? n.review.corrected : n.review.decided.pending(1);
    carryOut(Promise.resolve(notes), { told, undo }, value?.finds.indexOf(find));
  }

  const filters = [
    ["", n.review.all, notes[shown]],
    ...SORTS.map((sort) => [sort, n.sorts[sort], value.sorts[sort] ?? 0] as const),
    ["clashing", n.review.clashing, value.clashing],
  ] as const;
  const { total, clear } = value;

  return (
    <div className="notes-review">
      <div className="notes-filters" role="group" aria-label={n.review.standing}>
        {VERDICTS.map((each) => (
          <button
            key={each}
            aria-pressed={each === shown}
            onClick={() => setAsked({ verdict: each, only: "", most: BATCH })}
          >
            {n.review.verdicts[each]} <small>{notes[each]}</small>
          </button>
        ))}
      </div>
      <div className="notes-filters quiet" role="group" aria-label={n.review.show}>
        {filters.map(
          ([id, name, count]) =>
            (count > 0 || (id && id === only)) && (
              <button
                key={id}
                aria-pressed={id === value.only}
                onClick={() => setAsked({ verdict, only: id, most: BATCH })}
              >
                {name} <small>{count}</small>
              </button>
            ),
        )}
      </div>
      {total > 0 && (
        <div className="notes-bulk">
          <p className="hint">{n.review.help[shown]}</p>
          {shown === "pending" ? (
            <>
              {clear > 0 && (
                <button onClick={() => decide(value.clear_sightings, "confirmed", clear)}>
                  <CheckCheck />
                  {clear < total ? n.review.confirmClear(clear) : n.review.confirmAll(clear)}
                </button>
              )}
              <button className="quiet" onClick={() => decide(value.sightings, "rejected", total)}>
                {n.review.rejectAll(total)}
              </button>
            </>
          ) : (
            <button onClick={() => decide(value.sightings, "pending", total)}>
              {n.review.reopenAll(total)}
            </button>
          )}
        </div>
      )}
      <div ref={list} tabIndex={-1} className="notes-finds">
        {value.finds.map((find, at) => (
          <Find
            key={find.id}
            find={find}
            onDecide={(to) => decide(find.sightings, to, 1, at)}
            onCorrect={() => setCorrecting(find)}
          />
        ))}
        {!total && <Nothing notes={notes} />}
      </div>
      {total > most && (
        <button onClick={() => setAsked({ verdict, only, most: most + BATCH })}>
          {n.review.more(total - most)}
        </button>
      )}
      <div className="notes-last">
        {trouble && <Trouble failure={trouble} />}
        <p role="status">
          {last?.told}
          {last?.undo && (
            <button onClick={() => carryOut(last.undo!(), undefined)}>{n.review.undo}</button>
          )}
        </p>
      </div>
      {correcting && (
        <Correcting
          find={correcting}
          kinds={notes.kinds}
          onCorrect={(extract) => correct(correcting, extract)}
          onClose={() => setCorrecting(undefined)}
        />
      )}
    </div>
  );
}

function Nothing({ notes }: { notes: NotesView }) {
  const found = notes.pending + notes.confirmed + notes.rejected;
  const to = found ? "wiki" : "sources";
  return (
    <div className="notes-empty">
      <p>{!found ? n.review.none : notes.pending ? n.review.noneHere : n.review.finished}</p>
      {!notes.pending && (
        <a className="button primary" href={addressOf(notes.id, to)}>
          {n.goTo[to]}
        </a>
      )}
    </div>
  );
}
