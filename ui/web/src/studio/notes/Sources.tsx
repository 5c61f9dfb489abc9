import { ClipboardPaste, FileText, FileUp, Undo2, X } from "lucide-react";
import { type DragEvent, useEffect, useRef, useState } from "react";
import { failureOf } from "../../api";
import { Dialog } from "../../parts/Dialog";
import { carriesFiles } from "../../parts/drops";
import { IconButton } from "../../parts/IconButton";
import { Trouble } from "../../parts/Trouble";
import type { Failure } from "../../protocol";
import { t } from "../../text";
import { useTask } from "../../useTask";
import type { Desk } from "./useNotes";
import { fileTrouble, n } from "./words";

/** The server's name for each older encoding, and the browser's. */
const ENCODINGS = {
  cp1252: "windows-1252",
  cp932: "shift_jis",
  euc_jp: "euc-jp",
  gb18030: "gb18030",
  cp950: "big5",
  cp949: "euc-kr",
  cp1251: "windows-1251",
  cp1250: "windows-1250",
};

interface Outcome {
  file: File;
  failure?: Failure;
  /** The source that had the same words already. */
  sameAs?: string;
}

export function Sources({ desk }: { desk: Desk }) {
  const { api, notes, show } = desk;
  const [outcomes, setOutcomes] = useState<Outcome[]>([]);
  const [sending, setSending] = useState<File[]>([]);
  const [pasting, setPasting] = useState(false);
  const [over, setOver] = useState(false);
  const picker = useRef<HTMLInputElement>(null);
  const { failure, run } = useTask();
  const forget = (file: File) => setOutcomes((all) => all.filter((each) => each.file !== file));

  async function send(file: File, encoding = "") {
    const { name, is_new } = await api.add(file, encoding);
    if (!is_new) setOutcomes((all) => [...all, { file, sameAs: name }]);
    show(await api.view());
  }

  async function take(files: File[], encoding = "") {
    setSending((all) => [...all, ...files]);
    for (const file of files) {
      forget(file);
      await send(file, encoding).catch((error) =>
        setOutcomes((all) => [...all, { file, failure: failureOf(error) }]),
      );
      setSending((all) => all.filter((each) => each !== file));
    }
  }

  function drag(event: DragEvent) {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    event.stopPropagation();
    setOver(event.type === "dragover");
    if (event.type === "drop") void take([...event.dataTransfer.files]);
  }

  return (
    <section>
      <h2 className="eyebrow">{n.parts.sources}</h2>
      <div
        className="notes-drop"
        data-over={over}
        onDragOver={drag}
        onDragLeave={drag}
        onDrop={drag}
      >
        <p>{n.sources.drop}</p>
        <div className="buttons">
          <button
            className={notes.sources.length ? "" : "primary"}
            onClick={() => picker.current!.click()}
          >
            <FileUp />
            {n.sources.choose}
          </button>
          <button onClick={() => setPasting(true)}>
            <ClipboardPaste />
            {n.sources.paste}
          </button>
        </div>
        <p className="hint" role="status">
          {sending[0] && n.sources.sending(sending[0].name)}
        </p>
        <input
          ref={picker}
          type="file"
          multiple
          hidden
          onChange={({ target }) => {
            void take([...target.files!]);
            target.value = "";
          }}
        />
      </div>
      {outcomes.map(({ file, failure, sameAs = "" }, at) =>
        failure ? (
          <Trouble key={at} failure={{ code: "", message: file.name, hint: fileTrouble(failure) }}>
            {failure.code === "bad-encoding" && (
              <Encodings file={file} onChoose={(encoding) => void take([file], encoding)} />
            )}
            <button onClick={() => forget(file)}>{t.dismiss}</button>
          </Trouble>
        ) : (
          <p key={at} className="hint" role="status">
            {n.sources.same(sameAs)}
          </p>
        ),
      )}
      {failure && <Trouble failure={failure} />}
      <ul className="notes-list">
        {[...notes.sources, ...notes.removed].map((source) => {
          const away = notes.removed.includes(source);
          return (
            <li key={source.digest}>
              <FileText />
              <div>
                <p dir="auto">{away ? <s>{source.name}</s> : source.name}</p>
                <p className="hint">
                  {away ? n.sources.removed : n.sources.passages(source.chunks, source.unread)}
                </p>
                {!away && source.blank_pages.length > 0 && (
                  <p className="hint notes-warning">{n.sources.blank(runs(source.blank_pages))}</p>
                )}
              </div>
              <IconButton
                icon={away ? Undo2 : X}
                label={(away ? n.sources.putBack : n.sources.remove)(source.name)}
                onClick={() => run(() => api.move(source.digest, !away).then(show))}
              />
            </li>
          );
        })}
      </ul>
      {pasting && <Pasting onTake={send} onClose={() => setPasting(false)} />}
    </section>
  );
}

/** 1, 2, 3 and 7 as "1–3, 7". */
function runs(pages: number[]) {
  const starts = pages.filter((page, at) => pages[at - 1] !== page - 1);
  const ends = pages.filter((page, at) => pages[at + 1] !== page + 1);
  return starts
    .map((start, at) => (start === ends[at] ? start : `${start}–${ends[at]}`))
    .join(", ");
}

/** The same words in each encoding that can read the file, for the creator to know their own. */
function Encodings({ file, onChoose }: { file: File; onChoose: (encoding: string) => void }) {
  const [glimpses, setGlimpses] = useState<[string, string, string][]>([]);
  useEffect(() => {
    void file.arrayBuffer().then((bytes) => {
      const read = Object.entries(ENCODINGS).flatMap(([name, label]) => {
        const text = new TextDecoder(label).decode(bytes);
        const at = Math.max(text.search(/\P{ASCII}/u) - 15, 0);
        const glimpse: [string, string, string] = [name, label, text.slice(at, at + 45)];
        return text.includes("\ufffd") ? [] : [glimpse];
      });
      setGlimpses(read);
    });
  }, [file]);
  return glimpses.map(([name, label, text]) => (
    <button key={name} className="notes-encoding" onClick={() => onChoose(name)}>
      <span>{text}</span>
      <span className="hint">{label}</span>
    </button>
  ));
}

function Pasting(props: { onTake: (file: File) => Promise<void>; onClose: () => void }) {
  const [text, setText] = useState("");
  const { busy, failure, run } = useTask();
  return (
    <Dialog label={n.sources.paste} onClose={props.onClose}>
      <div className="fields notes-dialog">
        <h2>{n.sources.paste}</h2>
        <textarea
          aria-label={n.sources.text}
          dir="auto"
          rows={12}
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
        {failure && <Trouble failure={{ code: "", message: fileTrouble(failure), hint: "" }} />}
        <div>
          <button
            className="primary"
            disabled={!text.trim()}
            aria-busy={busy}
            onClick={() => run(() => props.onTake(new File([text], "")).then(props.onClose))}
          >
            {n.sources.add}
          </button>
        </div>
      </div>
    </Dialog>
  );
}
