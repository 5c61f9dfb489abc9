import {
  ArrowLeft,
  ClipboardPaste,
  Feather,
  File,
  FileStack,
  type LucideIcon,
  Sparkles,
  Sprout,
} from "lucide-react";
import { Suspense, useState } from "react";
import { api } from "../../api";
import { Cover } from "../../library/Cover";
import { Loading, Masthead } from "../../parts/Screens";
import { Trouble } from "../../parts/Trouble";
import type { NewWorld, WorldCard } from "../../protocol";
import { href } from "../../route";
import { t } from "../../text";
import { useLoaded } from "../../useLoaded";
import { createWorld, loadDrafts } from "../api";
import { Paste } from "../Paste";
import { s } from "../words";
import { Naming } from "./Naming";
import { SHELVES } from "./shelves";
import "./home.css";

const FEW = 12;

async function load() {
  const [worlds, drafts] = await Promise.all([api.worlds(), loadDrafts()]);
  return { worlds: worlds.filter((world) => !world.play_only), drafts, now: Date.now() / 1000 };
}

async function create(world: NewWorld) {
  location.assign(href.studio((await createWorld(world)).world));
}

export default function Home() {
  const { value, failure, reload } = useLoaded(load);
  const [start, setStart] = useState<NewWorld["start"]>();
  const close = () => setStart(undefined);

  return (
    <div className="page">
      <title>{`${s.title} · ${t.name}`}</title>
      <Masthead>
        <a className="button quiet" href={href.library}>
          <ArrowLeft />
          {t.library.title}
        </a>
      </Masthead>
      <main className="studio-home">
        <header>
          <h1>{s.title}</h1>
          <p>{s.home.introduction}</p>
        </header>
        <ul className="studio-ways" aria-label={s.home.new}>
          <Way icon={Sprout} {...s.home.ways.template} to={() => setStart("template")} />
          <Way icon={Sparkles} {...s.home.ways.build} to={href.build()} />
          <Way icon={FileStack} {...s.home.ways.notes} to={href.notes()} />
          <Way icon={File} {...s.home.ways.blank} to={() => setStart("blank")} />
          <Way icon={ClipboardPaste} {...s.home.ways.text} to={() => setStart("text")} />
          <Way icon={Feather} {...s.home.ways.book} to={href.book()} />
        </ul>
        {failure && (
          <Trouble failure={failure}>
            <button onClick={reload}>{t.tryAgain}</button>
          </Trouble>
        )}
        {!value && !failure && <Loading />}
        {value && (
          <Worlds
            title={s.home.drafts}
            rows={value.drafts.flatMap(({ world: id, changed_at, unsaved }) => {
              const world = value.worlds.find((each) => each.id === id);
              const ago = t.ago(value.now - changed_at);
              return world
                ? { world, detail: unsaved ? `${s.standing.unsaved} · ${ago}` : ago }
                : [];
            })}
          />
        )}
        <Suspense>
          {SHELVES.map((Shelf, n) => (
            <Shelf key={n} />
          ))}
        </Suspense>
        {value && (
          <Worlds
            title={s.home.worlds}
            rows={value.worlds
              .filter(({ id }) => !value.drafts.some(({ world }) => world === id))
              .map((world) => ({
                world,
                detail: world.problems.length
                  ? t.library.broken(world.problems.length)
                  : world.author && t.library.by(world.author),
              }))}
          />
        )}
      </main>
      {start === "text" ? (
        <Paste onTake={(text) => create({ start, text })} onClose={close} />
      ) : (
        start && (
          <Naming
            title={s.home.ways[start].title}
            onName={(name) => create({ start, name })}
            onClose={close}
          />
        )
      )}
    </div>
  );
}

function Way(props: { icon: LucideIcon; title: string; text: string; to: string | (() => void) }) {
  const { icon: Icon, title, text, to } = props;
  const face = (
    <>
      <Icon />
      <b>{title}</b>
      <span className="hint">{text}</span>
    </>
  );
  return (
    <li>
      {typeof to === "string" ? (
        <a className="button" href={to}>
          {face}
        </a>
      ) : (
        <button onClick={to}>{face}</button>
      )}
    </li>
  );
}

function Worlds({ title, rows }: { title: string; rows: { world: WorldCard; detail: string }[] }) {
  const [shown, setShown] = useState(FEW);
  if (!rows.length) return null;
  return (
    <section>
      <h2 className="eyebrow">{title}</h2>
      <ul className="studio-worlds">
        {rows.slice(0, shown).map(({ world, detail }) => (
          <li key={world.id}>
            <a href={href.studio(world.id)}>
              <Cover id={world.id} world={world} />
              <div>
                <h3 dir="auto">{world.name}</h3>
                <p className="hint">{detail}</p>
              </div>
            </a>
          </li>
        ))}
      </ul>
      {rows.length > shown && (
        <div className="buttons">
          <button onClick={() => setShown(shown * 4)}>{s.diff.more(rows.length - shown)}</button>
        </div>
      )}
    </section>
  );
}
