import { Feather } from "lucide-react";
import { api } from "../api";
import { Preparing } from "../model/Preparing";
import { modelStatus } from "../model/status";
import { Loading, Masthead, Stuck } from "../parts/Screens";
import { Hint, Trouble } from "../parts/Trouble";
import { href } from "../route";
import { changeModel } from "../settings/opening";
import { useStore } from "../store";
import { t } from "../text";
import { useLoaded } from "../useLoaded";
import { imported } from "./arrivals";
import { DropSign, useDrops } from "./Importing";
import { Report } from "./Report";
import { Stories, Worlds } from "./Shelves";
import { WorldDialog } from "./WorldDialog";
import "./library.css";

async function loadShelves() {
  const [worlds, stories] = await Promise.all([api.worlds(), api.stories()]);
  return { worlds, stories, now: Date.now() / 1000 };
}

export function Library({ opened }: { opened: string | null }) {
  const { value: shelves, failure, reload } = useLoaded(loadShelves, useStore(imported));
  const over = useDrops(shelves?.worlds);
  const model = useStore(modelStatus);
  const world = shelves?.worlds.find(({ id }) => id === opened);

  return (
    <div className="page">
      <title>{t.name}</title>
      <Masthead>
        <button
          className="quiet model-name"
          aria-label={`${t.model.change}: ${model?.name}`}
          title={t.model.change}
          onClick={changeModel}
        >
          <Feather />
          <span>{model?.name}</span>
        </button>
      </Masthead>
      <main className="library">
        <h1 className="unseen">{t.library.title}</h1>
        {model?.state === "preparing" && (
          <div className="banner">
            <Preparing model={model} />
            <p className="hint">{t.model.meanwhile}</p>
          </div>
        )}
        {model?.state === "ready" && model.remark && (
          <div className="banner">
            <Hint text={model.remark} />
          </div>
        )}
        {model?.failure && (
          <Trouble failure={model.failure}>
            <button onClick={changeModel}>{t.model.choose}</button>
          </Trouble>
        )}
        {shelves ? (
          <>
            <Stories {...shelves} />
            <Worlds worlds={shelves.worlds} aimedAt={over?.into} />
          </>
        ) : failure ? (
          <Stuck failure={failure}>
            <button onClick={reload}>{t.tryAgain}</button>
          </Stuck>
        ) : (
          <Loading />
        )}
      </main>
      {world && (
        <WorldDialog key={world.id} world={world} onClose={() => location.replace(href.library)} />
      )}
      <Report />
      {over && <DropSign {...over} />}
    </div>
  );
}
