import { fold } from "../fold";
import type { SectionTrace } from "../protocol";

/** Neighbouring sections of one kind, such as the messages of the history. */
export interface Run {
  /** It stays the same from one turn to the next, so that what is unfolded stays so. */
  key: string;
  kind: SectionTrace["kind"];
  sections: SectionTrace[];
  tokens: number;
}

export function holds(text: string, find: string): boolean {
  return !find || fold(text).includes(fold(find));
}

export function runsOf(sections: SectionTrace[]): Run[] {
  const runs: Run[] = [];
  for (const section of sections) {
    const { kind } = section;
    if (runs.at(-1)?.kind !== kind) {
      const key = `${kind} ${runs.filter((run) => run.kind === kind).length}`;
      runs.push({ key, kind, sections: [], tokens: 0 });
    }
    runs.at(-1)!.sections.push(section);
    runs.at(-1)!.tokens += section.tokens;
  }
  return runs;
}

/** As the model was sent them. */
export function messagesOf(sections: SectionTrace[]) {
  const messages: { role: string; content: string }[] = [];
  for (const { role, text } of sections) {
    const last = messages.at(-1);
    if (last?.role === role) last.content += `\n\n${text}`;
    else messages.push({ role, content: text });
  }
  return messages;
}

/** The reused front of a section, and the rest. The server counts in code points. */
export function parted({ text, reused }: SectionTrace): [string, string] {
  const front = [...text].slice(0, reused).join("");
  return [front, text.slice(front.length)];
}
