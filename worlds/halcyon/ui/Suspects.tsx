import { useState } from "react";
import { useCase } from "./case";
import { Deed, Glyph } from "./parts";

export function Suspects() {
  const { suspects, alibis, witness } = useCase();
  const [picked, setPicked] = useState(witness || Object.keys(suspects)[0]);
  return (
    <>
      <div className="line-up" role="group" aria-label="Passengers">
        {Object.entries(suspects).map(([id, { portrait, broken }]) => (
          <button key={id} aria-pressed={id === picked} onClick={() => setPicked(id)}>
            <img src={portrait} alt="" />
            <b>{id}</b> <small>{broken ? "Broken" : alibis[id] ? "Heard" : "Unheard"}</small>
          </button>
        ))}
      </div>
      <Dossier id={picked} />
    </>
  );
}

function Dossier({ id }: { id: string }) {
  const { suspects, alibis, evidence, witness, offer, act, actWith, turnToStory } = useCase();
  const { name, role, about, portrait, quote, lie, broken } = suspects[id];
  const inquiring = Boolean(offer("question"));

  return (
    <>
      <article className="dossier">
        <img src={portrait} alt="" />
        <div>
          <p className="label">{role}</p>
          <h2>{name}</h2>
          <p>{about}</p>
        </div>
        {alibis[id] && (
          <div className="alibi">
            <h3 className="label">Alibi {broken && <span className="stamp">Broken</span>}</h3>
            {lie && <del>{lie}</del>}
            <p>{alibis[id]}</p>
            <blockquote>“{quote}”</blockquote>
          </div>
        )}
      </article>
      {inquiring && (
        <Deed
          className={alibis[id] ? "plain" : "main"}
          onDo={() => (witness === id ? turnToStory() : act("question", id).then(turnToStory))}
        >
          {alibis[id] ? `Talk to ${name}` : "Take a statement, 10 min"}
        </Deed>
      )}
      {inquiring && alibis[id] && (
        <div role="group" aria-labelledby="confront">
          <h3 id="confront" className="label">
            Confront with a clue, 10 min
          </h3>
          <div className="row">
            {evidence.map((clue) => (
              <Deed
                key={clue.name}
                className="chip"
                title={clue.description}
                onDo={() => actWith(clue.name, "show", id).then(turnToStory)}
              >
                <Glyph clue={clue} /> {clue.name}
              </Deed>
            ))}
          </div>
        </div>
      )}
    </>
  );
}
