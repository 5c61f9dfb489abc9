import { t } from "../../text";
import type { Row } from "./layout";
import type { Stop } from "./tree";

export function nameOf({ node }: Stop): string {
  if (node.kind === "turn") return t.tools.turn(node.turn);
  return node.kind === "greeting" ? t.tools.greeting : t.tools.map.action;
}

export function versionOf({ version, versions }: Stop): string {
  return versions > 1 ? t.play.version(version, versions) : "";
}

/** A run that holds nothing but actions has no turns to count. */
export function foldName(stops: Row["stops"]): string {
  const turns = stops.filter(({ node }) => node.kind === "turn");
  if (turns.length < 2) return t.tools.map.steps(t.number(stops.length));
  return t.tools.map.turns(turns[0]!.node.turn, turns.at(-1)!.node.turn);
}
