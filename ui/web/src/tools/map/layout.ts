import { type Stop, type Tree, isMarked, sidings, track } from "./tree";

/** Fewer would save too little to be worth the opening. */
export const SHORTEST_FOLD = 4;

/**
 * One line of the map. A branch comes straight after the stop that it leaves, one lane further out,
 * so every lane inside a row's own runs past it, and no rails cross.
 */
export interface Row {
  /** One stop, or a folded run of them. */
  stops: [Stop, ...Stop[]];
  lane: number;
  /** How its rail comes in: not at all, down its own lane, or off the lane inside it. */
  entry: "none" | "straight" | "branch";
  /** Its rail runs on below it. */
  onward: boolean;
}

export interface View {
  /** The ids of stops that are not to be folded away. */
  opened: ReadonlySet<string>;
  swipes: boolean;
}

export function layOut(tree: Tree, { opened, swipes }: View): Row[] {
  const rows: Row[] = [];
  const branches = (stop: Stop | null) => sidings(tree, stop, swipes);
  const notable = (stop: Stop) => stop === tree.here || isMarked(stop) || opened.has(stop.node.id);

  function lay(start: Stop, lane: number, entry: Row["entry"]) {
    let run: Stop[] = [];
    let afterFork = false;
    for (const stop of track(start)) {
      const sides = branches(stop);
      // The turns just before the present are what a player looks for first.
      const recent = stop.node.on_line && tree.here.depth - stop.depth < SHORTEST_FOLD;
      const plain = stop !== start && stop.next && !sides.length && !afterFork;
      afterFork = sides.length > 0;
      if (plain && !recent && !notable(stop)) {
        run.push(stop);
        continue;
      }
      for (const stops of run.length < SHORTEST_FOLD ? run.map((one) => [one]) : [run]) {
        rows.push({ stops: stops as Row["stops"], lane, entry: "straight", onward: true });
      }
      run = [];
      const onward = stop.next !== null;
      rows.push({ stops: [stop], lane, entry: stop === start ? entry : "straight", onward });
      for (const side of sides) lay(side, lane + 1, "branch");
    }
  }

  const others = branches(null);
  for (const greeting of others) lay(greeting, 1, "branch");
  lay(tree.first, 0, others.length ? "straight" : "none");
  return rows;
}

/** The row from which the branch that holds this row leaves, or the top for a greeting's. */
export function forkAbove(rows: Row[], index: number): number {
  const { lane } = rows[index]!;
  const isFork = (row: Row, n: number) =>
    lane ? row.lane < lane : row.lane === 0 && rows[n + 1]!.lane > 0;
  return Math.max(rows.slice(0, index).findLastIndex(isFork), 0);
}

/** The next row that starts a branch, or this one if there is none. */
export function branchBelow(rows: Row[], index: number): number {
  return Math.max(
    rows.findIndex(({ entry }, n) => n > index && entry === "branch"),
    index,
  );
}

/** For each row, the lane in which the way to the row at `end` leaves it downwards, or -1. */
export function lanesTo(rows: Row[], end: number): number[] {
  const lanes = rows.map(() => -1);
  let lane = rows[end]!.lane;
  for (let n = end; n > 0; n--) {
    if (rows[n]!.lane === lane && rows[n]!.entry === "branch") lane--;
    lanes[n - 1] = lane;
  }
  return lanes;
}
