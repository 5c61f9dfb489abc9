"""The inventor behind a real model server, for builds that run in `taleloom serve`."""

from support.inventor import Inventor, goal_of, name_for
from support.inventor import concept as sound_concept
from support.model_server import ModelServer, Refusal, Reply


def _concept(prompt):
    """The second task's first try is an anachronism that the brief bans."""
    written = sound_concept(prompt)
    if goal_of(prompt).startswith("thing 1 ") and name_for(goal_of(prompt)) not in prompt:
        written["definition"] += " It has a telephone."
    return written


class InventorServer(ModelServer):
    """`at_concept` maps the count of concepts asked for to the `Hold` or `Refusal` that it meets."""

    def __init__(self):
        super().__init__(default=self._invent, chunk_size=10_000)
        self.inventor = Inventor(concept=_concept)
        self.at_concept = {}

    def _invent(self, body):
        answer = self.inventor.answer(body["messages"])
        met = self.at_concept.pop(len(self.inventor.asked("concept")), "")
        return met if isinstance(met, Refusal) else Reply(met, answer)
