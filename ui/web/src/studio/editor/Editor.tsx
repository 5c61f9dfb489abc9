import { useCallback, useEffect } from "react";
import { Loading, Stuck } from "../../parts/Screens";
import { href } from "../../route";
import { t } from "../../text";
import { useLoaded } from "../../useLoaded";
import { worldApi } from "../api";
import { Draft, writesBetween } from "../draft/draft";
import { s } from "../words";
import { Bench, BenchContext } from "./bench";
import { Frame } from "./Frame";

/** They outlive the screen, with the edits on their way and the steps to undo. */
const benches = new Map<string, Bench>();
const opening = new Map<string, Promise<Bench>>();

async function open(id: string): Promise<Bench> {
  await benches.get(id)?.draft.settled();
  const view = await worldApi(id).open();
  const known = benches.get(view.world);
  // If it has changed meanwhile, it may even be another world under the same id.
  const same = known && !writesBetween(known.draft.state.get().files, view.files).length;
  const bench = same ? known : new Bench(new Draft(worldApi(view.world), view));
  await bench.draft.act(() => Promise.resolve(view));
  if (view.world !== id) bench.isCopy.set(true);
  benches.set(view.world, bench);
  return bench;
}

/** Asked twice at once, the server would make two copies. */
function openOnce(id: string) {
  if (!opening.has(id))
    opening.set(
      id,
      open(id).finally(() => opening.delete(id)),
    );
  return opening.get(id)!;
}

export default function Editor({ id }: { id: string }) {
  const { value: bench, failure, reload } = useLoaded(useCallback(() => openOnce(id), [id]));
  const world = bench?.draft.world;

  useEffect(() => {
    if (world && world !== id) location.replace(href.studio(world));
  }, [world, id]);

  if (failure) {
    return (
      <main>
        <Stuck failure={failure}>
          <button onClick={reload}>{t.tryAgain}</button>
          <a className="button" href={href.studio()}>
            {s.toStudio}
          </a>
        </Stuck>
      </main>
    );
  }
  if (!bench || world !== id) return <Loading />;
  return (
    <BenchContext value={bench}>
      <Frame />
    </BenchContext>
  );
}
