import { Plus, X } from "lucide-react";
import { useState } from "react";
import { Dialog } from "../../parts/Dialog";
import { IconButton } from "../../parts/IconButton";
import { Trouble } from "../../parts/Trouble";
import type { EntityKind } from "../../protocol";
import { useTask } from "../../useTask";
import type { Desk } from "./useNotes";
import { kindName, n } from "./words";

const MOST = 10;
const ALWAYS = 2;
const USUAL = ["person", "group", "place", "item"].map((name) => ({ name, about: "" }));

export function Kinds({ desk }: { desk: Desk }) {
  const { notes, job } = desk;
  const [editing, setEditing] = useState(false);
  const { failure, run } = useTask();
  return (
    <section>
      <h2 className="eyebrow">{n.kinds.title}</h2>
      {notes.kinds.length ? (
        <ul className="notes-kinds">
          {notes.kinds.map(({ name, about }) => (
            <li key={name} title={about}>
              {kindName(name)}
            </li>
          ))}
        </ul>
      ) : (
        <p className="hint">{n.kinds.none}</p>
      )}
      {failure && <Trouble failure={failure} />}
      <div className="buttons">
        {!notes.kinds.length && (
          <button disabled={job.running} onClick={() => run(() => desk.start({ task: "kinds" }))}>
            {n.kinds.suggest}
          </button>
        )}
        <button disabled={job.running} onClick={() => setEditing(true)}>
          {n.kinds.edit}
        </button>
      </div>
      {editing && <Editing desk={desk} onClose={() => setEditing(false)} />}
    </section>
  );
}

function Editing({ desk, onClose }: { desk: Desk; onClose: () => void }) {
  const [kinds, setKinds] = useState(desk.notes.kinds.length ? desk.notes.kinds : USUAL);
  const { busy, failure, run } = useTask();
  const set = (at: number, change: Partial<EntityKind>) =>
    setKinds(kinds.map((each, own) => (own === at ? { ...each, ...change } : each)));

  return (
    <Dialog label={n.kinds.title} onClose={onClose}>
      <form
        className="fields notes-dialog"
        onSubmit={(event) => {
          event.preventDefault();
          run(() => desk.api.change({ kinds }).then(desk.show).then(onClose));
        }}
      >
        <h2>{n.kinds.title}</h2>
        <p className="hint">{n.kinds.help}</p>
        {kinds.map(({ name, about }, at) => (
          <div key={at} className="notes-kind">
            <input
              aria-label={n.kinds.name(at + 1)}
              value={at < ALWAYS ? kindName(name) : name}
              readOnly={at < ALWAYS}
              maxLength={30}
              onChange={({ target }) => set(at, { name: target.value })}
            />
            <input
              aria-label={`${n.kinds.name(at + 1)}: ${n.kinds.about}`}
              placeholder={n.kinds.about}
              value={about}
              maxLength={200}
              onChange={({ target }) => set(at, { about: target.value })}
            />
            {at >= ALWAYS && (
              <IconButton
                icon={X}
                label={n.sources.remove(name)}
                onClick={() => setKinds(kinds.filter((_, own) => own !== at))}
              />
            )}
          </div>
        ))}
        {failure && <Trouble failure={failure} />}
        <div className="buttons">
          <button className="primary" aria-busy={busy}>
            {n.save}
          </button>
          <button
            type="button"
            disabled={kinds.length >= MOST}
            onClick={() => setKinds([...kinds, { name: "", about: "" }])}
          >
            <Plus />
            {n.kinds.add}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
