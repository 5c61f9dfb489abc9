import { useEffect, useRef, useState } from "react";
import { type Action, useCase } from "./case";
import { Decisions, Deed, Glyph } from "./parts";

const STEPS = [
  { action: "accuse", title: "Who", button: "Accuse" },
  { action: "where", title: "Where", button: "Tell the Captain" },
  { action: "proof", title: "Proof", button: "Rest your case" },
];

/** The engine offers one question at a time, so undo and typed answers move this page too. */
export function Accusation() {
  const { charge, offer } = useCase();
  const step = STEPS.find(({ action }) => offer(action));
  return (
    <>
      <h2>The accusation</h2>
      <dl className="charge">
        {STEPS.map(({ title }, n) => (
          <div key={title} data-now={title === step?.title}>
            <dt className="label">{title}</dt>
            <dd>{charge[n] ?? "…"}</dd>
          </div>
        ))}
      </dl>
      {step ? (
        <Question key={step.action} action={offer(step.action)!} button={step.button} />
      ) : (
        <Tally />
      )}
      <Decisions />
    </>
  );
}

function Question({ action, button }: { action: Action; button: string }) {
  const { suspects, evidence, charge, act, turnToStory } = useCase();
  const [answer, setAnswer] = useState("");
  const question = useRef<HTMLFieldSetElement>(null);

  // The last question's button has gone, and the focus with it.
  useEffect(() => {
    if (document.activeElement === document.body) question.current?.focus({ preventScroll: true });
    question.current?.parentElement?.scrollTo(0, 0);
  }, []);

  async function give() {
    if ((await act(action.id, answer)) && charge.length === STEPS.length - 1) turnToStory();
  }

  return (
    <>
      <fieldset ref={question} tabIndex={-1} className="stack">
        <legend>
          {charge.length
            ? action.label
            : "Who did it? You may think again until the proof is given."}
        </legend>
        {action.choices!.map((choice) => {
          const suspect = suspects[choice];
          const clue = evidence.find(({ name }) => name === choice);
          return (
            <label key={choice} className="entry" title={clue?.description}>
              {suspect && <img src={suspect.portrait} alt="" />}
              {clue && <Glyph clue={clue} />}
              <span>
                <b>{suspect?.name ?? choice}</b>
              </span>
              <input type="radio" name="answer" onChange={() => setAnswer(choice)} />
            </label>
          );
        })}
      </fieldset>
      <footer>
        <p>{suspects[answer]?.name ?? (answer || "Choose one")}</p>
        <Deed className="main" off={!answer} onDo={give}>
          {button}
        </Deed>
      </footer>
    </>
  );
}

function Tally() {
  const { suspects, evidence, left } = useCase();
  const all = Object.values(suspects);
  const deduced = evidence.filter((clue) => clue.from === "Deduced").length;
  const figures = {
    "Clues found": evidence.length - deduced,
    "Conclusions drawn": deduced,
    "Alibis broken": `${all.filter(({ broken }) => broken).length} of ${all.length}`,
    "Minutes to spare": left,
  };
  return (
    <dl className="tally">
      {Object.entries(figures).map(([name, figure]) => (
        <div key={name}>
          <dt className="label">{name}</dt>
          <dd>{figure}</dd>
        </div>
      ))}
    </dl>
  );
}
