import { Eye, EyeOff } from "lucide-react";
import { type ComponentProps, type ReactNode, type SyntheticEvent, useId, useState } from "react";
import { IconButton } from "../parts/IconButton";
import { Mark } from "../parts/Screens";
import { Hint, Trouble } from "../parts/Trouble";
import type { Allowance, Failure } from "../protocol";
import { t } from "../text";
import { useTask } from "../useTask";
import { a } from "./words";
import "./account.css";

const LONGEST_NAME = 40;
const SHORTEST_PASSWORD = 8;

/** A page with one thing to do. */
export function Porch(props: { heading: string; lead?: string; children: ReactNode }) {
  return (
    <main className="porch">
      <title>{`${props.heading} · ${t.name}`}</title>
      <header>
        <Mark />
        <h1>{props.heading}</h1>
        {props.lead && <p>{props.lead}</p>}
      </header>
      {props.children}
    </main>
  );
}

interface FormProps {
  action: string;
  danger?: boolean;
  /** Words for failures that mean something else in this form. */
  failures?: Record<string, string>;
  /** It is given the way to read a field. A password manager may fill one and tell nobody. */
  onSubmit: (read: (field: string) => string) => Promise<unknown>;
  onCancel?: () => void;
  children: ReactNode;
}

export function Form({ action, danger, failures, onSubmit, onCancel, children }: FormProps) {
  const { busy, failure, run } = useTask();

  function submit(event: SyntheticEvent<HTMLFormElement>) {
    event.preventDefault();
    const fields = new FormData(event.currentTarget);
    run(async () => void (await onSubmit((name) => (fields.get(name) as string | null) ?? "")));
  }

  return (
    <form className="fields account-form" method="post" onSubmit={submit}>
      {children}
      {failure && <Refusal failure={failure} words={failures} />}
      <div className="buttons">
        <button className={danger ? "primary danger" : "primary"} aria-busy={busy}>
          {action}
        </button>
        {onCancel && (
          <button type="button" className="quiet" onClick={onCancel}>
            {t.cancel}
          </button>
        )}
      </div>
    </form>
  );
}

export function Refusal({ failure, words }: { failure: Failure; words?: Record<string, string> }) {
  const message = words?.[failure.code] ?? a.failures[failure.code] ?? failure.message;
  return <Trouble failure={{ ...failure, message }} />;
}

export function NameField({
  label = a.name,
  ...rest
}: ComponentProps<"input"> & { label?: string }) {
  return (
    <label>
      {label}
      <input
        name="username"
        autoComplete="username"
        autoCapitalize="none"
        autoCorrect="off"
        spellCheck={false}
        maxLength={LONGEST_NAME}
        required
        {...rest}
      />
    </label>
  );
}

/** It can be shown, which on a phone serves better than typing it twice. */
export function PasswordField(props: { label: string; isNew?: boolean; autoFocus?: boolean }) {
  const { label, isNew, autoFocus } = props;
  const [shown, setShown] = useState(false);
  const id = useId();
  const kind = isNew ? "new-password" : "current-password";
  return (
    <div className="password">
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        name={kind}
        type={shown ? "text" : "password"}
        autoComplete={kind}
        autoCapitalize="none"
        autoCorrect="off"
        spellCheck={false}
        minLength={isNew ? SHORTEST_PASSWORD : undefined}
        aria-describedby={isNew ? `${id}rule` : undefined}
        autoFocus={autoFocus}
        required
      />
      <IconButton
        icon={shown ? EyeOff : Eye}
        label={shown ? a.hide : a.show}
        onClick={() => setShown(!shown)}
      />
      {isNew && (
        <div id={`${id}rule`}>
          <Hint text={a.rule(SHORTEST_PASSWORD)} />
        </div>
      )}
    </div>
  );
}

/** This month's tokens against the allowance. */
export function Spending({ allowance: { used, tokens } }: { allowance: Allowance }) {
  if (tokens === null) return <p className="hint">{a.usedFreely(t.number(used))}</p>;
  const isSpent = used >= tokens;
  return (
    <div className={isSpent ? "spending spent" : "spending"}>
      <p className="hint">{a.used(t.number(used), t.number(tokens))}</p>
      <div className="track" aria-hidden>
        <div className="fill" style={{ width: `${isSpent ? 100 : (used / tokens) * 100}%` }} />
      </div>
    </div>
  );
}
