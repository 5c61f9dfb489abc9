import { createContext, use } from "react";
import type { Session } from "../play/session";
import type { AnnotateCommand, Citation, EntityView, FactView } from "../protocol";

export type Change = AnnotateCommand["change"];

/** What every part of the open journal works with. */
export interface Desk {
  session: Session;
  language: string | undefined;
  /** Those of the layer that is showing. */
  entities: EntityView[];
  facts: Map<string, FactView>;
  /** The key of the one form that is open. */
  editing: string | null;
  edit: (key: string | null) => void;
  /** For a change that has no form to show its failure in. */
  change: (change: Change) => void;
  /** Closes the journal, and shows that step in the transcript. */
  read: (source: Citation) => void;
}

export const DeskContext = createContext<Desk | null>(null);
export const useDesk = () => use(DeskContext)!;
