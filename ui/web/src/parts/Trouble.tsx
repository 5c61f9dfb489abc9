import { CircleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Failure } from "../protocol";

/** Plain text in which `commands` are set as code. */
export function Hint({ text }: { text: string }) {
  const pieces = text.split(/`([^`]+)`/);
  return (
    <p className="hint">
      {pieces.map((piece, n) => (n % 2 ? <code key={n}>{piece}</code> : piece))}
    </p>
  );
}

/** What went wrong and what to try. The children are buttons. */
export function Trouble({ failure, children }: { failure: Failure; children?: ReactNode }) {
  return (
    <div className="trouble" role="alert">
      <CircleAlert />
      <div>
        <p>{failure.message}</p>
        {failure.hint && <Hint text={failure.hint} />}
        {children && <div className="buttons">{children}</div>}
      </div>
    </div>
  );
}
