import { BookPlus, PencilRuler } from "lucide-react";
import { Dialog } from "../parts/Dialog";
import { Prose } from "../parts/Prose";
import { tint } from "../parts/tint";
import type { WorldCard } from "../protocol";
import { href } from "../route";
import { t } from "../text";
import { publishActions } from "./actions";
import { Begin } from "./Begin";
import { Cover } from "./Cover";
import { PickFiles } from "./Importing";
import type { Shelves } from "./shelves";
import { Stories } from "./Stories";
import { Toast } from "./Toast";
import { Byline } from "./Worlds";
import "./worldDialog.css";

export function WorldDialog(props: { world: WorldCard; shelves: Shelves; onClose: () => void }) {
  const { world, shelves, onClose } = props;
  const stories = shelves.stories.filter((story) => story.world === world.id);
  return (
    <Dialog label={world.name} onClose={onClose}>
      <div className="world tinted" style={tint(world.accent)} data-world={world.id}>
        <div className="world-front">
          <Cover id={world.id} world={world} />
          <header>
            <h2>{world.name}</h2>
            <Byline world={world} />
            {!world.play_only && (
              <a className="button quiet edit" href={href.studio(world.id)}>
                <PencilRuler />
                {t.library.edit}
              </a>
            )}
            {publishActions(world).map(({ icon: Icon, label, act }) => (
              <button key="publish" className="quiet edit" onClick={act}>
                <Icon />
                {label}
              </button>
            ))}
          </header>
          {world.description && (
            <div className="about" tabIndex={0}>
              <Prose text={world.description} />
            </div>
          )}
          {stories.length > 0 && (
            <section>
              <h3 className="eyebrow">{t.library.yourStories}</h3>
              <Stories {...shelves} stories={stories} few={2} />
            </section>
          )}
        </div>
        {world.problems.length ? (
          <Problems problems={world.problems} />
        ) : (
          <section>
            <h3 className="eyebrow">{t.library.newStory}</h3>
            <Begin world={world} />
            {!world.play_only && (
              <PickFiles icon={BookPlus} label={t.imports.addLorebook} into={world} />
            )}
          </section>
        )}
      </div>
      <Toast />
    </Dialog>
  );
}

function Problems({ problems }: { problems: string[] }) {
  return (
    <section className="fields">
      <p>{t.library.cannotPlay}</p>
      <ul className="problems">
        {problems.map((problem, n) => (
          <li key={n}>{problem}</li>
        ))}
      </ul>
    </section>
  );
}
