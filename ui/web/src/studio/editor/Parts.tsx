import { CircleAlert, FileCode, FlaskConical, Plus, TriangleAlert } from "lucide-react";
import { type ReactNode, useState } from "react";
import { IconButton } from "../../parts/IconButton";
import type { DraftProblem } from "../../protocol";
import { t } from "../../text";
import { WORLD_FILE } from "../draft/foresee";
import { s } from "../words";
import { useBench, useDraft, usePlace } from "./bench";
import { NewFile } from "./NewFile";
import { SECTIONS, SECTION_IDS, countOf, sectionOf } from "./sections";

const TESTS = "tests/";

/** The parts of the world, and its files. */
export function Parts() {
  const bench = useBench();
  const { data: latest, files, problems, unsaved, tokens } = useDraft();
  const place = usePlace();
  const [adding, setAdding] = useState(false);
  // The counts stay while a slip of YAML is being mended.
  const [data, setData] = useState(latest);
  if (latest && latest !== data) setData(latest);
  const placed = problems.filter(({ file, at }) => file === WORLD_FILE && at.length);
  const others = Object.keys(files).filter((file) => file !== WORLD_FILE);

  return (
    <nav aria-label={s.parts}>
      <ul className="bench-parts">
        {SECTION_IDS.map((id) => {
          const Icon = SECTIONS[id].icon;
          const count = countOf(id, data);
          return (
            <Part
              key={id}
              current={place.view === "form" && place.section === id}
              problems={placed.filter(({ at }) => sectionOf(at) === id)}
              onClick={() => bench.open(id)}
            >
              <Icon />
              <span>{s.sections[id]}</span>
              {count > 0 && <small>{t.number(count)}</small>}
            </Part>
          );
        })}
      </ul>
      <header>
        <h2 className="eyebrow">{s.files.title}</h2>
        <IconButton icon={Plus} label={s.files.add} onClick={() => setAdding(true)} />
      </header>
      <ul className="bench-parts">
        {[WORLD_FILE, ...others.sort()].map((file) => (
          <Part
            key={file}
            current={place.view === "source" && place.file === file}
            problems={problems.filter((problem) => problem.file === file)}
            onClick={() => bench.showSource(file)}
          >
            {file.startsWith(TESTS) ? <FlaskConical /> : <FileCode />}
            <span title={file}>
              {/* The flask says as much, and the rest needs the room. */}
              {file.startsWith(TESTS) && <span className="unseen">{TESTS}</span>}
              {file.slice(file.startsWith(TESTS) ? TESTS.length : 0)}
            </span>
            {unsaved.includes(file) && <i role="img" aria-label={s.standing.unsaved} />}
          </Part>
        ))}
      </ul>
      {tokens.front > 0 && <p className="hint">{s.front(t.number(tokens.front))}</p>}
      {adding && <NewFile onClose={() => setAdding(false)} />}
    </nav>
  );
}

function Part(props: {
  current: boolean;
  problems: DraftProblem[];
  onClick: () => void;
  children: ReactNode;
}) {
  const { current, problems, onClick, children } = props;
  const grave = problems.some(({ severity }) => severity === "error");
  const Sign = grave ? CircleAlert : TriangleAlert;
  return (
    <li>
      <button className="quiet" aria-current={current || undefined} onClick={onClick}>
        {children}
        {problems.length > 0 && (
          <Sign
            className={grave ? "sign-error" : "sign-warning"}
            role="img"
            aria-label={s.problems.count(problems.length)}
          />
        )}
      </button>
    </li>
  );
}
