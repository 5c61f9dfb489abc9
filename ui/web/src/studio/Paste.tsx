import { Download } from "lucide-react";
import { type SyntheticEvent, useState } from "react";
import { RequestError } from "../api";
import { Dialog } from "../parts/Dialog";
import { Trouble } from "../parts/Trouble";
import type { Failure } from "../protocol";
import { t } from "../text";
import { useTask } from "../useTask";
import { SPEC_ADDRESS } from "./api";
import { Diff } from "./Diff";
import { WORLD_FILE } from "./draft/foresee";
import { unfenced } from "./unfenced";
import { s } from "./words";

interface Props {
  /** The world's text, where there is one already. The difference is then shown first. */
  replaces?: string;
  onTake: (text: string) => Promise<Failure | null | void>;
  onClose: () => void;
}

/** YAML from elsewhere, such as the creator's own AI assistant. */
export function Paste({ replaces, onTake, onClose }: Props) {
  const [pasted, setPasted] = useState("");
  const [compared, setCompared] = useState(false);
  const { busy, failure, run } = useTask();

  function submit(event: SyntheticEvent<HTMLFormElement>) {
    event.preventDefault();
    if (replaces !== undefined && !compared) return setCompared(true);
    const dialog = event.currentTarget.closest("dialog")!;
    run(async () => {
      const refusal = await onTake(unfenced(pasted));
      if (refusal) throw new RequestError(refusal);
      dialog.close();
    });
  }

  return (
    <Dialog label={s.paste.title} onClose={onClose}>
      <form className="fields studio-wide" onSubmit={submit}>
        <h2>{s.paste.title}</h2>
        {compared ? (
          <div className="studio-diffs" tabIndex={0}>
            <Diff file={WORLD_FILE} before={replaces!} after={unfenced(pasted)} />
          </div>
        ) : (
          <>
            <p className="hint">{s.paste.how}</p>
            <label>
              {s.paste.field}
              <textarea
                className="studio-yaml"
                rows={12}
                spellCheck={false}
                placeholder={"format: 1\nname: …"}
                value={pasted}
                onChange={({ target }) => setPasted(target.value)}
              />
            </label>
          </>
        )}
        {failure && <Trouble failure={failure} />}
        <div className="buttons">
          <button className="primary" aria-busy={busy} disabled={!pasted.trim()}>
            {replaces === undefined ? s.home.create : compared ? s.paste.replace : s.paste.compare}
          </button>
          {compared ? (
            <button type="button" className="quiet" onClick={() => setCompared(false)}>
              {t.cancel}
            </button>
          ) : (
            <a className="button quiet" href={SPEC_ADDRESS} download>
              <Download />
              {s.paste.spec}
            </a>
          )}
        </div>
      </form>
    </Dialog>
  );
}
