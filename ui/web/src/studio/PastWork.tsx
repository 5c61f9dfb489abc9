import { Trash2 } from "lucide-react";
import { useRef, useState } from "react";
import { Dialog } from "../parts/Dialog";
import { IconButton } from "../parts/IconButton";
import { Trouble } from "../parts/Trouble";
import { t } from "../text";
import { useLoaded } from "../useLoaded";
import { useTask } from "../useTask";
import "./builder/build.css";

interface Described {
  name: string;
  href: string;
  hint: string;
  /** The label of deleting it, and what that would lose. */
  deleting: string;
  warning: string;
}

interface Props<T> {
  title: string;
  list: () => Promise<T[]>;
  /** Answers with those that are left. */
  erase: (id: string) => Promise<T[]>;
  describe: (work: T) => Described;
}

/** Builds or books on the studio's home. With none, it shows nothing. */
export function PastWork<T extends { id: string }>({ title, list, erase, describe }: Props<T>) {
  const { value, failure, reload } = useLoaded(list);
  const [left, setLeft] = useState<T[]>();
  const [doomed, setDoomed] = useState<T>();
  const heading = useRef<HTMLHeadingElement>(null);
  const works = left ?? value ?? [];
  if (!works.length && !failure) return null;

  async function remove({ id }: T) {
    setLeft(await erase(id));
    setDoomed(undefined);
    requestAnimationFrame(() => heading.current?.focus());
  }

  return (
    <section className="past-builds">
      <h2 className="eyebrow" ref={heading} tabIndex={-1}>
        {title}
      </h2>
      {failure && (
        <Trouble failure={failure}>
          <button onClick={reload}>{t.tryAgain}</button>
        </Trouble>
      )}
      <ul className="past-builds-list">
        {works.map((work) => {
          const { name, href, hint, deleting } = describe(work);
          return (
            <li key={work.id}>
              <a href={href}>
                <h3 dir="auto">{name}</h3>
                <p className="hint">{hint}</p>
              </a>
              <IconButton icon={Trash2} label={deleting} onClick={() => setDoomed(work)} />
            </li>
          );
        })}
      </ul>
      {doomed && (
        <Deleting
          work={describe(doomed)}
          erase={() => remove(doomed)}
          onClose={() => setDoomed(undefined)}
        />
      )}
    </section>
  );
}

interface DeletingProps {
  work: Described;
  erase: () => Promise<void>;
  onClose: () => void;
}

function Deleting({ work, erase, onClose }: DeletingProps) {
  const { busy, failure, run } = useTask();
  return (
    <Dialog label={work.deleting} onClose={onClose}>
      <h2>{work.deleting}</h2>
      <p>{work.warning}</p>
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
