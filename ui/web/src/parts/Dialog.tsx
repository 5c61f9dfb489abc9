import { X } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { t } from "../text";
import { IconButton } from "./IconButton";
import "./dialog.css";

interface Props {
  label: string;
  kind?: "sheet" | "drawer";
  onClose: () => void;
  children: ReactNode;
}

/** Open for as long as it is rendered. The browser holds the focus in it, and gives it back. */
export function Dialog({ label, kind = "sheet", onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const close = () => dialog.current?.close();
  useEffect(() => dialog.current?.showModal(), []);

  return (
    <dialog
      ref={dialog}
      className={kind}
      aria-label={label}
      onClose={onClose}
      onMouseDown={(event) => event.target === event.currentTarget && close()}
    >
      <div className="dialog-body" tabIndex={-1}>
        <IconButton icon={X} label={t.close} className="dialog-close" onClick={close} />
        {children}
      </div>
    </dialog>
  );
}
