import { StudioLink } from "../library/StudioLink";
import { Masthead } from "../parts/Screens";
import { Threads } from "../parts/Threads";
import { t } from "../text";
import { Chooser } from "./Chooser";

export default function Welcome() {
  return (
    <div className="page">
      <title>{t.name}</title>
      <Masthead>
        <StudioLink />
      </Masthead>
      <main className="welcome">
        <Threads seed={t.name} />
        <div>
          <h1>{t.model.welcome}</h1>
          <p className="introduction">{t.model.introduction}</p>
          <Chooser />
        </div>
      </main>
    </div>
  );
}
