import { type SyntheticEvent, useState } from "react";
import { RequestError } from "../../api";
import { Dialog } from "../../parts/Dialog";
import { Trouble } from "../../parts/Trouble";
import { href } from "../../route";
import { useTask } from "../../useTask";
import { s } from "../words";
import { useBench, useDraft } from "./bench";

const SCREEN = `export default function Screen() {
  const { variables } = useStory();
  return (
    <Chat>
      <header className="bg-card px-4 py-2">{JSON.stringify(variables)}</header>
    </Chat>
  );
}
`;

const playtest = () => `steps:
  - say: ${s.files.say}
    reply: |
      ${s.files.reply}
    expect:
      text_has: ${s.files.reply}
`;

const KINDS = {
  playtest: { folder: "tests", usual: "first", ending: ".yaml", endings: /\.ya?ml$/i },
  screen: { folder: "ui", usual: "index", ending: ".tsx", endings: /\.([jt]sx?|css|json)$/i },
};
type Kind = keyof typeof KINDS;

export function NewFile({ onClose }: { onClose: () => void }) {
  const bench = useBench();
  const { world, api, files, lone, act, setText } = useDraft();
  const [kind, setKind] = useState<Kind>("playtest");
  const [typed, setTyped] = useState("");
  const { busy, failure, run } = useTask();
  const { folder, usual, ending, endings } = KINDS[kind];
  const name = typed.trim() || usual;
  const file = `${folder}/${name}${endings.test(name) ? "" : ending}`;
  const taken = !busy && Object.keys(files).some((it) => it.toLowerCase() === file.toLowerCase());

  async function add() {
    const text = kind === "playtest" ? playtest() : file === "ui/index.tsx" ? SCREEN : "";
    const refusal = await setText(file, text);
    if (!refusal) return bench.showSource(file, 1);
    bench.draft.refusal.set(null);
    throw new RequestError(refusal);
  }

  const giveFolder = () =>
    act(async () => {
      const view = await api.giveFolder();
      if (view.world === world) return view;
      location.assign(href.studio(view.world));
    });

  function submit(event: SyntheticEvent) {
    event.preventDefault();
    run(lone ? giveFolder : () => add().then(onClose));
  }

  return (
    <Dialog label={s.files.add} onClose={onClose}>
      <form className="fields" onSubmit={submit}>
        <h2>{s.files.add}</h2>
        {lone ? (
          <p>{s.files.lone}</p>
        ) : (
          <>
            <label>
              {s.files.kind}
              <select value={kind} onChange={({ target }) => setKind(target.value as Kind)}>
                <option value="playtest">{s.files.playtest}</option>
                <option value="screen">{s.files.screen}</option>
              </select>
            </label>
            <label>
              {s.files.name}
              <input
                autoComplete="off"
                maxLength={100}
                placeholder={usual}
                value={typed}
                onChange={({ target }) => setTyped(target.value)}
              />
            </label>
            <p className="hint" role="status">
              {taken ? s.files.taken(file) : <code>{file}</code>}
            </p>
          </>
        )}
        {failure && <Trouble failure={failure} />}
        <div className="buttons">
          <button className="primary" aria-busy={busy} disabled={taken}>
            {lone ? s.files.giveFolder : s.home.create}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
