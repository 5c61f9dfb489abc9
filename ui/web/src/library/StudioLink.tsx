import { PencilRuler } from "lucide-react";
import { href } from "../route";
import { t } from "../text";

export function StudioLink() {
  return (
    <a className="button quiet model-name" href={href.studio()} aria-label={t.library.studio}>
      <PencilRuler />
      <span>{t.library.studio}</span>
    </a>
  );
}
