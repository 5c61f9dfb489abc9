import { ChevronRight } from "lucide-react";
import { type ReactNode, useId, useRef, useState } from "react";
import { Hint } from "../../parts/Trouble";
import type { DraftProblem, Shape } from "../../protocol";
import type { At } from "../draft/foresee";
import { Control } from "./Control";
import { firstKeys, isCode, isForeign, isPlain, isProse, mediaKind } from "./layouts";
import { Members } from "./Members";
import { Clauses } from "./Rule";
import { mapping, useArrival, useSpot } from "./spot";
import { f, hintOf, labelOf } from "./words";

export interface Placed {
  shape: Shape;
  at: At;
}

export function Faults({ problems, id }: { problems: DraftProblem[]; id?: string }) {
  if (!problems.length) return null;
  return (
    <div className="form-faults" id={id} lang="en">
      {problems.map((problem, n) => (
        <div key={n} className={problem.severity}>
          <Hint text={`${problem.message} ${problem.hint}`} />
        </div>
      ))}
    </div>
  );
}

/** What a key is for: in the form's words, or else in the format's, which are English. */
export function Meaning({ shape, id }: { shape: Shape; id?: string }) {
  const own = hintOf(shape);
  const text = own ?? shape.meaning.replaceAll("\\|", "|").replaceAll("**", "");
  return (
    <div id={id} className="form-meaning" lang={own === undefined ? "en" : undefined}>
      {text && <Hint text={text} />}
    </div>
  );
}

export function Field({ shape, at }: Placed) {
  const inner = shape.item?.kind;
  if (inner === "trigger" || inner === "then") return <Clauses shape={shape} at={at} />;
  if (shape.kind === "part") {
    return (
      <Folded title={labelOf(shape)} opensFor={[at]}>
        <Fields shape={shape} at={at} />
      </Folded>
    );
  }
  if (shape.kind === "map" || inner === "part") return <Members shape={shape} at={at} />;
  return <Single shape={shape} at={at} />;
}

function Single({ shape, at }: Placed) {
  const id = useId();
  const field = useRef<HTMLDivElement>(null);
  const { problems, value } = useSpot(at);
  useArrival(at, () => {
    field.current?.scrollIntoView({ block: "center" });
    document.getElementById(id)?.focus({ preventScroll: true });
  });
  const isLong = ["list", "expression"].includes(shape.kind) || typeof value === "object";
  const wide =
    shape.path === "name" || isLong || isProse(shape) || isCode(shape) || mediaKind(shape);
  const ticked = shape.kind === "flag" && shape.default !== null;
  return (
    <div ref={field} className={`form-field ${wide ? "wide" : ""} ${ticked ? "ticked" : ""}`}>
      <label htmlFor={id} className={shape.path === "rules.ID.if" ? "eyebrow" : undefined}>
        {labelOf(shape)}
        {shape.kind === "chance" && " (%)"}
      </label>
      <Control
        shape={shape}
        at={at}
        id={id}
        aria-describedby={`${id}-faults ${id}-meaning`}
        aria-invalid={problems.some((problem) => problem.severity === "error")}
      />
      <Faults problems={problems} id={`${id}-faults`} />
      {!isPlain(shape) && <Meaning shape={shape} id={`${id}-meaning`} />}
    </div>
  );
}

interface FieldsProps extends Placed {
  /** Only these keys, in place of all that the part has. */
  only?: string[];
  /** The keys in view, in place of the part's usual ones. */
  first?: string[];
  children?: ReactNode;
}

/** The fields of one part. The children come before them. */
export function Fields({ shape, at, only, first, children }: FieldsProps) {
  const spot = useSpot(at);
  const value = mapping(spot.value);
  const shown = first ?? only ?? firstKeys(shape, value);
  const rest = (only ?? Object.keys(shape.keys)).filter(
    (key) => !shown.includes(key) && !isForeign(shape, value, key),
  );
  const field = (key: string) => <Field key={key} shape={shape.keys[key]!} at={[...at, key]} />;
  // Such as a key that the format does not have.
  const stray = spot.problems.filter((each) => !(String(each.at[at.length]) in shape.keys));
  const set = rest.filter((key) => key in value).map((key) => labelOf(shape.keys[key]!));
  return (
    <div className="form-fields fields">
      {children}
      {at.length > 0 && <Faults problems={stray} />}
      {shown.map(field)}
      {rest.length > 0 && (
        <Folded title={f.more} note={set.join(" · ")} opensFor={rest.map((key) => [...at, key])}>
          <div className="form-fields">{rest.map(field)}</div>
        </Folded>
      )}
    </div>
  );
}

interface FoldedProps {
  title: string;
  note?: string;
  opensFor: At[];
  children: ReactNode;
}

/** Its content is made only while it is open. */
function Folded({ title, note, opensFor, children }: FoldedProps) {
  const [open, setOpen] = useState(false);
  const holder = opensFor[0]!.slice(0, -1);
  useArrival(holder, ([key]) => opensFor.some((at) => at.at(-1) === key) && setOpen(true));
  return (
    <div className="form-folded">
      <button type="button" className="quiet" aria-expanded={open} onClick={() => setOpen(!open)}>
        <ChevronRight />
        {title}
        {!open && note && <span className="hint">({note})</span>}
      </button>
      {open && children}
    </div>
  );
}
