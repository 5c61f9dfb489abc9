import { Trash2 } from "lucide-react";
import { useRef, useState } from "react";
import { Dialog } from "../../parts/Dialog";
import { IconButton } from "../../parts/IconButton";
import { Trouble } from "../../parts/Trouble";
import type { BuildView } from "../../protocol";
import { href } from "../../route";
import { t } from "../../text";
import { useLoaded } from "../../useLoaded";
import { useTask } from "../../useTask";
import { buildApi } from "./api";
import { b, standing } from "./words";
import "./build.css";

const nameOf = (build: BuildView) => build.title || build.premise.slice(0, 80);

export default function PastBuilds() {
  const { value, failure, reload } = useLoaded(buildApi.all);
  const [left, setLeft] = useState<BuildView[]>();
  const [doomed, setDoomed] = useState<BuildView>();
  const heading = useRef<HTMLHeadingElement>(null);
  const builds = left ?? value ?? [];
  if (!builds.length && !failure) return null;

  return (
    <section className="past-builds">
      <h2 className="eyebrow" ref={heading} tabIndex={-1}>
        {b.past}
      </h2>
      {failure && (
        <Trouble failure={failure}>
          <button onClick={reload}>{t.tryAgain}</button>
        </Trouble>
      )}
      <ul className="past-builds-list">
        {builds.map((build) => (
          <li key={build.id}>
            <a href={href.build(build.id)}>
              <h3 dir="auto">{nameOf(build)}</h3>
              <p className="hint">
                {b.standing[standing(build)]} · {build.premise}
              </p>
            </a>
            <IconButton
              icon={Trash2}
              label={b.delete(nameOf(build))}
              onClick={() => setDoomed(build)}
            />
          </li>
        ))}
      </ul>
      {doomed && (
        <Deleting
          build={doomed}
          onClose={() => setDoomed(undefined)}
          onDeleted={(builds) => {
            setLeft(builds);
            setDoomed(undefined);
            requestAnimationFrame(() => heading.current?.focus());
          }}
        />
      )}
    </section>
  );
}

interface Props {
  build: BuildView;
  onDeleted: (left: BuildView[]) => void;
  onClose: () => void;
}

function Deleting({ build, onDeleted, onClose }: Props) {
  const { busy, failure, run } = useTask();
  const erase = async () => onDeleted(await buildApi.erase(build.id));
  return (
    <Dialog label={b.delete(nameOf(build))} onClose={onClose}>
      <h2>{b.delete(nameOf(build))}</h2>
      <p>{build.stage === "done" ? b.deleteDone : b.deleteUnfinished}</p>
      {failure && <Trouble failure={failure} />}
      <div className="buttons">
        <button className="primary" aria-busy={busy} onClick={() => run(erase)}>
          {t.library.delete}
        </button>
        <button onClick={(event) => event.currentTarget.closest("dialog")!.close()}>
          {t.cancel}
        </button>
      </div>
    </Dialog>
  );
}
