import { diffWordsWithSpace, structuredPatch } from "diff";
import { type ReactNode, useMemo, useState } from "react";
import { type Files, writesBetween } from "./draft/draft";
import { s } from "./words";
import "./diff.css";

const FIRST_ROWS = 400;
/** Past this, two texts are shown as one replacing the other. */
const PATIENCE_MS = 400;
const LONGEST_COMPARED = 4000;

interface Row {
  sign: string;
  line: number;
  text: string;
  /** The line that it replaced, or that replaced it. */
  twin?: string;
}

const ended = (text: string | null) => (!text || text.endsWith("\n") ? (text ?? "") : `${text}\n`);

function rowsOf(before: string, after: string): Row[] {
  const options = { context: 2, stripTrailingCr: true, timeout: PATIENCE_MS };
  const signed = (sign: string, text: string) => text.split(/\r?\n/).map((line) => sign + line);
  const hunks = structuredPatch("", "", before, after, "", "", options)?.hunks ?? [
    { oldStart: 1, newStart: 1, lines: [...signed("-", before), ...signed("+", after)] },
  ];
  return hunks.flatMap(({ oldStart, newStart, lines }, n) => {
    const rows = lines.map((line): Row => {
      const [sign, text] = [line[0]!, line.slice(1)];
      const row = { sign, text, line: sign === "-" ? oldStart : newStart };
      if (sign !== "+") oldStart++;
      if (sign !== "-") newStart++;
      return row;
    });
    const signs = rows.map(({ sign }) => sign).join("");
    for (const { 1: gone, 2: come, index } of signs.matchAll(/(-+)(\+*)/g)) {
      if (gone!.length !== come!.length) continue;
      rows.slice(index, index + gone!.length).forEach((row, k) => {
        const other = rows[index + gone!.length + k]!;
        [row.twin, other.twin] = [other.text, row.text];
      });
    }
    return n ? [{ sign: "…", line: 0, text: "" }, ...rows] : rows;
  });
}

/** Prose has long lines, in which a changed word is hard to find. */
function marked({ text, twin }: Row): ReactNode {
  if (twin === undefined || text.length + twin.length > LONGEST_COMPARED) return text;
  return diffWordsWithSpace(twin, text).map(({ added, removed, value }, n) =>
    added ? <mark key={n}>{value}</mark> : !removed && value,
  );
}

/** The lines that differ between two texts of a file. Null is no file. */
export function Diff(props: { file: string; before: string | null; after: string | null }) {
  const { file, before, after } = props;
  const rows = useMemo(() => rowsOf(ended(before), ended(after)), [before, after]);
  const [shown, setShown] = useState(FIRST_ROWS);
  const count = (sign: string) => rows.filter((row) => row.sign === sign).length;
  return (
    <figure className="diff">
      <figcaption>
        <code>{file}</code>
        {before === null && <span>{s.diff.made}</span>}
        {after === null && <span>{s.diff.deleted}</span>}
        <span className="come">+{count("+")}</span>
        <span className="gone">−{count("-")}</span>
      </figcaption>
      {rows.slice(0, shown).map((row, n) => {
        if (row.sign === "…") return <hr key={n} />;
        const Text = row.sign === "+" ? "ins" : row.sign === "-" ? "del" : "span";
        return (
          <div key={n} data-line={row.line} data-sign={row.sign.replace("-", "−")}>
            <Text>{marked(row)}</Text>
          </div>
        );
      })}
      {rows.length > shown && (
        <button className="quiet" onClick={() => setShown(shown * 4)}>
          {s.diff.more(rows.length - shown)}
        </button>
      )}
    </figure>
  );
}

/** Each file that differs between two states of a draft. */
export function FilesDiff({ before, after }: { before: Files; after: Files }) {
  const writes = writesBetween(before, after);
  if (!writes.length) return <p className="hint">{s.diff.same}</p>;
  return writes.map(({ file = "", text }) => (
    <Diff key={file} file={file} before={before[file] ?? null} after={text} />
  ));
}
