/** The world's pictures and sounds: choosing one, adding one, and the list of all. */

import { File as FileIcon, Play, Square, Trash2, Upload } from "lucide-react";
import { useCallback, useEffect, useRef, useState } from "react";
import { part, request, upload } from "../../api";
import { Dialog } from "../../parts/Dialog";
import { IconButton } from "../../parts/IconButton";
import { Trouble } from "../../parts/Trouble";
import type { MediaFile } from "../../protocol";
import { t } from "../../text";
import { useLoaded } from "../../useLoaded";
import { useTask } from "../../useTask";
import { useBench, useDraft } from "../editor/bench";
import { Box, type Named } from "./controls";
import { type Held, asText } from "./spot";
import { f } from "./words";

const SOUND = /^builtin:|\.(mp3|ogg|oga|opus|wav|flac|m4a|aac)$/i;
const PICTURE = /\.(png|jpe?g|gif|webp|avif|svg)$/i;

/** Only the world's own files are shown: an address would tell its host who is looking. */
function Preview({ name }: { name: string }) {
  const { api, names } = useDraft();
  const [playing, setPlaying] = useState(false);
  const source = `/api/${api.path}/media/file?name=${part(name)}`;
  useEffect(() => {
    if (!playing) return;
    const sound = new Audio(source);
    sound.onended = () => setPlaying(false);
    sound.play().catch(() => setPlaying(false));
    return () => sound.pause();
  }, [playing, source]);

  if (![...names.media!, ...names.sounds!].includes(name)) return null;
  if (PICTURE.test(name))
    return <img className="form-preview" src={source} alt="" loading="lazy" />;
  if (!SOUND.test(name)) return <FileIcon className="form-preview" />;
  const label = playing ? f.stop : f.listen;
  return (
    <IconButton
      icon={playing ? Square : Play}
      label={label}
      className=""
      onClick={() => setPlaying(!playing)}
    />
  );
}

function useUpload(onAdded: (name: string) => void = () => {}) {
  const { api, act } = useDraft();
  const { busy, failure, run, clear } = useTask();
  const [sent, setSent] = useState(0);
  const add = (files: File[]) =>
    run(async () => {
      // One that is refused does not hold up the others.
      const refusals: unknown[] = [];
      for (const file of files) {
        try {
          const path = `${api.path}/media?name=${part(file.name)}`;
          const added = await upload<MediaFile>(path, file, setSent);
          await act(api.read);
          onAdded(added.name);
        } catch (error) {
          refusals.push(error);
        }
      }
      if (refusals.length) throw refusals[0];
    });
  return { add, failure, clear, progress: busy ? t.percent(sent) : "" };
}

interface UploadProps {
  uploading: ReturnType<typeof useUpload>;
  accept?: string;
}

function UploadButton({ uploading: { add, progress }, accept }: UploadProps) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" aria-busy={!!progress} onClick={() => input.current!.click()}>
        <Upload />
        {progress || f.upload}
      </button>
      <input
        ref={input}
        type="file"
        hidden
        accept={accept}
        multiple={!accept}
        onChange={({ target }) => {
          add([...target.files!]);
          target.value = "";
        }}
      />
    </>
  );
}

interface MediaBoxProps extends Named {
  kind: "picture" | "sound";
  value: Held;
  onChange: (value: Held) => void;
  read: (typed: string) => Held;
}

export function MediaBox({ kind, ...box }: MediaBoxProps) {
  const { names } = useDraft();
  const uploading = useUpload(box.onChange);
  const fits = kind === "sound" ? SOUND : PICTURE;
  const offers = [...names.media!, ...names.sounds!].filter((name) => fits.test(name));
  return (
    <div>
      <div className="form-row form-media">
        <Preview key={asText(box.value)} name={asText(box.value)} />
        <Box {...box} className="code" offers={offers} />
        <UploadButton uploading={uploading} accept={kind === "sound" ? "audio/*" : "image/*"} />
      </div>
      {uploading.failure && <Trouble failure={uploading.failure} />}
    </div>
  );
}

export function Files() {
  const { api, act, names, revision } = useDraft();
  const bench = useBench();
  const uploading = useUpload();
  const deleting = useTask();
  const [doomed, setDoomed] = useState<MediaFile | null>(null);
  const load = useCallback(() => request<MediaFile[]>("GET", `${api.path}/media`), [api.path]);
  const { value: files, failure } = useLoaded(load, `${revision} ${names.media!.join()}`);
  const trouble = uploading.failure ?? deleting.failure ?? failure;

  function remove({ name }: MediaFile) {
    setDoomed(null);
    uploading.clear();
    deleting.run(async () => {
      await request("DELETE", `${api.path}/media/file?name=${part(name)}`);
      await act(api.read);
    });
  }

  return (
    <section
      className="form-members"
      aria-label={f.files}
      onDragOver={(event) => event.preventDefault()}
      onDrop={(event) => {
        event.preventDefault();
        uploading.add([...event.dataTransfer.files]);
      }}
    >
      <header>
        <h3>{f.files}</h3>
        <UploadButton uploading={uploading} />
      </header>
      {trouble && <Trouble failure={trouble} />}
      {files?.length === 0 && <p className="hint">{f.noFiles}</p>}
      {!!files?.length && (
        <ul className="form-list">
          {files.map((file) => (
            <li key={file.name} className="form-row form-file">
              <Preview name={file.name} />
              <code>{file.name}</code>
              <span className="form-cost">{t.number(Math.ceil(file.size / 1024))} KB</span>
              {file.uses[0] ? (
                <button type="button" className="quiet" onClick={() => bench.show(file.uses[0]!)}>
                  {f.used}
                </button>
              ) : (
                <span className="form-mark">{f.unused}</span>
              )}
              <IconButton
                icon={Trash2}
                label={f.remove(file.name)}
                onClick={() => setDoomed(file)}
              />
            </li>
          ))}
        </ul>
      )}
      {doomed && (
        <Dialog label={f.remove(doomed.name)} onClose={() => setDoomed(null)}>
          <div className="fields">
            <h2>{f.remove(doomed.name)}</h2>
            <p>{doomed.uses.length ? f.deleteUsed : f.deleteFile}</p>
            <div className="buttons">
              <button className="primary" onClick={() => remove(doomed)}>
                {f.delete}
              </button>
              <button onClick={() => setDoomed(null)}>{f.keep}</button>
            </div>
          </div>
        </Dialog>
      )}
    </section>
  );
}
