"""Asking the studio's assistant, with a scripted model or a real one."""

import json

from support.troupe import Troupe
from taleloom.runtime.models.model import Finish, Text
from taleloom.studio.agents import Crew, load_roster
from taleloom.studio.assistant.answering import answer
from taleloom.studio.editing import apply_edits, examine

BLANK = {"world.yaml": "format: 1\nname: Blank\n"}
CELLAR = {
    "world.yaml": """\
format: 1
name: The Cellar
greetings: It is dark.
entries:
  keeper: {keywords: [keeper], text: The keeper rowed out on Tuesday.}
variables:
  nerve: {start: 6, min: 0, max: 10}  # keep this low
rules:
  panic:
    when: nerve <= 0
    then:
      - notify: You run for the stairs.
"""
}


def put(at, value):
    return {"op": "put", "at": at.split("."), "value": value}


def write(file, text):
    return {"op": "write", "file": file, "text": text}


def reply(*edits, say="Done."):
    return json.dumps({"say": say, "edits": edits})


class Script:
    """A model that gives these answers in turn, and then repeats the last."""

    name = "script"

    def __init__(self, *answers, small=False, context=None):
        self.answers, self.writes_directives, self.context = list(answers), not small, context
        self.requests = []

    async def context_size(self):
        return self.context

    async def stream(self, request):
        self.requests.append(request)
        said = self.answers.pop(0) if self.answers[1:] else self.answers[0]
        if isinstance(said, Exception):
            raise said
        yield Text(said(request) if callable(said) else said)
        yield Finish("stop")

    def prompt(self, number):
        return "\n".join(message["content"] for message in self.requests[number].messages)


def crew(model):
    return Crew(Troupe(assistant=model), lambda _usage: None)


class Result:
    def __init__(self, before, proposal):
        self.answer, self.edits = proposal.answer, proposal.edits
        self.notes = "\n".join(self.answer.notes)
        self.files = apply_edits(before, self.edits)
        self.examined = examine(self.files)
        self.data = self.examined.data


async def ask(model, request="Do it", files=CELLAR, data_dir=None, home=None):
    return Result(files, await answer(request, files, home, crew(model), load_roster(data_dir)))
