import type { GraphNode, Scores } from "../../protocol";
import { named } from "../graph/words";
import { b, score } from "./words";

export const checkName = (check: string) => named(b.checks, check);

/** Who wrote a concept, and what review made of it. */
export function Review({ node }: { node: GraphNode }) {
  const { scores, since, until } = node;
  const objections = node.objections.flatMap((each, n) =>
    each.map((it) => ({ ...it, round: n + 1 })),
  );
  return (
    <div className="build-review">
      {(since !== null || until !== null) && (
        <p className="hint">{b.years(`${since ?? "…"}–${until ?? "…"}`)}</p>
      )}
      <p className="hint">{b.agent(node.agent, node.subject)}</p>
      {node.score !== null && <h4 className="eyebrow">{b.score(score(node.score))}</h4>}
      {scores && (
        <dl>
          {(Object.keys(scores) as (keyof Scores)[]).map((scale) => (
            <div key={scale}>
              <dt>{b.scales[scale]}</dt>
              <dd>
                <Share of={scores[scale] / 10} /> {score(scores[scale])}
              </dd>
            </div>
          ))}
        </dl>
      )}
      {objections.length > 0 && <h4 className="eyebrow">{b.findings}</h4>}
      {objections.map(({ round, check, message }, n) => (
        <p key={n}>
          <span className="hint">
            {b.round(round)} · {checkName(check)}
          </span>
          <br />
          {message}
        </p>
      ))}
    </div>
  );
}

export function Share({ of }: { of: number }) {
  return (
    <span className="track build-share">
      <span className="fill" style={{ width: `${Math.min(of, 1) * 100}%` }} />
    </span>
  );
}
