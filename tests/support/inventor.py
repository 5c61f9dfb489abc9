"""A scripted model that can do every job of a build. Each answer follows from the prompt alone."""

import asyncio
import json
import random
import re

from support.troupe import within
from taleloom.runtime.models.model import Finish, Text

KINDS = "place", "group", "person", "item", "custom", "event", "creature"
BANNED = "telephone"


def job_of(prompt):
    marks = {
        "concept": "<essential>",
        "brief": "Write the brief",
        "subjects": "Divide the setting",
        "tasks": "Plan exactly",
        "scores": '{"scores"',
        "findings": '{"findings"',
        "stakes": "You design the stakes",
    }
    return next((job for job, mark in marks.items() if mark in prompt), "scene")


def goal_of(prompt):
    return re.search(r"Task: one \w+: (.*)", prompt)[1]


def name_for(goal):
    return _words(f"name of {goal}", 2).title()


def _words(seed, count):
    chance = random.Random(seed)
    sounds = (chance.choice("bdfgklmnprstvz") + chance.choice("aeiou") for _ in range(3 * count))
    return " ".join(map("".join, zip(sounds, sounds, sounds, strict=True)))


def brief(prompt):
    return {"title": "Low Tide", "tone": "grave", "language": "en", "banned": [BANNED]}


def subjects(prompt):
    count = int(re.search(r"exactly (\d+)", prompt)[1])
    rows = [
        {"id": f"field {n}", "goal": _words(n, 8), "needs": [f"field {n // 6}"] * bool(n)}
        for n in range(count)
    ]
    return {"subjects": rows}


def tasks(prompt):
    """Each needs one or two earlier tasks."""
    count = int(re.search(r"exactly (\d+)", prompt)[1])
    subject = (re.search("on the subject “(.*?)”", prompt) or ["", "town"])[1]
    rows = [
        {
            "id": f"t{n}",
            "subject": subject,
            "kind": KINDS[n % len(KINDS)],
            "goal": f"thing {n} of {subject}",
            "needs": [f"t{each}" for each in sorted({n // 4, n // 7}) if each < n],
        }
        for n in range(count)
    ]
    return {"tasks": rows}


def concept(prompt):
    goal = goal_of(prompt)
    known = re.findall(r"(?m)^(.+?) \(", within("relevant", prompt))
    return {
        "name": name_for(goal),
        "definition": " ".join(f"{_words(goal + n, 13).capitalize()}." for n in "123"),
        "edges": [{"relation": "related_to", "to": name} for name in known[:2]],
    }


def scores(prompt):
    scales = "creativity", "consistency", "completeness", "relevance", "expressiveness"
    rows = [
        {"concept": number, **dict.fromkeys(scales, random.Random(line).randint(7, 10))}
        for number, line in enumerate(within("concepts", prompt).splitlines(), 1)
    ]
    return {"scores": rows}


def findings(prompt):
    return {"findings": []}


def stakes(prompt):
    told = {"guide": "It moves with each deed.", "ending": "So it ends."}
    gauge = {"name": "Air", "icon": "", "threat": False, "near_end": "Show gasping.", **told}
    return {"goal": {"name": "Peals", "aim": "Ring it.", **told}, "gauges": [gauge], "mood": ""}


def scene(prompt):
    return {"scene": "You wake on wet stone, and somewhere under the water a bell begins to ring."}


class Inventor:
    """A job can be given to another function of the prompt, which may return text or raise."""

    name = "inventor"
    writes_directives = True

    def __init__(self, latency=0.0, **jobs):
        self.latency, self.jobs = latency, jobs
        self.prompts = []
        self.at_once = self.most_at_once = 0

    def asked(self, job):
        return [prompt for prompt in self.prompts if job_of(prompt) == job]

    def answer(self, messages):
        self.prompts.append(prompt := "\n\n".join(message["content"] for message in messages))
        job = job_of(prompt)
        answer = self.jobs.get(job, globals()[job])(prompt)
        return answer if isinstance(answer, str) else json.dumps(answer)

    async def wait(self, prompt):
        await asyncio.sleep(self.latency)

    async def context_size(self):
        return None

    async def stream(self, request):
        self.at_once += 1
        self.most_at_once = max(self.most_at_once, self.at_once)
        try:
            await self.wait(request.messages[-1]["content"])
            yield Text(self.answer(request.messages))
            yield Finish("stop")
        finally:
            self.at_once -= 1
