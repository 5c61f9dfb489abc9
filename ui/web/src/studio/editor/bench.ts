import { createContext, use } from "react";
import type { DraftProblem } from "../../protocol";
import { Store, remembered, useStore } from "../../store";
import type { Draft } from "../draft/draft";
import { type At, WORLD_FILE } from "../draft/foresee";
import { Saving } from "../draft/saving";
import type { PaneId } from "./panes";
import { SECTIONS, type SectionId, sectionOf } from "./sections";

/** What the middle shows. Each jump makes a new one, so an effect on it can focus the spot. */
export interface Place {
  view: "form" | "source";
  section: SectionId;
  /** In a form: the member that is open, or the field that was jumped to. It may be empty. */
  at: At;
  file: string;
  /** In the source: the line to go to, from 1. */
  line?: number;
}

/** Where the creator is in the editor. */
export class Bench {
  readonly place = new Store<Place>({ view: "form", section: "about", at: [], file: WORLD_FILE });
  readonly pane = new Store<PaneId | null>(null);
  /** Which column a narrow screen shows. */
  readonly column = new Store<"parts" | "work" | "pane">("parts");
  /** The story in the playtest pane, and the step that is being inspected there. */
  readonly trial = new Store<{ story: string; step: string | null } | null>(null);
  /** It was opened in place of a world that cannot be changed where it is. */
  readonly isCopy: Store<boolean>;
  readonly saving: Saving;
  /** The line that the cursor was last on, in each file. */
  readonly cursors = new Map<string, number>();

  constructor(readonly draft: Draft) {
    this.isCopy = remembered(`studio.copy.${draft.world}`, false);
    this.saving = new Saving(draft);
  }

  /** Opens the form that holds this. */
  show = (at: At) => this.open(sectionOf(at), at);

  open = (section: SectionId, at: At = []) => {
    const line = this.lineOf(at.length ? [at] : SECTIONS[section].keys.map((key) => [key]));
    this.go({ view: "form", section, at, file: WORLD_FILE, line });
  };

  /** Notes which member is open, for the other view. It is no jump, so nobody is told. */
  mark = (at: At) => void (this.place.get().at = at);

  /** The same part of the world, in the other view. */
  showAs = (view: Place["view"]) => {
    const { section, at } = this.place.get();
    const line = (view === "form" && this.cursors.get(WORLD_FILE)) || 0;
    const part = this.draft.state.get().outline.findLast((each) => each.line <= line);
    if (part) return this.show(part.at);
    this.cursors.delete(WORLD_FILE);
    this.open(section, at);
    this.place.set({ ...this.place.get(), view });
  };

  showSource = (file: string, line = this.cursors.get(file)) =>
    this.go({ ...this.place.get(), view: "source", file, line });

  /** Whoever works in the source stays there. */
  showProblem = ({ file, line, at }: DraftProblem) => {
    const inForm = this.place.get().view === "form" && file === WORLD_FILE && at.length;
    if (inForm) this.show(at);
    else this.showSource(file, line);
  };

  showPane = (pane: PaneId) => {
    this.pane.set(pane);
    this.column.set("pane");
  };

  /** The line of the first of these that the file has, or of what is nearest around it. */
  private lineOf(ats: At[]): number | undefined {
    const { outline } = this.draft.state.get();
    const around = (at: At) => outline.findLast((part) => part.at.every((key, n) => key === at[n]));
    return ats.map(around).find(Boolean)?.line;
  }

  private go(place: Place) {
    this.place.set(place);
    this.column.set("work");
  }
}

export const BenchContext = createContext<Bench | null>(null);

export const useBench = () => use(BenchContext)!;
export const usePlace = () => useStore(useBench().place);

/** The draft as it stands, and the ways to change it. */
export function useDraft() {
  const { draft } = useBench();
  const { world, api, apply, setText, act, settled, undo, redo } = draft;
  return { ...useStore(draft.state), world, api, apply, setText, act, settled, undo, redo };
}
