import { Coins, Sparkles } from "lucide-react";
import { type FormEvent, useCallback, useState } from "react";
import { OwnerOnly } from "../../account/OwnerOnly";
import { Loading } from "../../parts/Screens";
import { Trouble } from "../../parts/Trouble";
import type { BuilderOffer } from "../../protocol";
import { href } from "../../route";
import { changeModel, shownSettings } from "../../settings/opening";
import { useStore } from "../../store";
import { t } from "../../text";
import { useLoaded } from "../../useLoaded";
import { useTask } from "../../useTask";
import { buildApi } from "./api";
import { CapFields, type Typed, capOf, typedOf } from "./CapFields";
import { b, spending } from "./words";

const SIZES = [8, 30, 100];

export function Ordering() {
  // The settings may have changed who builds.
  const { value, failure, reload } = useLoaded(buildApi.offer, Number(!useStore(shownSettings)));
  return (
    <>
      <title>{`${b.title} · ${t.name}`}</title>
      <header>
        <h1>{b.title}</h1>
        <p>{b.introduction}</p>
      </header>
      {value ? (
        <Order offer={value} />
      ) : failure ? (
        <Trouble failure={failure}>
          <button onClick={reload}>{t.tryAgain}</button>
        </Trouble>
      ) : (
        <Loading />
      )}
    </>
  );
}

function Order({ offer }: { offer: BuilderOffer }) {
  const [premise, setPremise] = useState("");
  const [size, setSize] = useState(String(offer.small ? SIZES[0] : offer.usual));
  const [changed, setChanged] = useState<Partial<Typed>>({});
  const { busy, failure, run } = useTask();

  const concepts = Number(size);
  const { prompt, reply } = capOf({ ...typedOf(), ...changed }).prices ?? {};
  const isSound = Number.isInteger(concepts) && concepts >= offer.fewest && concepts <= offer.most;
  const { value: estimate } = useLoaded(
    useCallback(async () => {
      const prices = prompt === undefined || reply === undefined ? null : { prompt, reply };
      return isSound ? buildApi.estimate({ concepts, prices, small: offer.small }) : null;
    }, [isSound, concepts, prompt, reply, offer.small]),
  );
  // Where calls cost money, there is a cap unless it is taken away.
  const tokens = offer.paid && estimate ? String(Math.ceil(estimate.tokens / 500) * 1000) : "";
  const typed = { ...typedOf(), tokens, ...changed };

  function begin(event: FormEvent) {
    event.preventDefault();
    run(async () => {
      const { id } = await buildApi.create({ order: { premise, concepts }, cap: capOf(typed) });
      location.assign(href.build(id));
    });
  }

  return (
    <form className="fields build-order" onSubmit={begin}>
      <label>
        {b.premise}
        <textarea
          rows={3}
          required
          maxLength={offer.longest_premise}
          placeholder={b.example}
          value={premise}
          onChange={({ target }) => setPremise(target.value)}
        />
      </label>
      <div className="build-size">
        <label>
          {b.concepts}
          <input
            type="number"
            required
            min={offer.fewest}
            max={offer.most}
            value={size}
            onChange={({ target }) => setSize(target.value)}
          />
        </label>
        {SIZES.map((each, n) => (
          <button
            key={each}
            type="button"
            aria-pressed={each === concepts}
            onClick={() => setSize(String(each))}
          >
            {b.sizes[n]}
          </button>
        ))}
        <p className="hint">{b.conceptsHelp}</p>
      </div>
      <Skills offer={offer} premise={premise} onChange={setPremise} />
      {offer.problems.length > 0 && (
        <details className="build-problems" open>
          <summary>{b.problems}</summary>
          <ul lang="en">
            {offer.problems.map((problem, n) => (
              <li key={n}>{problem}</li>
            ))}
          </ul>
        </details>
      )}
      <section className="build-card" aria-label={b.estimate}>
        <div className="build-estimate">
          <div>
            <h2 className="eyebrow">{b.estimate}</h2>
            <p role="status">{estimate ? b.about(spending(estimate)) : "—"}</p>
            <p className="hint">{offer.model ? b.writtenBy(offer.model) : b.noModel}</p>
          </div>
          <OwnerOnly>
            <button type="button" onClick={changeModel}>
              {b.chooseModel}
            </button>
          </OwnerOnly>
        </div>
        {offer.paid && (
          <p className="build-paid">
            <Coins /> {b.paid}
          </p>
        )}
        <details open={offer.paid} onInvalid={(event) => (event.currentTarget.open = true)}>
          <summary>{b.cap.title}</summary>
          <CapFields typed={typed} onChange={(change) => setChanged({ ...changed, ...change })} />
        </details>
      </section>
      {failure && <Trouble failure={failure} />}
      <button className="primary large" aria-busy={busy} disabled={!offer.model || !premise.trim()}>
        <Sparkles /> {b.begin}
      </button>
    </form>
  );
}

/** A pack is called on by `@name` in the premise, so a box writes that there. */
function Skills(props: { offer: BuilderOffer; premise: string; onChange: (text: string) => void }) {
  const { offer, premise, onChange } = props;
  if (!offer.skills.length) return null;
  const pieces = premise.split(/(\s*@[\p{L}\p{N}_-]+)/u);
  return (
    <fieldset className="build-skills">
      <legend>{b.skills}</legend>
      {offer.skills.map(({ name, description }) => {
        const others = pieces.filter((piece) => piece.trim().toLowerCase() !== `@${name}`);
        const isOn = others.length < pieces.length;
        return (
          <label key={name}>
            <input
              type="checkbox"
              checked={isOn}
              onChange={() => onChange(isOn ? others.join("") : `${premise.trimEnd()} @${name}`)}
            />
            {name} <span className="hint">{description}</span>
          </label>
        );
      })}
      <p className="hint">{b.skillsHelp}</p>
    </fieldset>
  );
}
