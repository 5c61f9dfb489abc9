import { useState } from "react";
import { useCase } from "./case";
import { Deed, Glyph } from "./parts";

export function Evidence() {
  const { evidence, offer, actWith, turnToStory } = useCase();
  const [chosen, setChosen] = useState<string[]>([]);
  // Undo can take a chosen clue away again.
  const pair = chosen.filter((name) => evidence.some((clue) => clue.name === name));

  const toggle = (name: string) =>
    setChosen(
      pair.includes(name) ? pair.filter((other) => other !== name) : [...pair, name].slice(-2),
    );

  async function compare() {
    await actWith(pair[0], "compare", pair[1]);
    setChosen([]);
    turnToStory();
  }

  return (
    <>
      <h2>Evidence</h2>
      <p className="aside">
        {evidence.length > 1
          ? "Two clues may add up to a third. A pair that does not costs five minutes."
          : "So far you have only your own paperwork. Search the ship."}
      </p>
      <ul className="clues">
        {evidence.toReversed().map((clue) => (
          <li key={clue.name}>
            <button
              data-deduced={clue.from === "Deduced"}
              aria-pressed={pair.includes(clue.name)}
              onClick={() => toggle(clue.name)}
            >
              <b>
                <Glyph clue={clue} /> {clue.name}
              </b>{" "}
              <span>{clue.description}</span> <span className="label">{clue.from}</span>
            </button>
          </li>
        ))}
      </ul>
      {offer("question") && (
        <footer>
          <p aria-live="polite">
            {pair.length ? [...pair, "…"].slice(0, 2).join(" + ") : "Choose two clues"}
          </p>
          <Deed className="main" off={pair.length < 2} onDo={compare}>
            Compare
          </Deed>
        </footer>
      )}
    </>
  );
}
