import { BookPlus } from "lucide-react";
import type { SyntheticEvent } from "react";
import { api } from "../api";
import { Dialog } from "../parts/Dialog";
import { Prose } from "../parts/Prose";
import { tint } from "../parts/tint";
import { Trouble } from "../parts/Trouble";
import type { WorldCard } from "../protocol";
import { href } from "../route";
import { remembered, useStore } from "../store";
import { t } from "../text";
import { useTask } from "../useTask";
import { Cover } from "./Cover";
import { PickFiles } from "./Importing";
import { Byline } from "./Shelves";

export function WorldDialog({ world, onClose }: { world: WorldCard; onClose: () => void }) {
  return (
    <Dialog label={world.name} onClose={onClose}>
      <div className="world tinted" style={tint(world.accent)} data-world={world.id}>
        <Cover name={world.name} world={world} />
        <header>
          <h2>{world.name}</h2>
          <Byline world={world} />
        </header>
        {world.description && (
          <div className="about" tabIndex={0}>
            <Prose text={world.description} />
          </div>
        )}
        {world.problems.length ? <Problems problems={world.problems} /> : <Begin world={world} />}
      </div>
    </Dialog>
  );
}

function Problems({ problems }: { problems: string[] }) {
  return (
    <div className="fields">
      <p>{t.library.cannotPlay}</p>
      <ul className="problems">
        {problems.map((problem, n) => (
          <li key={n}>{problem}</li>
        ))}
      </ul>
    </div>
  );
}

function Begin({ world }: { world: WorldCard }) {
  const kept = remembered(`player.${world.id}`, { name: "", description: "" });
  const player = useStore(kept);
  const { busy, failure, run } = useTask();

  function begin(event: SyntheticEvent) {
    event.preventDefault();
    run(async () => {
      const story = await api.begin({ world: world.id, ...player });
      location.replace(href.story(story.id));
    });
  }

  return (
    <form className="fields" onSubmit={begin}>
      <label>
        <span>
          {t.library.playerName} <span className="hint">{t.library.optional}</span>
        </span>
        <input
          maxLength={200}
          autoComplete="off"
          placeholder={world.player}
          value={player.name}
          onChange={(event) => kept.set({ ...player, name: event.target.value })}
        />
      </label>
      <label>
        <span>
          {t.library.playerDescription} <span className="hint">{t.library.optional}</span>
        </span>
        <textarea
          rows={2}
          maxLength={4000}
          placeholder={t.library.descriptionPrompt}
          value={player.description}
          onChange={(event) => kept.set({ ...player, description: event.target.value })}
        />
      </label>
      {failure && <Trouble failure={failure} />}
      <button className="primary large" aria-busy={busy}>
        {t.library.begin}
      </button>
      <PickFiles icon={BookPlus} label={t.imports.addLorebook} into={world} />
    </form>
  );
}
