"""A world's exchanges with the assistant. They are kept, so a closed tab loses no proposal."""

import asyncio
import json
from collections.abc import Sequence
from pathlib import Path

from pydantic import BaseModel

from ...runtime.asking import refused
from ...runtime.events import Failure
from ...runtime.jobs import OwnJobs
from ...runtime.models.model import ModelError, OnProgress, Progress
from ...runtime.models.roles import ModelSource
from ...runtime.steps import new_id
from ...runtime.store.works import Record, Works
from ...runtime.trace import Trace
from ...spec.values import whole
from ..agents import Crew, Roster, load_roster
from ..editing import Draft, DraftEdit, Drafts, Home, apply_edits, examine
from ..editing.examining import shown
from ..editing.home import changed
from .answering import answer, explain
from .checking import Checker
from .proposal import fingerprints
from .views import AssistantAnswer, Exchange, FileChange, ProposedChanges, Standing

MAX_REQUEST_LENGTH = 8_000
_MOST_KEPT, _MOST_RECALLED, _MOST_QUOTED = 40, 3, 900
_FATES = {
    "open": "not in the draft: repeat any that are still wanted",
    "accepted": "accepted",
    "refused": "refused",
}


class _Kept(BaseModel):
    id: str
    request: str
    standing: Standing = "working"
    answer: AssistantAnswer | None = None
    failure: Failure | None = None
    edits: list[DraftEdit] = []
    # Of the parts that the edits touch, as the assistant saw them.
    seen: dict[str, int] = {}


class _Talk(Record):
    stored_as = "conversation"

    exchanges: list[_Kept] = []


class Conversation:
    """Methods that are not async block."""

    def __init__(self, works: Works, drafts: Drafts, jobs: OwnJobs, home: Home) -> None:
        self._works, self._drafts, self._jobs, self._home = works, drafts, jobs, home
        self._name = drafts.name_of(home.file)
        self._key = f"assistant {self._name}"

    def exchanges(self) -> list[Exchange]:
        job = self._jobs.get(self._key)
        # Read first, or an answer that lands in between would look like a stop.
        running, found = bool(job and job.running), []
        kept = self._read()
        for each in kept:
            told = each.model_dump(include={"id", "request", "standing", "answer", "failure"})
            if each.standing == "working":
                own = job if each is kept[-1] else None
                if own and running:
                    told["stage"] = own.progress.label if own.progress else ""
                elif own and own.failure:
                    told |= {"standing": "failed", "failure": own.failure}
                else:
                    told["standing"] = "stopped"
            found.append(Exchange(**told))
        return found

    async def ask(
        self, request: str, models: ModelSource, data_dir: Path, trace: Trace | None = None
    ) -> None:
        """Starts the work. With a trace, the request is a question about that step."""
        if not (request := whole(request).strip()):
            raise refused("The request", "it is empty")
        if len(request) > MAX_REQUEST_LENGTH:
            raise refused("The request", f"it may have {MAX_REQUEST_LENGTH:,} characters at most")
        new, stored = _Kept(id=new_id(), request=request), asyncio.Event()

        async def work(progress: OnProgress) -> None:
            try:
                earlier = await asyncio.to_thread(self._begin, new)
            finally:
                stored.set()
            roster = await asyncio.to_thread(load_roster, data_dir)
            crew = Crew(models, lambda _usage: None)
            done: dict[str, object]
            if trace:
                progress(Progress("thinking"))
                told = await explain(trace, request, crew, roster)
                done = {"standing": "answered", "answer": told}
            else:
                try:
                    done = await self._propose(request, earlier, crew, roster, progress)
                except ModelError as error:
                    done = {"standing": "failed", "failure": Failure.of(error)}
            await asyncio.to_thread(self._update, new.id, done)

        await self._jobs.start(self._key, work)
        # The job has begun by the time that anyone else could cancel it.
        await stored.wait()

    async def stop(self) -> None:
        await self._jobs.cancel(self._key)

    def clear(self) -> None:
        with self._drafts.turn():
            for work in self._works.all(_Talk, self._name):
                self._works.erase(work.id)

    def changes(self, id: str) -> ProposedChanges:
        """Raises `RefusedError` if the edits no longer fit the draft."""
        kept, draft = self._open(id), self._drafts.get(self._home)
        before, after = draft.files, apply_edits(draft.files, kept.edits)
        now = fingerprints(kept.edits, before, examine(before, self._home).data)
        return ProposedChanges(
            revision=draft.revision,
            changes=[
                FileChange(file=file, before=before.get(file), after=after.get(file))
                for file in sorted(changed(before, after), key=lambda file: "/" in file)
            ],
            problems=list(map(shown, Checker(before, self._home).added(after)[1])),
            overtaken=[part for part, mark in now.items() if mark != kept.seen.get(part)],
        )

    def accept(self, id: str, revision: int) -> Draft:
        """`revision` is that of the changes that the creator was shown."""
        with self._drafts.turn():
            kept = self._open(id)
            note = " ".join(kept.request.split())[:200]
            draft = self._drafts.change(self._home, kept.edits, revision, "assistant", note)
            self._update(id, {"standing": "accepted"})
            return draft

    def refuse(self, id: str) -> None:
        with self._drafts.turn():
            self._update(self._open(id).id, {"standing": "refused"})

    async def _propose(
        self, request: str, earlier: Sequence[str], crew: Crew, roster: Roster, progress: OnProgress
    ) -> dict[str, object]:
        def stage(name: str) -> None:
            progress(Progress(name))

        files = (await asyncio.to_thread(self._drafts.get, self._home)).files
        made = await answer(request, files, self._home, crew, roster, earlier, stage)
        standing = "open" if made.edits else "answered"
        return {
            "standing": standing,
            "answer": made.answer,
            "edits": [*made.edits],
            "seen": made.seen,
        }

    def _begin(self, new: _Kept) -> list[str]:
        with self._drafts.turn():
            before = self._read()
            self._write([*before[1 - _MOST_KEPT :], new])
        return [_recalled(each) for each in before if each.answer][-_MOST_RECALLED:]

    def _open(self, id: str) -> _Kept:
        for each in self._read():
            if each.id == id and each.standing == "open":
                return each
        raise refused("That proposal", "it is no longer open")

    def _update(self, id: str, new: dict[str, object]) -> None:
        with self._drafts.turn():
            self._write([e.model_copy(update=new) if e.id == id else e for e in self._read()])

    def _read(self) -> list[_Kept]:
        with self._drafts.turn():
            found = self._works.all(_Talk, self._name)
            return self._works.head(found[0].id, _Talk).exchanges if found else []

    def _write(self, exchanges: list[_Kept]) -> None:
        if found := self._works.all(_Talk, self._name):
            self._works.commit(found[0].id, head=_Talk(exchanges=exchanges))
        else:
            self._works.create(self._name, _Talk(exchanges=exchanges))


def _recalled(kept: _Kept) -> str:
    assert kept.answer
    lines = [
        f"The creator: {kept.request[:_MOST_QUOTED]}",
        f"You: {kept.answer.text[:_MOST_QUOTED]}",
    ]
    if kept.edits:
        edits = [edit.model_dump(exclude_defaults=True) for edit in kept.edits]
        # Those of an accepted one are in the draft, so a glimpse will do.
        room = _MOST_QUOTED * (3 if kept.standing == "open" else 1)
        lines.append(
            f"Your edits ({_FATES[kept.standing]}): {json.dumps(edits, ensure_ascii=False)[:room]}"
        )
    return "\n".join(lines)
