import type { LucideIcon } from "lucide-react";
import { Loading } from "../parts/Screens";
import { Trouble } from "../parts/Trouble";
import type { Failure } from "../protocol";
import { t } from "../text";

/** Stands in for what has not come. */
export function Awaited({ failure, reload }: { failure?: Failure; reload: () => void }) {
  if (!failure) return <Loading />;
  return (
    <Trouble failure={failure}>
      <button onClick={reload}>{t.tryAgain}</button>
    </Trouble>
  );
}

export function Empty({ icon: Icon, text }: { icon: LucideIcon; text: string }) {
  return (
    <div className="nothing-yet">
      <Icon />
      <p className="hint">{text}</p>
    </div>
  );
}

/** A ref that takes the focus once its dialog has opened, which `autoFocus` is too early for. */
export function takeFocus(element: HTMLElement | null) {
  element?.setAttribute("autofocus", "");
  element?.focus({ preventScroll: true });
}
