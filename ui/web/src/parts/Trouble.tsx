import { CircleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Failure } from "../protocol";
import { t } from "../text";

/** Plain text in which `commands` are set as code. */
export function withCode(text: string) {
  return text.split(/`([^`]+)`/).map((piece, n) => (n % 2 ? <code key={n}>{piece}</code> : piece));
}

export function Hint({ text }: { text: string }) {
  return <p className="hint">{withCode(text)}</p>;
}

/** What went wrong and what to try. The children are buttons. */
export function Trouble({ failure, children }: { failure: Failure; children?: ReactNode }) {
  const gist = t.model.failures[failure.code];
  return (
    <div className="trouble" role="alert">
      <CircleAlert />
      <div>
        <p>{gist ?? withCode(failure.message)}</p>
        {gist ? (
          <div lang="en">
            <Hint text={`${failure.message} ${failure.hint}`} />
          </div>
        ) : (
          failure.hint && <Hint text={failure.hint} />
        )}
        {children && <div className="buttons">{children}</div>}
      </div>
    </div>
  );
}
