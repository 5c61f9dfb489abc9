import { Trash2 } from "lucide-react";
import { useRef, useState } from "react";
import { Dialog } from "../../parts/Dialog";
import { IconButton } from "../../parts/IconButton";
import { Trouble } from "../../parts/Trouble";
import type { BookCard } from "../../protocol";
import { href } from "../../route";
import { t } from "../../text";
import { useLoaded } from "../../useLoaded";
import { useTask } from "../../useTask";
import { bookApi, listBooks } from "./api";
import { d } from "./words";
import "../builder/build.css";

const nameOf = (book: BookCard) => book.title || d.untitled;

export default function PastBooks() {
  const { value, failure, reload } = useLoaded(listBooks);
  const [left, setLeft] = useState<BookCard[]>();
  const [doomed, setDoomed] = useState<BookCard>();
  const erasing = useTask();
  const heading = useRef<HTMLHeadingElement>(null);
  const books = left ?? value ?? [];
  if (!books.length && !failure) return null;

  async function erase({ id }: BookCard) {
    setLeft(await bookApi(id).erase());
    setDoomed(undefined);
    requestAnimationFrame(() => heading.current?.focus());
  }

  return (
    <section className="past-builds">
      <h2 className="eyebrow" ref={heading} tabIndex={-1}>
        {d.books}
      </h2>
      {failure && (
        <Trouble failure={failure}>
          <button onClick={reload}>{t.tryAgain}</button>
        </Trouble>
      )}
      <ul className="past-builds-list">
        {books.map((book) => (
          <li key={book.id}>
            <a href={href.book(book.id)}>
              <h3 dir="auto">{nameOf(book)}</h3>
              <p className="hint">
                {[d.chapters(book.chapters), book.complete && d.complete, book.premise]
                  .filter(Boolean)
                  .join(" · ")}
              </p>
            </a>
            <IconButton
              icon={Trash2}
              label={d.delete(nameOf(book))}
              onClick={() => setDoomed(book)}
            />
          </li>
        ))}
      </ul>
      {doomed && (
        <Dialog label={d.delete(nameOf(doomed))} onClose={() => setDoomed(undefined)}>
          <h2>{d.delete(nameOf(doomed))}</h2>
          <p>{d.deleteWarning}</p>
          {erasing.failure && <Trouble failure={erasing.failure} />}
          <div className="buttons">
            <button
              className="primary"
              aria-busy={erasing.busy}
              onClick={() => erasing.run(() => erase(doomed))}
            >
              {t.library.delete}
            </button>
            <button onClick={(event) => event.currentTarget.closest("dialog")!.close()}>
              {t.cancel}
            </button>
          </div>
        </Dialog>
      )}
    </section>
  );
}
