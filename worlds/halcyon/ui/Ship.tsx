import { Check, MessageCircleQuestion, Search } from "lucide-react";
import { useCase } from "./case";
import { Deed } from "./parts";

const SPOTS = {
  Bridge: [72, 116],
  Cabin: [92, 66],
  Saloon: [140, 66],
  Galley: [170, 96],
  Hold: [268, 78],
};

export function Ship() {
  const { places, evidence, offer, act, turnToStory } = useCase();
  const open = offer("search")?.choices ?? [];
  const hint = offer("hint");
  return (
    <>
      <h2>The Halcyon</h2>
      <svg className="plan" viewBox="0 0 400 140" aria-hidden>
        <path d="M322 42l40-34h28l-6 56M322 94l40 34h28l-6-56M46 106l8 24h44l8-17" />
        <path d="M6 68C6 36 60 20 136 20c104 0 200 20 258 48-58 28-154 48-258 48C60 116 6 100 6 68z" />
        <path
          className="ribs"
          d="M6 68h388M56 30v76M116 21v94M176 21v94M236 26v84M296 36v64M346 49v38"
        />
        {Object.entries(places).map(([name, { searched }], n) => (
          <g key={name} transform={`translate(${SPOTS[name]})`} data-done={searched}>
            <circle r="13" />
            <text y="5">{n + 1}</text>
          </g>
        ))}
      </svg>
      <ol className="stack">
        {Object.entries(places).map(([name, { about, searched }], n) => {
          const finds = evidence.filter((clue) => clue.from === name).map((clue) => clue.name);
          return (
            <li key={name}>
              <Deed
                className="entry"
                off={!open.includes(name)}
                onDo={() => act("search", name).then(turnToStory)}
              >
                <span className="seal" data-done={searched} aria-hidden>
                  {n + 1}
                </span>
                <span>
                  <b>{name}</b> <small>{searched ? finds.join(", ") : about}</small>
                </span>
                <span className="cost">
                  {searched ? <Check /> : <Search />} {searched ? "Searched" : "Search, 20 min"}
                </span>
              </Deed>
            </li>
          );
        })}
      </ol>
      {hint && (
        <Deed className="plain" onDo={() => act("hint").then(turnToStory)}>
          <MessageCircleQuestion /> {hint.label}
        </Deed>
      )}
    </>
  );
}
