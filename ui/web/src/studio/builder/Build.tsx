import { ArrowLeft } from "lucide-react";
import { Masthead } from "../../parts/Screens";
import { href } from "../../route";
import { Following } from "./Following";
import { Ordering } from "./Ordering";
import PastBuilds from "./PastBuilds";
import { b } from "./words";
import "./build.css";

export default function Build({ id }: { id: string }) {
  return (
    <div className="page">
      <Masthead>
        <a className="button quiet" href={href.studio()}>
          <ArrowLeft />
          {b.studio}
        </a>
      </Masthead>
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
    </div>
  );
}
