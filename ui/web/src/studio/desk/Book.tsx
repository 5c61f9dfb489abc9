import { Feather } from "lucide-react";
import { Suspense, lazy, useEffect, useRef } from "react";
import { Loading, Stuck } from "../../parts/Screens";
import { Trouble } from "../../parts/Trouble";
import { t } from "../../text";
import { StudioPage } from "../StudioPage";
import { Beginning } from "./Beginning";
import { Reading } from "./Reading";
import { Record } from "./Record";
import { Steering } from "./Steering";
import { Confirming, Story } from "./Story";
import { Threads } from "./Threads";
import { type Desk, PARTS, type Part, addressOf, useBook, usePlace } from "./useBook";
import { d } from "./words";
import { Writing } from "./Writing";
import "./desk.css";

const Lore = lazy(() => import("./Lore"));

export default function Book({ id }: { id: string }) {
  const { part, page } = usePlace();
  useEffect(() => void scrollTo(0, 0), [id, part, page]);
  return (
    <StudioPage className="desk-page">
      {id ? <Opened id={id} part={part} page={page} /> : <Beginning />}
    </StudioPage>
  );
}

function Opened({ id, part, page }: { id: string; part: Part; page: string }) {
  const { desk, failure, reload } = useBook(id);
  const again = <button onClick={reload}>{t.tryAgain}</button>;
  if (!desk) return <main>{failure ? <Stuck failure={failure}>{again}</Stuck> : <Loading />}</main>;
  const { book, contents } = desk;
  const title = book.steering.title || d.untitled;
  const overdue = contents.threads.filter(({ status }) => status === "overdue").length;

  return (
    <main className="desk">
      <title>{`${title} · ${t.name}`}</title>
      <header>
        <h1 dir="auto">{title}</h1>
        <nav aria-label={d.title}>
          {PARTS.map((each) => (
            <a key={each} href={addressOf(id, each)} aria-current={each === part && "page"}>
              {d.parts[each]}
              {each === "threads" && overdue > 0 && (
                <small title={d.threads.overdue}>{overdue}</small>
              )}
            </a>
          ))}
        </nav>
        {failure && <Trouble failure={failure}>{again}</Trouble>}
      </header>
      {part === "write" &&
        (page ? (
          <Reading key={page} desk={desk} chapter={page} />
        ) : book.confirmed ? (
          <Writing desk={desk} />
        ) : (
          <Confirming desk={desk} />
        ))}
      {part === "story" && <Story desk={desk} />}
      {part === "lore" && (
        <div className="desk-sheet">
          <Suspense fallback={<Loading />}>
            <Lore desk={desk} page={page} />
          </Suspense>
        </div>
      )}
      {part === "threads" && <Threads threads={contents.threads} />}
      {part === "steering" && <Steering desk={desk} />}
      {part === "record" && <Record desk={desk} />}
      {book.confirmed && <Contents desk={desk} open={part === "write" ? page : undefined} />}
    </main>
  );
}

function Contents({ desk: { book, contents, progress }, open }: { desk: Desk; open?: string }) {
  const list = useRef<HTMLOListElement>(null);
  const { chapters } = contents;
  const inHand = book.draft.parent === book.last ? d.inHand : d.inRewriting(book.draft.number);
  useEffect(() => {
    const own = list.current!;
    const current = own.querySelector<HTMLElement>("[aria-current=page]");
    own.scrollTop = current ? current.offsetTop - own.clientHeight / 2 : own.scrollHeight;
  }, [open, chapters]);
  return (
    <nav className="desk-contents" aria-label={d.contents}>
      <h2 className="eyebrow">{d.contents}</h2>
      <ol ref={list}>
        {chapters.map(({ id, number, title }) => (
          <li key={id}>
            <a href={addressOf(book.id, "write", id)} aria-current={id === open && "page"}>
              <span>{number}</span> <bdi>{title}</bdi>
            </a>
          </li>
        ))}
      </ol>
      <a href={addressOf(book.id)} aria-current={open === "" && "page"}>
        <Feather />
        {book.complete ? d.complete : progress.running ? d.underWay : inHand}
      </a>
    </nav>
  );
}
