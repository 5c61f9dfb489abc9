import { Keyboard } from "lucide-react";
import { Suspense, lazy, useState } from "react";
import { IconButton } from "../parts/IconButton";
import { t } from "../text";
import { useShortcuts } from "./shortcuts";

const KeySheet = lazy(() => import("./KeySheet"));

/** The way to the list of shortcuts. */
export function Keys() {
  const [open, setOpen] = useState(false);
  const help = () => setOpen(true);
  useShortcuts({ help });
  return (
    <>
      <IconButton icon={Keyboard} label={t.play.keys.title} className="quiet keys" onClick={help} />
      <Suspense>{open && <KeySheet onClose={() => setOpen(false)} />}</Suspense>
    </>
  );
}
