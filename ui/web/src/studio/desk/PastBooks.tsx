import type { BookCard } from "../../protocol";
import { href } from "../../route";
import { PastWork } from "../PastWork";
import { bookApi, listBooks } from "./api";
import { d } from "./words";

function describe(book: BookCard) {
  const name = book.title || d.untitled;
  const hints = [d.chapters(book.chapters), book.complete && d.complete, book.premise];
  return {
    name,
    href: href.book(book.id),
    hint: hints.filter(Boolean).join(" · "),
    deleting: d.delete(name),
    warning: d.deleteWarning,
  };
}

const erase = (id: string) => bookApi(id).erase();

export default function PastBooks() {
  return <PastWork title={d.books} list={listBooks} erase={erase} describe={describe} />;
}
