import { Pages } from "../notes/Wiki";
import { type Desk, addressOf } from "./useBook";
import "../notes/notes.css";

export default function Lore({ desk: { api, book }, page }: { desk: Desk; page: string }) {
  const link = (page: string) => addressOf(book.id, "lore", page);
  return <Pages api={api} version={book.last || book.stamp} link={link} page={page} />;
}
