import { api, failureOf } from "../api";
import type { Failure, Imported, WorldCard } from "../protocol";
import { Store } from "../store";
import { t } from "../text";
import { refresh } from "./shelves";

/** A file on its way in. It has a result or a failure once it is through. */
export interface Arrival {
  file: File;
  into?: WorldCard;
  /** How much has been sent, from 0 to 1, or null while it waits its turn. */
  sent: number | null;
  result?: Imported;
  failure?: Failure;
}

/** Those whose report the player has not closed. */
export const arrivals = new Store<Arrival[]>([]);

let queue = Promise.resolve();

export function isThrough({ result, failure }: Arrival): boolean {
  return Boolean(result ?? failure);
}

export function bringIn(files: File[], into?: WorldCard) {
  // A chat looks for its character's card, so it goes after any card that came with it.
  const isChat = (file: File) => Number(/\.jsonl$/i.test(file.name));
  for (const file of files.toSorted((a, b) => isChat(a) - isChat(b))) {
    arrivals.set([...arrivals.get(), { file, into, sent: null }]);
    queue = queue.then(() => send(file, into));
  }
}

async function send(file: File, into?: WorldCard): Promise<void> {
  const note = (news: Partial<Arrival>) =>
    arrivals.set(arrivals.get().map((one) => (one.file === file ? { ...one, ...news } : one)));
  try {
    // A dropped folder passes for a file until it is read.
    await file.slice(0, 1).arrayBuffer();
  } catch {
    return note({ failure: { code: "unreadable", ...t.imports.unreadable } });
  }
  note({ sent: 0, into });
  try {
    note({ result: await api.import(file, into?.id, (sent) => note({ sent })) });
    refresh();
  } catch (error) {
    const failure = failureOf(error);
    // Most of the library is some world's card, so a whole world may well land on one.
    if (into && failure.code === "not-an-addition") await send(file);
    else note({ failure });
  }
}
