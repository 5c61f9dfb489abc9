import { useEffect, useState } from "react";
import { Dialog } from "../../parts/Dialog";
import { Trouble } from "../../parts/Trouble";
import { href } from "../../route";
import { useTask } from "../../useTask";
import { Working } from "./Reading";
import type { Desk } from "./useNotes";
import { n } from "./words";

export function MakeWorld({ desk, onClose }: { desk: Desk; onClose: () => void }) {
  const { notes, job } = desk;
  const [premise, setPremise] = useState("");
  const [language, setLanguage] = useState(notes.language);
  // How many worlds had been made when this one was asked for.
  const [before, setBefore] = useState<number>();
  const { busy, failure, run } = useTask();
  const made = before !== undefined && notes.worlds > before;
  const trouble = failure ?? (before !== undefined && !job.running && job.failure);

  useEffect(() => {
    if (made && !notes.remarks.length) location.assign(href.studio(notes.world));
  }, [made, notes]);

  function make() {
    setBefore(notes.worlds);
    run(() => desk.start({ task: "world", premise, language }));
  }

  return (
    <Dialog label={n.world.title} onClose={onClose}>
      <div className="fields notes-dialog">
        <h2>{n.world.title}</h2>
        {made ? (
          <>
            <p role="status">{n.world.made}</p>
            {notes.remarks.map((remark, at) => (
              <p key={at} className="hint" lang="en">
                {remark}
              </p>
            ))}
            <a className="button primary" href={href.studio(notes.world)}>
              {n.world.open}
            </a>
          </>
        ) : (
          <>
            <p>{n.world.help(notes.confirmed, notes.pending)}</p>
            <label>
              {n.world.premise}
              <textarea
                rows={3}
                dir="auto"
                value={premise}
                onChange={({ target }) => setPremise(target.value)}
              />
            </label>
            <label>
              {n.world.language}
              <input
                value={language}
                maxLength={20}
                onChange={({ target }) => setLanguage(target.value)}
              />
            </label>
            {trouble && <Trouble failure={trouble} />}
            {job.running ? (
              <Working job={job} onStop={() => void desk.stop()} />
            ) : (
              <button className="primary" aria-busy={busy} onClick={make}>
                {n.world.start}
              </button>
            )}
          </>
        )}
      </div>
    </Dialog>
  );
}
