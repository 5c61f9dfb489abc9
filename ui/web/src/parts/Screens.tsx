import type { ReactNode } from "react";
import { AccountButton } from "../account/AccountButton";
import type { Failure } from "../protocol";
import { SettingsButton } from "../settings/opening";
import { t } from "../text";
import { Hint } from "./Trouble";
import "./screens.css";

export function Mark() {
  return (
    <svg className="mark" viewBox="3 3 26 26" aria-hidden>
      <path d="M11 6v20M16 6v20M21 6v20" strokeWidth="1.2" opacity="0.5" />
      <path d="M5 18c4-9 7-6 11-2s7 7 11-2" strokeWidth="2.2" pathLength="1" />
    </svg>
  );
}

export function Masthead({ children }: { children?: ReactNode }) {
  return (
    <header className="masthead">
      <span className="wordmark">
        <Mark />
        {t.name}
      </span>
      {children}
      <SettingsButton />
      <AccountButton />
    </header>
  );
}

export function Loading({ text = t.loading }: { text?: string }) {
  return (
    <div className="interlude loading" role="status">
      <Mark />
      <p className="hint">{text}</p>
    </div>
  );
}

/** A failure that leaves nothing else to show. The children are the ways out. */
export function Stuck({ failure, children }: { failure: Failure; children: ReactNode }) {
  return (
    <div className="interlude" role="alert">
      <Mark />
      <h1>{failure.message}</h1>
      <Hint text={failure.hint} />
      <div className="buttons">{children}</div>
    </div>
  );
}
