import { useCallback } from "react";
import { Loading } from "../../parts/Screens";
import { Trouble } from "../../parts/Trouble";
import type { Session } from "../../play/session";
import { useSteadyStory } from "../../play/useStreaming";
import { Value } from "../../state/Value";
import { useLoaded } from "../../useLoaded";
import { useBench } from "../editor/bench";
import { s } from "../words";

/** Every variable, with those that the player is not shown. */
export function Values({ session }: { session: Session }) {
  const { draft, show } = useBench();
  const story = useSteadyStory(session);
  const load = useCallback(() => draft.api.trialState(session.id), [draft, session]);
  const { value, failure } = useLoaded(load, `${story?.steps.at(-1)?.id} ${story?.world.version}`);
  const seen = new Set(story?.status.variables.map(({ id }) => id));

  if (failure) return <Trouble failure={failure} />;
  if (!value || !story) return <Loading />;
  if (!value.length) return <p className="trial-empty hint">{s.playtest.noVariables}</p>;
  return (
    <ul className="trial-values">
      {value.map(({ id, name, value, active }) => (
        <li key={id} className="variable">
          <span>
            <button className="quiet" title={name} onClick={() => show(["variables", id])}>
              <code>{id}</code>
            </button>
            {!seen.has(id) && <small>{s.playtest.hidden}</small>}
            {!active && <small>{s.playtest.inactive}</small>}
          </span>
          <Value value={value} />
        </li>
      ))}
    </ul>
  );
}
