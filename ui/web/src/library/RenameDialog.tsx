import { type SyntheticEvent, useEffect, useRef, useState } from "react";
import { Dialog } from "../parts/Dialog";
import { Trouble } from "../parts/Trouble";
import { t } from "../text";
import { useTask } from "../useTask";
import { NAME_LENGTH, type Renaming } from "./actions";

export function RenameDialog(props: Renaming & { onClose: () => void }) {
  const { heading, name, otherwise, save, onClose } = props;
  const [typed, setTyped] = useState(name);
  const { busy, failure, run } = useTask();
  const field = useRef<HTMLInputElement>(null);
  // The dialog itself is closed, so that the browser gives the focus back.
  const close = () => field.current?.closest("dialog")?.close();
  useEffect(() => {
    field.current?.focus();
    field.current?.select();
  }, []);

  function submit(event: SyntheticEvent) {
    event.preventDefault();
    run(() => save(typed).then(close));
  }

  return (
    <Dialog label={heading} onClose={onClose}>
      <form className="fields" onSubmit={submit}>
        <h2>{heading}</h2>
        <input
          ref={field}
          aria-label={t.library.name}
          autoComplete="off"
          maxLength={NAME_LENGTH}
          placeholder={otherwise}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
        {failure && <Trouble failure={failure} />}
        <div className="buttons">
          <button className="primary" aria-busy={busy} disabled={!typed.trim() && !otherwise}>
            {t.library.save}
          </button>
          <button type="button" className="quiet" onClick={close}>
            {t.cancel}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
