import { StudioPage } from "../StudioPage";
import { Following } from "./Following";
import { Ordering } from "./Ordering";
import PastBuilds from "./PastBuilds";
import "./build.css";

export default function Build({ id }: { id: string }) {
  return (
    <StudioPage>
      {id ? (
        <main className="build">
          <Following id={id} />
        </main>
      ) : (
        <main className="build narrow">
          <Ordering />
          <PastBuilds />
        </main>
      )}
    </StudioPage>
  );
}
