import { type SyntheticEvent, useEffect, useRef, useState } from "react";
import { NAME_LENGTH } from "../../library/actions";
import { Dialog } from "../../parts/Dialog";
import { Trouble } from "../../parts/Trouble";
import { useTask } from "../../useTask";
import { s } from "../words";

export function Naming(props: {
  title: string;
  onName: (name: string) => Promise<void>;
  onClose: () => void;
}) {
  const { title, onName, onClose } = props;
  const [name, setName] = useState("");
  const { busy, failure, run } = useTask();
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => field.current?.focus(), []);

  function submit(event: SyntheticEvent) {
    event.preventDefault();
    run(() => onName(name.trim() || s.untitled));
  }

  return (
    <Dialog label={title} onClose={onClose}>
      <form className="fields" onSubmit={submit}>
        <h2>{title}</h2>
        <label>
          {s.home.name}
          <input
            ref={field}
            autoComplete="off"
            maxLength={NAME_LENGTH}
            placeholder={s.untitled}
            value={name}
            onChange={({ target }) => setName(target.value)}
          />
        </label>
        {failure && <Trouble failure={failure} />}
        <div className="buttons">
          <button className="primary" aria-busy={busy}>
            {s.home.create}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
