import { describe, expect, test } from "vitest";
import type { Node } from "../../protocol";
import { type Row, SHORTEST_FOLD, branchBelow, forkAbove, lanesTo, layOut } from "./layout";
import { outline } from "./outline";
import { type Stop, grow, isMarked, isSwipe, wayTo } from "./tree";

const SEEDS = Array.from({ length: 150 }, (_, n) => n + 1);
const FOLDED = { opened: new Set<string>(), swipes: true };

function dice(seed: number) {
  let state = seed * 7919;
  return (sides: number) => (state = (state * 48271) % 2147483647) % sides;
}

function node(id: number, parent: Node | undefined, more: Partial<Node> = {}): Node {
  return {
    id: String(id),
    parent: parent?.id ?? null,
    kind: parent ? "turn" : "greeting",
    turn: parent ? parent.turn + 1 : 0,
    said: "",
    text: "",
    on_line: false,
    ended: false,
    checkpoints: [],
    ...more,
  };
}

/** A story played at random: mostly onwards, with swipes, other greetings and jumps. */
function played(seed: number): Node[] {
  const roll = dice(seed);
  const nodes = [node(0, undefined)];
  const parentOf = ({ parent }: Node) => (parent === null ? undefined : nodes[Number(parent)]);
  const restless = 2 + roll(20);
  let head = nodes[0]!;
  for (let left = roll(120); left > 0; left--) {
    const anywhere = nodes[roll(nodes.length)];
    const parent = roll(restless) ? head : [parentOf(head), anywhere, anywhere, undefined][roll(4)];
    const marks = { ended: !roll(40), checkpoints: roll(40) ? [] : ["Here"] };
    head = node(nodes.length, parent, { ...marks, said: parent && !roll(4) ? "Other" : "" });
    nodes.push(head);
  }
  let on: Node | undefined = roll(2) ? head : nodes[roll(nodes.length)];
  for (; on; on = parentOf(on)) on.on_line = true;
  return nodes;
}

function straight(turns: number): Node[] {
  const nodes: Node[] = [];
  for (let n = 0; n <= turns; n++) nodes.push(node(n, nodes.at(-1), { on_line: true }));
  return nodes;
}

const ids = (stops: Stop[]) => stops.map((stop) => stop.node.id);
const shown = (rows: Row[]) => ids(rows.flatMap((row) => row.stops));

/** Follows a row's rail upwards as an eye would, to the stop that it comes from. */
function traced(rows: Row[], index: number): Stop | null {
  const { lane, entry } = rows[index]!;
  const rail = entry === "branch" ? lane - 1 : lane;
  const above = rows.slice(0, index).findLast((row) => row.lane <= rail);
  if (!above) return null;
  expect([above.lane, above.onward]).toEqual([rail, true]);
  return above.stops.at(-1)!;
}

describe.each([true, false])("the rows of any story (swipes: %s)", (swipes) => {
  const cases = SEEDS.map((seed) => {
    const tree = grow(played(seed));
    const opened = new Set([String(dice(seed)(tree.stops.size))]);
    return { tree, opened, rows: layOut(tree, { opened, swipes }) };
  });

  test("hold each node once, and leave out only swipes that are not wanted", () => {
    for (const { tree, rows } of cases) {
      const wanted = (stop: Stop) => swipes || !isSwipe(stop);
      expect(shown(rows).sort()).toEqual(ids([...tree.stops.values()].filter(wanted)).sort());
    }
  });

  test("have rails that lead from each node to its parent, and none that ends in the air", () => {
    for (const { rows } of cases) {
      rows.forEach(({ stops, onward }, n) => {
        expect(traced(rows, n)).toBe(stops[0].parent);
        expect(onward).toBe(stops.at(-1)!.children.length > 0);
      });
    }
  });

  test("keep the current line in the first lane, and use few others", () => {
    for (const { tree, rows } of cases) {
      const line = ids(wayTo(tree.here)).reverse();
      expect(shown(rows.filter(({ lane }) => !lane)).slice(0, line.length)).toEqual(line);
      const lanes = Math.max(...rows.map(({ lane }) => lane));
      expect(lanes).toBeLessThanOrEqual(1 + Math.log2(tree.stops.size));
    }
  });

  test("fold only plain runs", () => {
    const folds = cases.flatMap(({ rows, ...rest }) =>
      rows.filter(({ stops }) => stops.length > 1).map(({ stops }) => ({ stops, ...rest })),
    );
    expect(folds.length).toBeGreaterThan(100);
    for (const { stops, tree, opened } of folds) {
      expect(stops.length).toBeGreaterThanOrEqual(SHORTEST_FOLD);
      expect(ids(stops.slice(1))).toEqual(ids(stops.slice(0, -1).map(({ next }) => next!)));
      const special = (stop: Stop) =>
        stop === tree.here ||
        isMarked(stop) ||
        opened.has(stop.node.id) ||
        stop.children.filter((child) => swipes || !isSwipe(child)).length !== 1;
      expect(ids(stops.filter(special))).toEqual([]);
    }
  });

  test("light the way to a row through its ancestors and no others", () => {
    for (const { rows } of cases) {
      const end = dice(rows.length)(rows.length);
      const lanes = lanesTo(rows, end);
      const lit = rows.filter(({ lane }, n) => lanes[n] === lane);
      expect(shown(lit)).toEqual(ids(wayTo(rows[end]!.stops[0]).slice(1)).reverse());
    }
  });
});

test.each([true, false])("in any outline, no track meets another (swipes: %s)", (swipes) => {
  for (const seed of SEEDS) {
    const tree = grow(played(seed));
    const { places, tracks, width, top, bottom } = outline(tree, swipes);
    const spots = [...places.values()];
    const taken = new Set(spots.map(({ x, y }) => `${x} ${y}`));
    expect(taken.size).toBe(shown(layOut(tree, { ...FOLDED, swipes })).length);
    expect(spots.filter(({ x, y }) => !(x >= 0 && x <= width && y >= top && y <= bottom))).toEqual(
      [],
    );
    expect(wayTo(tree.here).filter((stop) => places.get(stop)!.y)).toEqual([]);

    // A branch may fan out past its own siblings, and past nothing else.
    const crossed = tracks.flatMap(([start]) => {
      const to = places.get(start!)!;
      const from = start!.parent ? places.get(start!.parent)!.y : 0;
      const between = ({ x, y }: typeof to) => x === to.x && (y - from) * (to.y - y) > 0;
      return [...places].filter(([stop, at]) => between(at) && stop.parent !== start!.parent);
    });
    expect(crossed.length).toBe(0);
  }
});

test("a straight story of 50,000 turns is a few rows, and opens in full", () => {
  const tree = grow(straight(50_000));
  expect(layOut(tree, FOLDED).map(({ stops }) => stops.length)).toEqual([1, 49_996, 1, 1, 1, 1]);
  expect(layOut(tree, { ...FOLDED, opened: new Set(tree.stops.keys()) })).toHaveLength(50_001);
  expect(outline(tree, true).width).toBeLessThan(20);
});

test("replies to the same words are versions of each other, and the keys find forks", () => {
  const nodes = straight(2);
  nodes.push(node(3, nodes[0]), node(4, nodes[0], { said: "Other" }));
  nodes.push(node(5, nodes[4]), node(6, nodes[0], { kind: "action" }));
  const rows = layOut(grow(nodes), FOLDED);
  expect(
    rows.map(({ stops: [stop] }) => `${stop.node.id}: ${stop.version}/${stop.versions}`),
  ).toEqual(["0: 1/1", "3: 2/2", "4: 1/1", "5: 1/1", "6: 1/1", "1: 1/2", "2: 1/1"]);
  expect(rows.map((_, n) => forkAbove(rows, n))).toEqual([0, 0, 0, 0, 0, 0, 0]);
  expect(rows.map((_, n) => branchBelow(rows, n))).toEqual([1, 2, 4, 4, 4, 5, 6]);
});
