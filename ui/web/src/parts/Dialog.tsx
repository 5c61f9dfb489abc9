import { X } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { t } from "../text";
import { IconButton } from "./IconButton";
import "./dialog.css";

interface Props {
  label: string;
  kind?: "sheet" | "drawer";
  /** It cannot be closed yet. */
  held?: boolean;
  onClose: () => void;
  children: ReactNode;
}

/** Open for as long as it is rendered. The browser holds the focus in it, and gives it back. */
export function Dialog({ label, kind = "sheet", held, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const close = () => held || dialog.current?.close();
  useEffect(() => dialog.current?.showModal(), []);

  return (
    <dialog
      ref={dialog}
      className={kind}
      aria-label={label}
      // React passes up the closing of a dialog inside this one.
      onClose={({ target }) =>
        target === dialog.current && (held ? dialog.current.showModal() : onClose())
      }
      onMouseDown={(event) => event.target === event.currentTarget && close()}
    >
      <div className="dialog-body" tabIndex={-1}>
        {!held && <IconButton icon={X} label={t.close} className="dialog-close" onClick={close} />}
        {children}
      </div>
    </dialog>
  );
}
