import { BookCheck, Feather, Pencil } from "lucide-react";
import { useState } from "react";
import { Dialog } from "../../parts/Dialog";
import { Menu, MenuItem } from "../../parts/Menu";
import type { BookRetry, BookRun } from "../../protocol";
import type { useTask } from "../../useTask";
import { editsOf } from "./api";
import { Findings } from "./Evidence";
import { Form, Tick } from "./Form";
import { Running, Stopped } from "./Running";
import { type Desk, addressOf } from "./useBook";
import { d } from "./words";

const HOLD: BookRun = { until: "ready" };
const FIRST_BLOCKS = 3;

interface Props {
  desk: Desk;
  task: ReturnType<typeof useTask>;
  onEdit: (what: "text" | "contract" | "plan") => void;
}

/** The one thing to do next with the draft, and the other things beside it. */
export function NextStep({ desk, task: { busy, failure, run }, onEdit }: Props) {
  const { book, edits, change, start } = desk;
  const { stage, number, contract, room, versions, blocks, parent, course } = book.draft;
  const [hold, setHold] = useState(true);
  const [count, setCount] = useState("1");
  const [overruling, setOverruling] = useState(false);
  const written = versions.length > 0;
  const stuck = stage === "blocked";
  const retry = (from: BookRetry["stage"], until = HOLD) =>
    run(() => change(edits.retry(from), until));

  async function overrule({ reason }: { reason: string }) {
    const ruled = edits.overrule(reason);
    if (written) await change(ruled.then((book) => editsOf(book).publish()));
    else await change(ruled, HOLD);
    setOverruling(false);
  }

  function discard() {
    if (!written || confirm(d.discarding)) run(() => change(edits.discard()));
  }

  if (desk.progress.running) {
    return (
      <section className="desk-step" aria-label={d.nextStep}>
        <Running desk={desk} />
      </section>
    );
  }
  const again = {
    arc: course.arc?.first_chapter === number,
    contract,
    room,
    writing: written,
    review: written,
  };
  const edit = written ? "text" : room ? "plan" : "contract";
  return (
    <section className="desk-step" aria-label={d.nextStep} data-stage={stage}>
      <p role="status">{d.standing[stage]}</p>
      {parent !== book.last && <p className="hint">{d.rewriting(number)}</p>}
      {stuck && <Findings findings={blocks.slice(0, FIRST_BLOCKS)} />}
      {stuck && blocks.length > FIRST_BLOCKS && (
        <p className="hint">{d.moreBlocks(blocks.length - FIRST_BLOCKS)}</p>
      )}
      <Stopped desk={desk} failure={failure} />
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (stage === "ready") run(() => change(edits.publish()));
          else if (stuck) retry(written ? "revision" : null);
          else run(() => start(hold ? HOLD : { chapters: Number(count) }));
        }}
      >
        <div className="buttons">
          <button className="primary" aria-busy={busy}>
            {stage === "ready" ? <BookCheck /> : <Feather />}
            {stage === "ready"
              ? d.publish(number)
              : stuck
                ? d.mend[written ? "text" : "plan"]
                : written
                  ? d.resume
                  : hold || Number(count) <= 1
                    ? d.write(number)
                    : d.writeSeveral(Number(count))}
          </button>
          {!room && !stuck && (
            <button type="button" onClick={() => run(() => start({ until: "plan" }))}>
              {d.planOnly}
            </button>
          )}
          {(written || stuck) && (
            <button type="button" onClick={() => onEdit(edit)}>
              <Pencil /> {d.editing[edit]}
            </button>
          )}
          {(contract || again.arc || parent !== book.last) && (
            <Menu label={d.more} icon={null} className="quiet">
              {blocks.length > 0 && stage !== "review" && (
                <MenuItem onClick={() => setOverruling(true)}>
                  {written ? d.overrule.publish : d.overrule.goOn}
                </MenuItem>
              )}
              {room && !written && (
                <MenuItem onClick={() => onEdit("text")}>{d.writeMyself}</MenuItem>
              )}
              {(Object.keys(again) as (keyof typeof again)[]).map(
                (from) =>
                  again[from] && (
                    <MenuItem
                      key={from}
                      onClick={() =>
                        retry(from, ["writing", "review"].includes(from) ? HOLD : { until: "plan" })
                      }
                    >
                      {d.again[from]}
                    </MenuItem>
                  ),
              )}
              <MenuItem className="danger" onClick={discard}>
                {d.discard}
              </MenuItem>
            </Menu>
          )}
        </div>
        {!stuck && stage !== "ready" && (
          <div className="fields desk-options">
            <Tick label={d.hold} on={hold} onChange={setHold} />
            {!hold && (
              <label>
                {d.howMany}
                <input
                  type="number"
                  required
                  min={1}
                  max={1000}
                  value={count}
                  onChange={({ target }) => setCount(target.value)}
                />
              </label>
            )}
            {!contract && <a href={addressOf(book.id, "steering")}>{d.steerFirst}</a>}
          </div>
        )}
      </form>
      {overruling && (
        <Dialog label={d.overrule.title} onClose={() => setOverruling(false)}>
          <Form
            fields={[{ key: "reason", kind: "text", required: true }]}
            value={{ reason: "" }}
            action={written ? d.overrule.publish : d.overrule.goOn}
            onSave={overrule}
          >
            <h2>{d.overrule.title}</h2>
            <Findings findings={blocks.map((each) => ({ ...each, quote: "" }))} />
          </Form>
        </Dialog>
      )}
    </section>
  );
}
