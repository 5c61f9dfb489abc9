import { type SyntheticEvent, useState } from "react";
import { api } from "../api";
import { Trouble } from "../parts/Trouble";
import type { Persona, WorldCard } from "../protocol";
import { href } from "../route";
import { remembered, useStore } from "../store";
import { t } from "../text";
import { useTask } from "../useTask";
import { Greetings } from "./Greetings";
import { PersonaPicker } from "./PersonaPicker";
import { isSame, usePersonas } from "./personas";

/** Who the player last chose to be in a world, or else their default persona. */
function usePlayer(world: string): [Persona, (player: Persona) => void] {
  // A saved persona is remembered by its id, so that a later edit of it is followed.
  const kept = remembered<(Persona & { id?: string }) | null>(`player.${world}`, null);
  const last = useStore(kept);
  const { personas } = usePersonas();
  const [typed, setTyped] = useState<Persona | null>(null);
  const saved = personas?.find((one) => (last ? one.id === last.id : one.is_default));
  const { name = "", description = "" } = typed ?? saved ?? last ?? {};

  function choose(player: Persona) {
    setTyped(player);
    kept.set({ ...player, id: personas?.find((one) => isSame(one, player))?.id });
  }

  return [{ name, description }, choose];
}

export function Begin({ world }: { world: WorldCard }) {
  const [player, choose] = usePlayer(world.id);
  const [greeting, setGreeting] = useState(0);
  const { busy, failure, run } = useTask();

  function begin(event: SyntheticEvent) {
    event.preventDefault();
    run(async () => {
      const story = await api.begin({ world: world.id, ...player, greeting });
      location.replace(href.story(story.id));
    });
  }

  return (
    <form className="fields" onSubmit={begin}>
      <PersonaPicker value={player} onChange={choose} placeholder={world.player} />
      {world.greetings > 1 && (
        <Greetings world={world} player={player.name} chosen={greeting} onChoose={setGreeting} />
      )}
      {failure && <Trouble failure={failure} />}
      <button className="primary large" aria-busy={busy}>
        {t.library.begin}
      </button>
    </form>
  );
}
