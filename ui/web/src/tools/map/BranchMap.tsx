import { FoldVertical, LocateFixed } from "lucide-react";
import { useCallback, useMemo, useState } from "react";
import { IconButton } from "../../parts/IconButton";
import { t } from "../../text";
import { useLoaded } from "../../useLoaded";
import { storyApi } from "../api";
import { useOrders } from "../orders";
import { Awaited } from "../parts";
import { type ToolProps, edition } from "../tool";
import { type Row, layOut } from "./layout";
import { Overview } from "./Overview";
import { Preview } from "./Preview";
import { Rows } from "./Rows";
import { type Stop, type Tree, grow, isSwipe, track } from "./tree";
import "./map.css";

const NONE: ReadonlySet<string> = new Set();
/** More than this would bury the branches, so they start hidden. */
const MOST_SWIPES = 40;

export function BranchMap(props: ToolProps) {
  const { session, story } = props;
  const load = useCallback(async () => grow(await storyApi.tree(session.id)), [session]);
  const { value: tree, ...rest } = useLoaded(load, edition(story));
  return tree ? <Chart {...props} tree={tree} /> : <Awaited {...rest} />;
}

function Chart({ session, story, close, read, tree }: ToolProps & { tree: Tree }) {
  const orders = useOrders(session, story);
  const [chosenId, setChosenId] = useState("");
  const [unfolded, setUnfolded] = useState(NONE);
  // A stop that was picked from outside the rows, and so may lie within a fold.
  const [sought, setSought] = useState("");
  const { turns, lines, unused } = useMemo(() => survey(tree), [tree]);
  const [swipes, setSwipes] = useState(unused <= MOST_SWIPES);
  const rows = useMemo(
    () => layOut(tree, { opened: new Set(unfolded).add(sought), swipes }),
    [tree, unfolded, sought, swipes],
  );
  const rowOf = (wanted?: Stop) => rows.findIndex(({ stops }) => stops.includes(wanted!));
  const chosen = [tree.stops.get(chosenId), tree.here].map(rowOf).find((n) => n >= 0)!;
  const row = rows[chosen]!;
  const [stop] = row.stops;
  const language = story.world.language || undefined;
  const words = t.tools.map;

  function seek({ node }: Stop) {
    setSought(node.id);
    setChosenId(node.id);
  }

  function seekTurn(turn: number) {
    const found = track(tree.first).find(({ node }) => node.turn === turn);
    if (found) seek(found);
  }

  function open({ stops }: Row) {
    const { id } = stops[0].node;
    setChosenId(id);
    if (stops.length > 1) setUnfolded(new Set([...unfolded, ...stops.map(({ node }) => node.id)]));
    else if (stops[0] === tree.here) close();
    else orders.give({ type: "go", step: id }, close);
  }

  function reroll(hint: string) {
    // The reply is watched in the story, which also tells of a failure.
    session.send({ type: "regenerate", step: stop.node.id, hint });
    close();
  }

  return (
    <>
      <p className="hint map-summary">{words.summary(turns, lines)}</p>
      <Overview tree={tree} swipes={swipes} chosen={stop} onChoose={seek} />
      <div className="map-controls">
        <input
          type="number"
          inputMode="numeric"
          min={0}
          aria-label={words.find}
          placeholder={words.find}
          onChange={(event) => seekTurn(event.target.valueAsNumber)}
        />
        {unused > 0 && (
          <label>
            <input type="checkbox" checked={swipes} onChange={() => setSwipes(!swipes)} />
            {words.swipes}
          </label>
        )}
        <IconButton
          icon={FoldVertical}
          label={words.fold}
          disabled={!unfolded.size}
          onClick={() => setUnfolded(NONE)}
        />
        <IconButton icon={LocateFixed} label={words.toHere} onClick={() => seek(tree.here)} />
      </div>
      <Rows
        rows={rows}
        here={tree.here}
        chosen={chosen}
        language={language}
        onChoose={({ stops }) => setChosenId(stops[0].node.id)}
        onOpen={open}
      />
      <Preview
        key={stop.node.id}
        story={session.id}
        row={row}
        here={stop === tree.here}
        language={language}
        orders={orders}
        onOpen={() => open(row)}
        onRead={read}
        onReroll={reroll}
      />
    </>
  );
}

function survey({ stops }: Tree) {
  const all = [...stops.values()];
  return {
    turns: all.filter(({ node }) => node.kind === "turn").length,
    lines: all.filter((stop) => !stop.next && !isSwipe(stop)).length,
    unused: all.filter(isSwipe).length,
  };
}
