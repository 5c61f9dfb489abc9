import { failureOf } from "../../api";
import type { ConflictChoice, FileConflict, SaveDraft } from "../../protocol";
import { Store } from "../../store";
import type { Draft } from "./draft";

/** What a save needs to know before it can go on. Null gives it up. */
export type Question =
  | { kind: "errors"; answer: (anyway: true | null) => void }
  | { kind: "conflict"; conflicts: FileConflict[]; answer: (to: ConflictChoice[] | null) => void };

/** Writing a draft to its world's files. */
export class Saving {
  readonly busy = new Store(false);
  readonly question = new Store<Question | null>(null);
  /** The latest save took in a change made outside. */
  readonly merged = new Store(false);

  constructor(private draft: Draft) {}

  /** Resolves to whether it was saved. */
  save = async (note = ""): Promise<boolean> => {
    if (this.question.get()) return false;
    this.busy.set(true);
    this.draft.refusal.set(null);
    try {
      return await this.attempt({ note, choices: [] });
    } catch (error) {
      this.draft.refusal.set(failureOf(error));
      return false;
    } finally {
      this.busy.set(false);
    }
  };

  private async attempt(asked: Omit<SaveDraft, "revision">): Promise<boolean> {
    let outcome = "";
    let conflicts: FileConflict[] = [];
    await this.draft.act(async (revision) => {
      const result = await this.draft.api.save({ ...asked, revision });
      ({ outcome, conflicts } = result);
      return result.draft;
    });
    if (outcome === "conflict") {
      const made = await this.ask<ConflictChoice[]>((answer) => ({
        kind: "conflict",
        conflicts,
        answer,
      }));
      return !!made && this.attempt({ ...asked, choices: [...(asked.choices ?? []), ...made] });
    }
    if (outcome === "errors") {
      const anyway = await this.ask<true>((answer) => ({ kind: "errors", answer }));
      return !!anyway && this.attempt({ ...asked, with_errors: true });
    }
    this.merged.set(outcome === "merged");
    return true;
  }

  private ask<T>(put: (answer: (value: T | null) => void) => Question) {
    return new Promise<T | null>((answer) => this.question.set(put(answer))).finally(() =>
      this.question.set(null),
    );
  }
}
