import { Sparkles } from "lucide-react";
import { latestOf } from "../../inspector/latest";
import type { Story } from "../../play/story";
import { useBench } from "../editor/bench";
import { talkOf } from "./talk";
import { a } from "./words";

/** Hands the step that is being inspected to the assistant, with a question ready to send. */
export function Explain(props: { id: string; story: Story; chosen: string | null }) {
  const bench = useBench();

  function hand() {
    const { steps } = props.story;
    const step = steps.find(({ id }) => id === props.chosen) ?? latestOf(steps);
    const talk = talkOf(bench.draft);
    if (!talk.typed.get().trim()) talk.typed.set(a.whatHappened);
    bench.showPane("assistant");
    talk.about.set({ story: props.id, step: step.id });
  }

  return (
    <button className="quiet" onClick={hand}>
      <Sparkles />
      {a.explain}
    </button>
  );
}
