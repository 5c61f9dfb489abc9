import { Feather, Pencil, Sprout } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Dialog } from "../../parts/Dialog";
import { IconButton } from "../../parts/IconButton";
import { Loading, Stuck } from "../../parts/Screens";
import { Trouble } from "../../parts/Trouble";
import { href } from "../../route";
import { t } from "../../text";
import { useTask } from "../../useTask";
import { StudioPage } from "../StudioPage";
import { createNotes } from "./api";
import { Kinds } from "./Kinds";
import { MakeWorld } from "./MakeWorld";
import { Reading } from "./Reading";
import { Review } from "./Review";
import { Sources } from "./Sources";
import { addressOf, PARTS, useNotes, usePlace } from "./useNotes";
import { Wiki } from "./Wiki";
import { n } from "./words";
import "./notes.css";

export default function Notes({ id }: { id: string }) {
  return id ? <Opened id={id} /> : <New />;
}

function Page({ title, children }: { title: string; children: ReactNode }) {
  return (
    <StudioPage>
      <title>{`${title} · ${t.name}`}</title>

      <main className="notes-desk">{children}</main>
    </StudioPage>
  );
}

function New() {
  const begin = async (title: string) =>
    location.replace(href.notes((await createNotes(title)).id));
  return (
    <Page title={n.title}>
      <div className="notes-new">
        <h1>{n.title}</h1>
        <ol>
          {n.steps.map((step) => (
            <li key={step}>{step}</li>
          ))}
        </ol>
        <Titling title="" action={n.begin} onTitle={begin} />
      </div>
    </Page>
  );
}

function Titling(props: { title: string; action: string; onTitle: (to: string) => Promise<void> }) {
  const [title, setTitle] = useState(props.title);
  const { busy, failure, run } = useTask();
  return (
    <form
      className="fields"
      onSubmit={(event) => {
        event.preventDefault();
        run(() => props.onTitle(title.trim() || n.untitled));
      }}
    >
      <label>
        {n.titleField}
        <input
          value={title}
          maxLength={80}
          placeholder={n.untitled}
          onChange={(event) => setTitle(event.target.value)}
        />
      </label>
      {failure && <Trouble failure={failure} />}
      <div>
        <button className="primary" aria-busy={busy}>
          {props.action}
        </button>
      </div>
    </form>
  );
}

function Opened({ id }: { id: string }) {
  const { desk, failure, reload } = useNotes(id);
  const { part, page } = usePlace();
  const [dialog, setDialog] = useState<"title" | "world">();
  const close = () => setDialog(undefined);
  const again = <button onClick={reload}>{t.tryAgain}</button>;
  if (!desk) {
    return (
      <Page title={n.title}>
        {failure ? <Stuck failure={failure}>{again}</Stuck> : <Loading />}
      </Page>
    );
  }
  const { notes } = desk;

  return (
    <Page title={notes.title}>
      <header>
        <h1 dir="auto">{notes.title}</h1>
        <IconButton icon={Pencil} label={n.rename} onClick={() => setDialog("title")} />
        <div className="buttons">
          <button disabled={!notes.confirmed} onClick={() => setDialog("world")}>
            <Sprout />
            {n.world.make}
          </button>
          <button
            disabled={!notes.confirmed}
            onClick={() => location.assign(href.bookFrom("notes", id))}
          >
            <Feather />
            {t.library.makeBook}
          </button>
        </div>
      </header>
      <nav aria-label={n.title}>
        {PARTS.map((each) => (
          <a
            key={each}
            href={addressOf(id, each)}
            aria-current={each === part ? "page" : undefined}
          >
            {n.parts[each]}
            {each === "review" && notes.pending > 0 && <small>{notes.pending}</small>}
          </a>
        ))}
      </nav>
      {failure && <Trouble failure={failure}>{again}</Trouble>}
      {part === "sources" && (
        <div className="notes-sources">
          <Sources desk={desk} />
          {notes.sources.length > 0 && (
            <div>
              <Reading desk={desk} />
              <Kinds desk={desk} />
            </div>
          )}
        </div>
      )}
      {part === "review" && <Review desk={desk} />}
      {part === "wiki" && <Wiki desk={desk} page={page} />}
      {dialog === "world" && <MakeWorld desk={desk} onClose={close} />}
      {dialog === "title" && (
        <Dialog label={n.rename} onClose={close}>
          <div className="notes-dialog">
            <h2>{n.rename}</h2>
            <Titling
              title={notes.title}
              action={n.save}
              onTitle={(title) => desk.api.change({ title }).then(desk.show).then(close)}
            />
          </div>
        </Dialog>
      )}
    </Page>
  );
}
