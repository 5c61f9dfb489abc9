import { Check, ChevronDown, ChevronUp, CircleAlert, Copy, TriangleAlert } from "lucide-react";
import { useState } from "react";
import { copyText } from "../../parts/clipboard";
import { Dialog } from "../../parts/Dialog";
import { Hint, withCode } from "../../parts/Trouble";
import type { DraftProblem } from "../../protocol";
import { remembered, useStore } from "../../store";
import { WORLD_FILE } from "../draft/foresee";
import { s } from "../words";
import { useBench, useDraft, usePlace } from "./bench";

const MOST_LISTED = 200;

export function Problems() {
  const { problems, report } = useDraft();
  const unfolded = remembered("studio.problems", true);
  const open = useStore(unfolded);
  const errors = problems.filter(({ severity }) => severity === "error");
  const warnings = problems.filter(({ severity }) => severity !== "error");

  return (
    <section className="bench-problems" aria-label={s.problems.title}>
      {problems.length ? (
        <header>
          <button className="quiet" aria-expanded={open} onClick={() => unfolded.set(!open)}>
            {errors.length ? (
              <CircleAlert className="sign-error" />
            ) : (
              <TriangleAlert className="sign-warning" />
            )}
            {s.problems.summary(errors.length, warnings.length)}
            {open ? <ChevronDown /> : <ChevronUp />}
          </button>
          <CopyOut text={report} />
        </header>
      ) : (
        <p className="hint">
          <Check className="sign-fine" />
          {s.problems.none}
        </p>
      )}
      {open && <ProblemList problems={[...errors, ...warnings].slice(0, MOST_LISTED)} />}
    </section>
  );
}

export function ProblemList({ problems }: { problems: DraftProblem[] }) {
  const { showProblem } = useBench();
  const inForm = usePlace().view === "form";
  if (!problems.length) return null;

  function where({ file, line, at }: DraftProblem) {
    if (inForm && file === WORLD_FILE && at.length) {
      return at
        .slice(0, 2)
        .map((key) => (typeof key === "number" ? key + 1 : key))
        .join(" › ");
    }
    return line ? `${file}:${line}` : file;
  }

  return (
    <ul className="problem-list" lang="en">
      {problems.map((problem, n) => (
        <li key={n}>
          <button className="quiet" onClick={() => showProblem(problem)}>
            {problem.severity === "error" ? (
              <CircleAlert className="sign-error" />
            ) : (
              <TriangleAlert className="sign-warning" />
            )}
            <span>{withCode(problem.message)}</span>
            <code>{where(problem)}</code>
          </button>
          {problem.hint && <Hint text={problem.hint} />}
        </li>
      ))}
    </ul>
  );
}

function CopyOut({ text }: { text: string }) {
  const [copied, setCopied] = useState("");
  const [byHand, setByHand] = useState(false);

  async function copy() {
    try {
      await copyText(text);
      setCopied(text);
    } catch {
      setByHand(true);
    }
  }

  return (
    <>
      <button className="quiet" aria-live="polite" onClick={() => void copy()}>
        {copied === text ? <Check /> : <Copy />}
        {copied === text ? s.problems.copied : s.problems.copy}
      </button>
      {byHand && (
        <Dialog label={s.problems.title} onClose={() => setByHand(false)}>
          <div className="fields studio-wide">
            <h2>{s.problems.title}</h2>
            <textarea
              className="studio-yaml"
              aria-label={s.problems.title}
              rows={12}
              readOnly
              value={text}
              onFocus={({ target }) => target.select()}
            />
          </div>
        </Dialog>
      )}
    </>
  );
}
