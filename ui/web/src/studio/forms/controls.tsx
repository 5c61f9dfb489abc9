/** Plain controls, which know nothing of the draft. */

import { X } from "lucide-react";
import { type AriaAttributes, type KeyboardEvent, useId, useState } from "react";
import { IconButton } from "../../parts/IconButton";
import { type Held, asText } from "./spot";
import { type Read, UNFINISHED } from "./values";
import { f } from "./words";

export type Named = AriaAttributes & { id?: string };

interface BoxProps extends Named {
  value: Held;
  onChange: (value: Held) => void;
  read?: (typed: string) => Read;
  write?: (value: Held) => string;
  offers?: string[];
  lines?: boolean;
  className?: string;
  placeholder?: string;
}

/** What was typed stays as typed, for as long as it means what the world holds. */
export function Box(props: BoxProps) {
  const { value, onChange, read = (text) => text, write = asText, offers, lines, ...rest } = props;
  const [typed, setTyped] = useState<string | null>(null);
  const list = useId();
  const meant = typed === null ? undefined : read(typed);
  const stands = typed !== null && (meant === UNFINISHED || write(meant) === write(value));
  const shared = {
    ...rest,
    value: stands ? typed : write(value),
    spellCheck: !rest.className,
    "aria-invalid": meant === UNFINISHED || rest["aria-invalid"],
    onChange({ target }: { target: { value: string } }) {
      setTyped(target.value);
      const now = read(target.value);
      if (now !== UNFINISHED) onChange(now);
    },
  };
  if (lines) return <textarea rows={2} {...shared} />;
  return (
    <>
      <input list={offers?.length ? list : undefined} autoComplete="off" {...shared} />
      <Offers id={list} offers={offers} />
    </>
  );
}

const MOST_OFFERED = 500;

function Offers({ id, offers }: { id: string; offers?: string[] }) {
  if (!offers?.length) return null;
  return (
    <datalist id={id}>
      {offers.slice(0, MOST_OFFERED).map((offer) => (
        <option key={offer} value={offer} />
      ))}
    </datalist>
  );
}

interface PickProps extends Named {
  value: string;
  /** Each value with its name. */
  options: [string, string][];
  onChange: (value: string) => void;
  className?: string;
}

export function Pick({ value, options, onChange, ...rest }: PickProps) {
  const known = options.some(([each]) => each === value);
  return (
    <select value={value} onChange={({ target }) => onChange(target.value)} {...rest}>
      {[...options, ...(known ? [] : [[value, value]])].map(([each, name]) => (
        <option key={each} value={each}>
          {name}
        </option>
      ))}
    </select>
  );
}

interface WordsProps extends Named {
  words: string[];
  onChange: (words: string[]) => void;
  offers?: string[];
}

/** Short texts in a row. Enter adds one, and so does leaving the box. */
export function Words({ words, onChange, offers, ...rest }: WordsProps) {
  const [typed, setTyped] = useState("");
  const list = useId();

  function add() {
    // A pattern between slashes may have commas of its own.
    const parts = typed.startsWith("/") ? [typed] : typed.split(/[,，、]/);
    const added = parts.map((part) => part.trim()).filter(Boolean);
    if (added.length) onChange([...words, ...added]);
    setTyped("");
  }

  function press(event: KeyboardEvent) {
    if (event.nativeEvent.isComposing) return;
    if (event.key === "Enter") add();
    else if (event.key === "Backspace" && !typed && words.length) {
      setTyped(words.at(-1)!);
      onChange(words.slice(0, -1));
    } else return;
    event.preventDefault();
  }

  return (
    <div className="form-words">
      {words.map((word, n) => (
        <span key={n}>
          {word}
          <IconButton
            icon={X}
            label={f.remove(word)}
            onClick={() => onChange(words.filter((_, other) => other !== n))}
          />
        </span>
      ))}
      <input
        {...rest}
        value={typed}
        list={offers?.length ? list : undefined}
        autoComplete="off"
        placeholder={f.addWord}
        onChange={({ target }) => setTyped(target.value)}
        onKeyDown={press}
        onBlur={add}
      />
      <Offers id={list} offers={offers} />
    </div>
  );
}

interface NameProps extends Named {
  name: string;
  isTaken: (name: string) => boolean;
  onRename: (name: string) => void;
}

/** A name changes wherever it is used, so that waits until it is typed in full. */
export function NameBox({ name, isTaken, onRename, ...rest }: NameProps) {
  const [typed, setTyped] = useState<string | null>(null);
  const fault = useId();
  const wanted = typed?.trim() || name;
  const taken = wanted !== name && isTaken(wanted);

  function finish() {
    if (taken) return;
    if (wanted !== name) onRename(wanted);
    setTyped(null);
  }

  return (
    <>
      <input
        {...rest}
        aria-invalid={taken}
        aria-describedby={fault}
        className="code"
        value={typed ?? name}
        spellCheck={false}
        autoComplete="off"
        onChange={({ target }) => setTyped(target.value)}
        onBlur={finish}
        onKeyDown={({ key, nativeEvent }) =>
          key === "Enter" && !nativeEvent.isComposing && finish()
        }
      />
      {taken && (
        <div id={fault} className="form-faults" role="alert">
          <p className="hint">{f.taken(name)}</p>
        </div>
      )}
    </>
  );
}
