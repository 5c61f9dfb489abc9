import { ArchiveRestore, ChevronDown, ChevronRight } from "lucide-react";
import { useCallback, useState } from "react";
import { Loading } from "../../parts/Screens";
import { Trouble } from "../../parts/Trouble";
import type { VersionCard } from "../../protocol";
import { useStore } from "../../store";
import { t } from "../../text";
import { language } from "../../text/language";
import { useLoaded } from "../../useLoaded";
import { useTask } from "../../useTask";
import { FilesDiff } from "../Diff";
import { type Files, writesBetween } from "../draft/draft";
import { useBench, useDraft } from "../editor/bench";
import { useRested } from "../useRested";
import { s } from "../words";
import "./history.css";

const PAGE = 50;
const when = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short" });

export default function History() {
  const bench = useBench();
  const shown = useStore(bench.pane) === "history";
  return shown && <Versions />;
}

function Versions() {
  const { api, revision, unsaved } = useDraft();
  const saving = useStore(useBench().saving.busy);
  const {
    value: versions,
    failure,
    reload,
  } = useLoaded(api.versions, `${useRested(revision)} ${saving}`);
  const [open, setOpen] = useState<number | "draft" | null>(null);
  const [listed, setListed] = useState(PAGE);

  if (failure) {
    return (
      <Trouble failure={failure}>
        <button onClick={reload}>{t.tryAgain}</button>
      </Trouble>
    );
  }
  if (!versions) return <Loading />;
  const saved = versions.find((version) => version.saved);
  const opener = (id: typeof open, title: string, detail: string) => (
    <button
      className="quiet"
      aria-expanded={open === id}
      onClick={() => setOpen(open === id ? null : id)}
    >
      {open === id ? <ChevronDown /> : <ChevronRight />}
      <span>
        <b dir="auto">{title}</b>
        <small>{detail}</small>
      </span>
    </button>
  );

  return (
    <ul className="versions">
      {saved && unsaved.length > 0 && (
        <li>
          {opener("draft", s.standing.unsaved, unsaved.join(", "))}
          {open === "draft" && <Unsaved since={saved.number} />}
        </li>
      )}
      {versions.slice(0, listed).map((version) => (
        <li key={version.number}>
          {opener(
            version.number,
            version.note || s.history[kindOf(version)],
            [when.format(version.at * 1000), version.note && s.history[kindOf(version)]]
              .filter(Boolean)
              .join(" · "),
          )}
          {open === version.number && <Version number={version.number} />}
        </li>
      ))}
      {versions.length > listed && (
        <li>
          <button className="quiet" onClick={() => setListed(listed + PAGE)}>
            {s.diff.more(versions.length - listed)}
          </button>
        </li>
      )}
    </ul>
  );
}

function kindOf({ number, who, saved }: VersionCard) {
  if (number === 0) return "first";
  return who === "you" ? (saved ? "saved" : "kept") : who;
}

function useFiles(number: number) {
  const { api } = useBench().draft;
  return useLoaded(
    useCallback(
      async (): Promise<Files> => (number < 0 ? {} : (await api.version(number)).files),
      [api, number],
    ),
  );
}

function Unsaved({ since }: { since: number }) {
  const { value, failure } = useFiles(since);
  const files = useRested(useDraft().files);
  if (failure) return <Trouble failure={failure} />;
  return <div>{value && <FilesDiff before={value} after={files} />}</div>;
}

function Version({ number }: { number: number }) {
  const { api, files, act } = useDraft();
  const draft = useRested(files);
  const [before, after] = [useFiles(number - 1), useFiles(number)];
  const [against, setAgainst] = useState<"previous" | "draft">("previous");
  const { busy, run, ...restoring } = useTask();
  const failure = before.failure ?? after.failure ?? restoring.failure;

  if (!before.value || !after.value) return failure && <Trouble failure={failure} />;
  const isDraft = !writesBetween(files, after.value).length;
  return (
    <div>
      <div className="buttons">
        <div className="bench-switch">
          {(["previous", "draft"] as const).map((each) => (
            <button
              key={each}
              className="quiet"
              aria-pressed={each === against}
              onClick={() => setAgainst(each)}
            >
              {s.history.against[each]}
            </button>
          ))}
        </div>
        <button
          aria-busy={busy}
          aria-disabled={isDraft}
          onClick={() => isDraft || run(() => act((revision) => api.restore(number, revision)))}
        >
          <ArchiveRestore />
          {isDraft ? s.history.current : s.history.restore}
        </button>
      </div>
      {failure && <Trouble failure={failure} />}
      <FilesDiff before={against === "draft" ? draft : before.value} after={after.value} />
    </div>
  );
}
