import { useState } from "react";
import { type Clue, useCase } from "./case";

/**
 * A button that asks something of the engine. It ignores a second click while the first is under
 * way, and is never `disabled`, which would throw the keyboard's focus out of the book.
 */
export function Deed({ off = false, onDo, ...rest }) {
  const { busy } = useCase();
  const [doing, setDoing] = useState(false);
  const idle = off || busy || doing;

  async function press() {
    if (idle) return;
    setDoing(true);
    await onDo();
    setDoing(false);
  }

  return <button aria-disabled={idle} onClick={press} {...rest} />;
}

export function Glyph({ clue }: { clue: Clue }) {
  const Icon = Icons[clue.glyph];
  return <Icon />;
}

const IN_THE_BOOK = ["hint", "put_down"];

/** The other actions that need no choice, by the engine's own labels, so none is named here. */
export function Decisions() {
  const { offered, act, turnToStory } = useCase();
  const decisions = offered.filter(({ id, choices }) => !choices && !IN_THE_BOOK.includes(id));
  if (!decisions.length) return null;
  return (
    <div className="row">
      {decisions.map(({ id, label }) => (
        <Deed key={id} className="plain" onDo={() => act(id).then(turnToStory)}>
          {label}
        </Deed>
      ))}
    </div>
  );
}

/** Who will answer what the player types. */
export function Company() {
  const { suspects, witness } = useCase();
  if (!witness) return null;
  return (
    <p className="company">
      <img src={suspects[witness].portrait} alt="" /> With {suspects[witness].name}. Talk is free.
    </p>
  );
}
