import { ArrowLeft, ArrowRight, Gamepad2, RotateCcw } from "lucide-react";
import { useCallback } from "react";
import { Loading } from "../../parts/Screens";
import { Trouble } from "../../parts/Trouble";
import type { BookView } from "../../protocol";
import { href } from "../../route";
import { useLoaded } from "../../useLoaded";
import { useTask } from "../../useTask";
import { Sheet } from "./Sheet";
import { type Desk, addressOf } from "./useBook";
import { d } from "./words";

/** A published chapter, of this branch or another. */
export function Reading({ desk, chapter }: { desk: Desk; chapter: string }) {
  const { api, book, contents, edits, change } = desk;
  const loaded = useLoaded(useCallback(() => api.chapter(chapter), [api, chapter]));
  const { busy, failure, run } = useTask();
  const draft = loaded.value;
  if (!draft) {
    return (
      <div className="desk-sheet">
        {loaded.failure ? <Trouble failure={loaded.failure} /> : <Loading />}
      </div>
    );
  }
  const { number, parent } = draft;
  const isOurs = contents.chapters[number - 1]?.id === chapter;
  const next = (isOurs ? contents.chapters : contents.elsewhere).find(
    (each) => each.parent === chapter,
  );

  function replaceDraft(edit: () => Promise<BookView>) {
    if (book.draft.contract && !confirm(d.replacesDraft(book.draft.number))) return;
    run(() => change(edit()).then(() => location.assign(addressOf(book.id))));
  }
  const play = async () => location.assign(href.world((await api.world(number)).id));

  return (
    <Sheet
      desk={desk}
      draft={draft}
      chapter={chapter}
      above={
        !isOurs && (
          <p className="desk-notice">
            {d.otherBranch}
            <button aria-busy={busy} onClick={() => replaceDraft(() => edits.goTo(chapter))}>
              {d.goBack}
            </button>
          </p>
        )
      }
      below={
        <footer>
          <div className="desk-turn">
            {parent && (
              <a className="button quiet" href={addressOf(book.id, "write", parent)}>
                <ArrowLeft /> {d.chapter(number - 1)}
              </a>
            )}
            {(next || isOurs) && (
              <a className="button" href={addressOf(book.id, "write", next?.id)}>
                {next ? d.chapter(next.number) : d.toDesk} <ArrowRight />
              </a>
            )}
          </div>
          {failure && <Trouble failure={failure} />}
          {isOurs && (
            <div className="buttons">
              <button className="quiet" aria-busy={busy} onClick={() => run(play)}>
                <Gamepad2 /> {d.play}
              </button>
              <button className="quiet" onClick={() => replaceDraft(() => edits.rewrite(number))}>
                <RotateCcw /> {d.rewrite}
              </button>
            </div>
          )}
        </footer>
      }
    />
  );
}
