import { Feather, Trash2, UsersRound } from "lucide-react";
import { Suspense, lazy, useEffect, useState } from "react";
import { OwnerOnly } from "../account/OwnerOnly";
import { Preparing } from "../model/Preparing";
import { modelStatus } from "../model/status";
import { IconButton } from "../parts/IconButton";
import { Loading, Masthead, Stuck } from "../parts/Screens";
import { Hint, Trouble } from "../parts/Trouble";
import { href } from "../route";
import { changeModel } from "../settings/opening";
import { useStore } from "../store";
import { t } from "../text";
import { useLoaded } from "../useLoaded";
import { news, publishing, renaming } from "./actions";
import { Browse } from "./Browse";
import { DropSign, useDrops } from "./Importing";
import { RenameDialog } from "./RenameDialog";
import { Report } from "./Report";
import { edition, loadShelves, refresh } from "./shelves";
import { StudioLink } from "./StudioLink";
import { Toast } from "./Toast";
import { WorldDialog } from "./WorldDialog";
import "./library.css";

const DeletedDialog = lazy(() => import("./DeletedDialog"));
const PersonasDialog = lazy(() => import("./PersonasDialog"));
const PublishDialog = lazy(() => import("./PublishDialog"));

export function Library({ opened }: { opened: string | null }) {
  const { value: shelves, failure, reload } = useLoaded(loadShelves, useStore(edition));
  const over = useDrops(shelves?.worlds);
  const model = useStore(modelStatus);
  const world = shelves?.worlds.find(({ id }) => id === opened);
  const renamed = useStore(renaming);
  const published = useStore(publishing);
  const [dialog, setDialog] = useState<"personas" | "deleted" | null>(null);
  const close = () => setDialog(null);

  // News does not follow the player from one place to the next.
  useEffect(() => () => news.set(null), [opened, dialog]);
  // Another tab may have changed the library meanwhile.
  useEffect(() => {
    const wake = () => document.hidden || refresh();
    document.addEventListener("visibilitychange", wake);
    return () => document.removeEventListener("visibilitychange", wake);
  }, []);

  return (
    <div className="page">
      <title>{t.name}</title>
      <Masthead>
        <StudioLink />
        <OwnerOnly>
          <button
            className="quiet model-name"
            aria-label={`${t.model.change}: ${model?.name}`}
            title={t.model.change}
            onClick={changeModel}
          >
            <Feather />
            <span>{model?.name}</span>
          </button>
        </OwnerOnly>
        <IconButton
          icon={UsersRound}
          label={t.library.personas.title}
          onClick={() => setDialog("personas")}
        />
        <IconButton
          icon={Trash2}
          label={t.library.deleted.title}
          disabled={!shelves}
          onClick={() => setDialog("deleted")}
        />
      </Masthead>
      <main className="library">
        <h1 className="unseen">{t.library.title}</h1>
        {model?.state === "unchosen" && (
          <p className="banner" role="status">
            {t.model.ownerToChoose}
          </p>
        )}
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
            <OwnerOnly>
              <button onClick={changeModel}>{t.model.choose}</button>
            </OwnerOnly>
          </Trouble>
        )}
        {shelves ? (
          <Browse shelves={shelves} aimedAt={over?.into} />
        ) : failure ? (
          <Stuck failure={failure}>
            <button onClick={reload}>{t.tryAgain}</button>
          </Stuck>
        ) : (
          <Loading />
        )}
      </main>
      {shelves && world && (
        <WorldDialog
          key={world.id}
          world={world}
          shelves={shelves}
          onClose={() => location.replace(href.library)}
        />
      )}
      <Suspense>
        {dialog === "personas" && <PersonasDialog onClose={close} />}
        {dialog === "deleted" && shelves && <DeletedDialog shelves={shelves} onClose={close} />}
        {published && shelves && (
          <PublishDialog world={published} now={shelves.now} onClose={() => publishing.set(null)} />
        )}
      </Suspense>
      {renamed && <RenameDialog {...renamed} onClose={() => renaming.set(null)} />}
      {!world && !dialog && <Toast />}
      <Report />
      {over && <DropSign {...over} />}
    </div>
  );
}
