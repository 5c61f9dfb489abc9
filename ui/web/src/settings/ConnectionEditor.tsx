import { ArrowLeft, Trash2 } from "lucide-react";
import { type SyntheticEvent, useEffect, useRef, useState } from "react";
import { settingsApi } from "../model/api";
import { change } from "../model/saved";
import { ServerFields, choiceOf, serverAt, serverOf } from "../model/ServerFields";
import { IconButton } from "../parts/IconButton";
import { Trouble } from "../parts/Trouble";
import type { ConnectionCard, ModelChoice, SavedSettings } from "../protocol";
import { t } from "../text";
import { useTask } from "../useTask";
import { Dial, SamplingDials } from "./Dials";
import { TestButton, TrialOutcome, useTrial } from "./Trial";

const PAINTERS = ["openai", "gemini", "custom"];

interface Props {
  settings: SavedSettings;
  /** With none, the connection is new. */
  card?: ConnectionCard;
  /** The new connection is an image model. */
  images?: boolean;
  onDone: () => void;
}

export function ConnectionEditor({
  settings,
  card,
  images = card?.connection.images,
  onDone,
}: Props) {
  const { connections, override } = settings;
  const presets = settings.presets.filter(
    ({ id }) => !images || PAINTERS.includes(id) || id === card?.connection.preset,
  );
  // The command line's model is in no file: saving it makes a new connection, which narrates.
  const [unsaved] = useState(Boolean(card) && card === override);
  const replaces = card && !unsaved ? card.name : null;
  const [name, setName] = useState(card && card.name !== card.connection.model ? card.name : "");
  const [server, setServer] = useState(card ? serverOf(card) : serverAt(presets[0]));
  const [tuning, setTuning] = useState<ModelChoice>(card?.connection ?? { images });
  const [removing, setRemoving] = useState(false);
  const choice = { ...tuning, ...choiceOf(server) };
  const trial = useTrial(choice);
  const task = useTask();
  const heading = useRef<HTMLHeadingElement>(null);
  const form = useRef<HTMLFormElement>(null);
  const tune = (changes: ModelChoice) => setTuning({ ...tuning, ...changes });

  useEffect(() => heading.current?.focus(), []);
  // An outcome pushes the buttons down, and on a phone out of sight.
  useEffect(() => {
    if (trial.seconds || task.failure) form.current?.scrollIntoView({ block: "end" });
  }, [trial.seconds, task.failure]);

  async function store() {
    const saved = await settingsApi.save({ name, replaces, choice });
    const role = unsaved ? "narrator" : images && !card ? "illustrator" : null;
    return role ? settingsApi.assign(role, saved.connections.at(-1)!.name) : saved;
  }

  function save(event: SyntheticEvent) {
    event.preventDefault();
    task.run(() => change(store).then(onDone));
  }

  return (
    <form
      ref={form}
      className="fields connection"
      onSubmit={save}
      // The browser cannot point at a field that is folded away.
      onInvalid={({ target }) => (target as Element).closest("details")?.setAttribute("open", "")}
    >
      <header>
        <IconButton icon={ArrowLeft} label={t.model.back} onClick={onDone} />
        <h3 ref={heading} tabIndex={-1}>
          {card?.name ?? (images ? t.model.newImages : t.model.newConnection)}
        </h3>
      </header>
      <ServerFields
        presets={presets}
        known={connections}
        orHere={!images}
        server={server}
        onChange={setServer}
      />
      <div className="pair">
        <label>
          {t.model.label}
          <input
            autoComplete="off"
            maxLength={100}
            placeholder={server.model}
            value={name}
            onChange={({ target }) => setName(target.value)}
          />
        </label>
        {!images && (
          <label>
            {t.model.context}
            <input
              type="number"
              min={256}
              placeholder={t.model.automatic}
              defaultValue={tuning.context ?? ""}
              onChange={({ target }) => tune({ context: target.valueAsNumber || null })}
            />
          </label>
        )}
      </div>
      {!images && (
        <details>
          <summary>{t.model.advanced}</summary>
          <p className="hint">{t.model.advancedHint}</p>
          <SamplingDials values={tuning} unset={t.settings.unset} onChange={tune} />
          {(["first_token_timeout", "stall_timeout"] as const).map((key) => (
            <Dial
              key={key}
              {...t.model.timeouts[key]}
              range={{ min: 1, step: 1 }}
              value={tuning[key] ?? null}
              unset={t.model.automatic}
              onChange={(value) => tune({ [key]: value })}
            />
          ))}
        </details>
      )}
      <TrialOutcome trial={trial} />
      {task.failure && <Trouble failure={task.failure} />}
      {removing && replaces ? (
        <div className="form-end" key="removing" role="alert">
          <p>{t.model.reallyRemove(replaces)}</p>
          <button type="button" autoFocus onClick={() => setRemoving(false)}>
            {t.cancel}
          </button>
          <button
            type="button"
            className="primary"
            onClick={() => task.run(() => change(() => settingsApi.remove(replaces)).then(onDone))}
          >
            {t.model.remove}
          </button>
        </div>
      ) : (
        <div className="form-end">
          {replaces ? (
            <button type="button" className="quiet" onClick={() => setRemoving(true)}>
              <Trash2 />
              {t.model.remove}
            </button>
          ) : (
            <p className="hint">{server.preset && t.model.keyPrivacy}</p>
          )}
          <TestButton trial={trial} />
          <button className="primary" aria-busy={task.busy}>
            {t.model.save}
          </button>
        </div>
      )}
    </form>
  );
}
