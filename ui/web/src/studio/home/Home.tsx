import { Masthead } from "../../parts/Screens";
import { href } from "../../route";
import { useTask } from "../../useTask";
import { createWorld } from "../api";
import { s } from "../words";
import { SHELVES } from "./shelves";

export default function Home() {
  const { run } = useTask();
  const begin = async () =>
    location.assign(href.studio((await createWorld({ name: s.untitled })).world));
  return (
    <div className="page">
      <title>{s.title}</title>
      <Masthead />
      <main className="studio-home">
        <h1>{s.title}</h1>
        <div className="buttons">
          <button onClick={() => run(begin)}>{s.home.template}</button>
          <a className="button" href={href.build()}>
            {s.home.build}
          </a>
          <a className="button" href={href.notes()}>
            {s.home.notes}
          </a>
        </div>
        {SHELVES.map((Shelf, n) => (
          <Shelf key={n} />
        ))}
      </main>
    </div>
  );
}
