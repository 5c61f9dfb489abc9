import { ArrowLeft } from "lucide-react";
import type { ReactNode } from "react";
import { Masthead } from "../parts/Screens";
import { href } from "../route";
import { t } from "../text";

/** A page that leads back to the studio's home. */
export function StudioPage(props: { className?: string; children: ReactNode }) {
  return (
    <div className={`page ${props.className ?? ""}`}>
      <Masthead>
        <a className="button quiet" href={href.studio()}>
          <ArrowLeft />
          {t.library.studio}
        </a>
      </Masthead>
      {props.children}
    </div>
  );
}
