import { X } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { IconButton } from "../../parts/IconButton";
import type { Idea, Tie } from "./web";
import { g, kindName, relationName } from "./words";

export function Dot({ colour, node }: { colour?: string; node?: Idea }) {
  const className = node?.kept === false ? "graph-dot dropped" : "graph-dot";
  return <span className={className} style={{ color: `var(${colour})` }} />;
}

interface Props {
  node: Idea;
  colour?: string;
  links: Tie[];
  onSelect: (name: string) => void;
  onClose: () => void;
  children: ReactNode;
}

export function Details({ node, colour, links, onSelect, onClose, children }: Props) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    // On a phone this lies under the map or the list, and both should be in sight.
    heading.current!.closest(".graph-body")!.scrollIntoView({ block: "nearest" });
    // The map keeps the focus, and with it the wheel and the keys.
    if (document.activeElement?.tagName !== "CANVAS")
      heading.current!.focus({ preventScroll: true });
  }, []);

  const ties = links.filter(({ source, target }) => [source, target].includes(node.name));
  ties.sort((a, b) => Number(b.source === node.name) - Number(a.source === node.name));
  const end = (name: string) =>
    name === node.name ? <span className="unseen">{name}</span> : <strong>{name}</strong>;
  return (
    <section className="graph-details" aria-label={node.name}>
      <header>
        <p className="eyebrow">
          <Dot colour={colour} node={node} /> {kindName(node.kind)}
          {node.kept === false && ` · ${g.dropped}`}
        </p>
        <h3 ref={heading} tabIndex={-1}>
          {node.name}
        </h3>
        <IconButton icon={X} label={g.close} onClick={onClose} />
      </header>
      {!!node.aliases?.length && <p className="hint">{g.also(node.aliases)}</p>}
      <p className="graph-definition">{node.definition}</p>
      <ul className="graph-ties" aria-label={g.ties}>
        {ties.map(({ source, relation, target }, n) => (
          <li key={n}>
            <button
              className="quiet"
              onClick={() => onSelect(source === node.name ? target : source)}
            >
              <span>
                {end(source)} {relationName(relation)} <span aria-hidden>→</span> {end(target)}
                {target === node.name && <span aria-hidden>{g.thisOne}</span>}
              </span>
            </button>
          </li>
        ))}
      </ul>
      {children}
    </section>
  );
}
