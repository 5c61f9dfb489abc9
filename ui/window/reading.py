"""The story as its events have told it."""

from ...runtime.events import Aside, Event, Snapshot, StepView, Streamed, Update


class Reading:
    def __init__(self, snapshot: Snapshot) -> None:
        self.world = snapshot.world
        self.steps = list(snapshot.steps)
        self.status = snapshot.status
        # The latest word about the call in progress.
        self.aside = ""

    def hear(self, event: Event) -> None:
        match event:
            case Snapshot():
                self.world, self.steps, self.status = event.world, list(event.steps), event.status
            case Update():
                kept = [step for step in self.steps if step.depth < event.keep]
                if kept and event.steps and kept[-1].depth + 1 != event.steps[0].depth:
                    kept = []
                self.steps, self.status = kept + event.steps, event.status
                self.aside = self.aside if event.status.draft else ""
            case Streamed() if draft := self.status.draft:
                text = draft.text + event.text if event.type == "append" else event.text
                longer = draft.model_copy(update={"text": text})
                self.status, self.aside = self.status.model_copy(update={"draft": longer}), ""
            case Aside():
                self.aside = event.text or "Thinking"

    def prepend(self, before: str, steps: list[StepView]) -> None:
        if self.steps and self.steps[0].id == before:
            self.steps = steps + self.steps

    def revised(self) -> list[StepView]:
        """The steps, with the words that later ones have given them."""
        steps = {step.id: step for step in self.steps}
        for revision in (step.revision for step in self.steps if step.revision):
            if revision.step in steps:
                pieces = "said_pieces" if revision.part == "said" else "pieces"
                new = {revision.part: revision.text, pieces: revision.pieces}
                steps[revision.step] = steps[revision.step].model_copy(update=new)
        return list(steps.values())
