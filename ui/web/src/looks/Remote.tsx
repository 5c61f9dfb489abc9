import { Globe, X } from "lucide-react";
import { useState } from "react";
import { Dialog } from "../parts/Dialog";
import { IconButton } from "../parts/IconButton";
import { hostsOf, useRemoteMedia } from "../parts/remote";
import { picturesIn } from "../state/displays";
import type { Status, StepView, WorldView } from "../protocol";
import { remembered, useStore } from "../store";
import { t } from "../text";
import { remoteSources } from "./page";

/** The other sites that this story's pictures and sounds are on. */
export function hostsIn(
  world: WorldView,
  steps: StepView[],
  status: Pick<Status, "background" | "variables">,
): string[] {
  const pieces = steps.flatMap((step) => [...(step.said_pieces ?? []), ...(step.pieces ?? [])]);
  return hostsOf([
    status.background?.source ?? "",
    ...Object.values(world.images),
    ...Object.values(world.tracks).map(({ sound }) => sound),
    ...picturesIn(world, status.variables),
    ...steps.flatMap(({ portrait, notices }) => [portrait, ...notices.map(({ image }) => image)]),
    ...pieces.flatMap((piece) =>
      piece.kind === "markup" ? remoteSources(piece.html) : "source" in piece ? piece.source : [],
    ),
  ]);
}

interface Props {
  world: string;
  hosts: string[];
}

/** Asked once for each world. */
export function RemoteOffer({ world, hosts }: Props) {
  const { allowed, allow } = useRemoteMedia(world);
  const declined = remembered(`declined.${world}`, false);
  if (useStore(declined) || allowed || !hosts.length) return null;
  return (
    <div className="offer">
      <p className="hint">{t.media.offer(hosts)}</p>
      <button onClick={allow}>{t.media.loadAll}</button>
      <IconButton icon={X} label={t.media.notNow} onClick={() => declined.set(true)} />
    </div>
  );
}

export function RemoteControl({ world, hosts }: Props) {
  const { allowed, allow, withdraw } = useRemoteMedia(world);
  const [open, setOpen] = useState(false);
  if (!hosts.length && !allowed) return null;

  function turn() {
    remembered(`declined.${world}`, false).set(allowed);
    (allowed ? withdraw : allow)();
    setOpen(false);
  }

  return (
    <>
      <IconButton icon={Globe} label={t.media.title} onClick={() => setOpen(true)} />
      {open && (
        <Dialog label={t.media.title} onClose={() => setOpen(false)}>
          <div className="fields">
            <h2>{t.media.title}</h2>
            <p>{allowed ? t.media.allowed : t.media.held}</p>
            <ul className="items">
              {hosts.map((host) => (
                <li key={host}>{host}</li>
              ))}
            </ul>
            <p className="hint">{t.media.cost}</p>
          </div>
          <div className="buttons">
            <button className={allowed ? undefined : "primary"} onClick={turn}>
              {allowed ? t.media.withdraw : t.media.loadAll}
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}
