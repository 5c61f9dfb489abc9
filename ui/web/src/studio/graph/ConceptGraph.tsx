import { type ReactNode, useMemo, useRef, useState } from "react";
import { t } from "../../text";
import { Details, Dot } from "./Details";
import { MapView } from "./MapView";
import { type Idea, type Web, coloursOf, found, only, related } from "./web";
import { g, kindName, relationName } from "./words";
import "./graph.css";

interface Props<T extends Idea> {
  /** The same object until it changes. */
  web: Web<T>;
  /** More about the selected node, under its edges. */
  more?: (node: T) => ReactNode;
}

/** Concepts and their edges, as a map or as a list. Load it lazily: it brings d3. */
export default function ConceptGraph<T extends Idea>({ web, more }: Props<T>) {
  const [view, setView] = useState<"map" | "list">("map");
  const [query, setQuery] = useState("");
  const [kinds, setKinds] = useState<string[]>([]);
  const [relation, setRelation] = useState("");
  const [withDropped, setWithDropped] = useState(false);
  const [chosen, setChosen] = useState<string | null>(null);
  const root = useRef<HTMLDivElement>(null);

  const colours = useMemo(() => coloursOf(web.nodes), [web]);
  const whole = useMemo(
    () => only(web, (it) => withDropped || it.kept !== false),
    [web, withDropped],
  );
  const shown = useMemo(
    () => only(related(whole, relation), ({ kind }) => !kinds.length || kinds.includes(kind)),
    [whole, relation, kinds],
  );
  const listed = useMemo(() => found(shown.nodes, query), [shown, query]);
  const node = shown.nodes.find(({ name }) => name === chosen);
  const scene = useMemo(() => {
    const matches = query.trim() ? new Set(listed.map(({ name }) => name)) : null;
    const selected = shown.nodes.some(({ name }) => name === chosen) ? chosen : null;
    return { web: shown, colours, selected, matches };
  }, [shown, colours, chosen, listed, query]);

  const relations = [...new Set(web.links.map((link) => link.relation))].sort();
  const dropped = web.nodes.filter(({ kept }) => kept === false).length;

  function follow(name: string) {
    setChosen(name);
    if (shown.nodes.some((each) => each.name === name)) return;
    setKinds([]);
    setRelation("");
  }

  function close() {
    const back = view === "map" ? "canvas" : ".graph-list [aria-current]";
    const { current } = root;
    (current!.querySelector<HTMLElement>(back) ?? current!.querySelector("input")!).focus();
    setChosen(null);
  }

  function search(words: string) {
    setQuery(words);
    setChosen(null);
  }

  const list = (
    <ul className="graph-list" aria-label={g.concepts}>
      {listed.map((each) => (
        <li key={each.name}>
          <button
            className="quiet"
            aria-current={each === node || undefined}
            onClick={() => setChosen(each.name)}
          >
            <Dot colour={colours.get(each.kind)} node={each} />
            <strong>{each.name}</strong>{" "}
            <span className="hint">
              {kindName(each.kind)}
              {each.kept === false && ` · ${g.dropped}`}
            </span>
          </button>
        </li>
      ))}
      {!listed.length && <li className="hint">{g.nothing}</li>}
    </ul>
  );

  return (
    <div
      className="graph"
      ref={root}
      onKeyDown={(event) => event.key === "Escape" && node && close()}
    >
      <div className="graph-tools fields">
        <form
          role="search"
          onSubmit={(event) => (event.preventDefault(), setChosen(listed[0]?.name ?? null))}
        >
          <input
            type="search"
            aria-label={g.search}
            placeholder={g.search}
            value={query}
            onChange={({ target }) => search(target.value)}
          />
        </form>
        <select
          aria-label={g.relation}
          value={relation}
          onChange={({ target }) => setRelation(target.value)}
        >
          <option value="">{g.everyRelation}</option>
          {relations.map((each) => (
            <option key={each} value={each}>
              {relationName(each)}
            </option>
          ))}
        </select>
        <div className="graph-views" role="group" aria-label={g.view}>
          {(["map", "list"] as const).map((each) => (
            <button key={each} aria-pressed={view === each} onClick={() => setView(each)}>
              {g[each]}
            </button>
          ))}
        </div>
      </div>
      <div className="graph-kinds" role="group" aria-label={g.filter}>
        {[...colours].map(([kind, colour]) => (
          <button
            key={kind}
            aria-pressed={kinds.includes(kind)}
            onClick={() =>
              setKinds(kinds.includes(kind) ? kinds.filter((it) => it !== kind) : [...kinds, kind])
            }
          >
            <Dot colour={colour} /> {kindName(kind)}{" "}
            <span className="hint">
              {t.number(whole.nodes.filter((it) => it.kind === kind).length)}
            </span>
          </button>
        ))}
        {dropped > 0 && (
          <button aria-pressed={withDropped} onClick={() => setWithDropped(!withDropped)}>
            <span className="graph-dot dropped" /> {g.showDropped}{" "}
            <span className="hint">{t.number(dropped)}</span>
          </button>
        )}
      </div>
      <p className="unseen" role="status">
        {(query || relation || kinds.length > 0) && g.count(listed.length)}
      </p>
      <div className="graph-body">
        <MapView whole={whole} scene={scene} hidden={view !== "map"} onSelect={setChosen} />
        {view === "list" && list}
        {node ? (
          <Details
            key={node.name}
            node={node}
            colour={colours.get(node.kind)}
            links={whole.links}
            onSelect={follow}
            onClose={close}
          >
            {more?.(node)}
          </Details>
        ) : view === "map" && (scene.matches || !listed.length) ? (
          <div className="graph-details graph-results">{list}</div>
        ) : (
          <p className="graph-help hint">{g.help[view]}</p>
        )}
      </div>
    </div>
  );
}
