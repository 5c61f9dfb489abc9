"""A scripted model for each role, whose answers are functions of what it is asked."""

import inspect
from collections import defaultdict
from contextlib import nullcontext

from support.play import package
from taleloom.runtime.models.aids import Aids
from taleloom.runtime.models.model import Finish, Text
from taleloom.runtime.models.roles import Lineup
from taleloom.runtime.story import Story


class Troupe:
    """A role is a real model, or a function from the prompt's text to the answer."""

    def __init__(self, aids=None, *, local=False, paid=False, **roles):
        self.aids = aids or Aids()
        self.local = local
        self.paid = paid
        self.roles = roles
        # Every prompt that each scripted role was sent, as one text.
        self.asked = defaultdict(list)

    def __call__(self, role):
        def model():
            given = self.roles[role]
            return _Actor(role, given, self.asked[role]) if callable(given) else given

        return Lineup(
            lambda: nullcontext(model()), aids=self.aids, local=self.local, paid=self.paid
        )

    async def begin(self, store, world="greetings: Dawn."):
        return await Story.begin(store, package(world), self)


class _Actor:
    writes_directives = True

    def __init__(self, name, answer, asked):
        self.name, self._answer, self._asked = name, answer, asked

    async def context_size(self):
        return None

    async def stream(self, request):
        self._asked.append("\n\n".join(message["content"] for message in request.messages))
        answer = self._answer(self._asked[-1])
        yield Text(await answer if inspect.isawaitable(answer) else answer)
        yield Finish("stop")


def within(tag, prompt):
    """What a prompt has inside a tag, or nothing."""
    return prompt.partition(f"<{tag}>\n")[2].partition(f"\n</{tag}>")[0]
