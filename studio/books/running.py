"""Taking a book's draft through its stages. Each stage and each call is stored as it ends."""

import asyncio
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, Literal

from ...runtime.canon.ledger import Delta
from ...runtime.canon.proposing import is_unfit
from ...runtime.errors import StoreError
from ...runtime.events import Failure
from ...runtime.models.model import ModelError, OnProgress, Progress
from ...runtime.models.roles import ModelSource
from ...runtime.steps import new_id
from ...runtime.store.works import Record, Works
from ..agents import Roster, load_roster
from ..calls import Calls, StoppedError, usual_parallel
from .books import Books
from .drafts import unreviewed
from .planning import contract_findings, draft_contract, draft_engine, open_arc
from .plans import changed
from .publishing import publication
from .records import Book, Draft, Stage
from .reviewing import merit, review
from .reviews import Version
from .room import hold_room
from .sitting import Sitting
from .standing import Standing
from .writing import revise, write

Until = Literal["engine", "arc", "contract", "plan", "ready", "published"]

_STAGES: tuple[Stage, ...] = "arc", "contract", "room", "writing", "review", "revision", "ready"
# How many of the stages each goal takes.
_REACH: dict[Until, int] = {"arc": 1, "contract": 2, "plan": 3, "ready": 6, "published": 7}


async def run_book(
    works: Works,
    id: str,
    models: ModelSource,
    data_dir: Path | None = None,
    progress: OnProgress | None = None,
    *,
    until: Until = "published",
    chapters: int = 1,
) -> None:
    """Returns at its goal, at a blocked draft, or at the book's end. Any run resumes the last.

    Raises `ModelError` if it must stop, and `RefusedError` until the engine is confirmed.
    """
    await asyncio.to_thread(Books(works).head, id)
    parallel = usual_parallel(models("reviewer"))
    with closing(await asyncio.to_thread(Calls, works, id, Book, models, parallel)) as calls:
        run = _Run(Books(works), id, calls, data_dir, progress or (lambda _: None))
        try:
            await (run.engine() if until == "engine" else run.chapters(_REACH[until], chapters))
        except StoppedError:
            assert calls.stop
            raise calls.stop from None
        except ModelError as error:
            calls.stop = error
            # Resuming would be given the same answers again.
            await calls.save(draft=changed(calls.head.draft, id=new_id()))
            raise
        finally:
            # A call that was cut short has been paid for too.
            with suppress(StoreError):
                await calls.save(failure=calls.stop and Failure.of(calls.stop))


class _Run:
    def __init__(
        self, books: Books, id: str, calls: Calls[Book], data_dir: Path | None, tell: OnProgress
    ) -> None:
        self._books, self._id, self._calls = books, id, calls
        self._data_dir, self._tell = data_dir, tell
        self._rosters: dict[str, Roster] = {}

    @property
    def _draft(self) -> Draft:
        return self._calls.head.draft

    async def engine(self) -> None:
        if self._calls.head.engine:
            return
        self._tell(Progress("engine"))
        await self._save(invented=Delta())
        standing = await asyncio.to_thread(self._books.standing, self._id)
        book, roster = await asyncio.to_thread(self._begin, "engine")
        drafted = await draft_engine(book.steering, standing, roster, self._calls.hire())
        await asyncio.to_thread(self._entitle, drafted.title)
        spent = self._calls.head.spent
        await self._save(engine=drafted.engine, invented=drafted.delta, accounted=spent)

    async def chapters(self, reach: int, wanted: int) -> None:
        standing = await asyncio.to_thread(self._books.standing, self._id, self._draft.parent)
        Sitting.of(self._calls.head, standing)
        last = standing.number + wanted - 1
        while standing.number <= last and not self._calls.head.complete:
            if (stage := self._draft.stage) not in _STAGES[:reach]:
                return
            self._tell(Progress(stage, wanted - 1 - (last - standing.number), wanted))
            if stage == "ready":
                await self._publish(standing)
                continue
            book, roster = await asyncio.to_thread(self._begin, stage)
            sitting = Sitting.of(book, standing, roster, self._calls.hire())
            await self._save(draft=changed(self._draft, **await self._work(sitting, stage)))

    def _begin(self, stage: str) -> tuple[Book, Roster]:
        """The book as the author steers it now. Only this stage's stored answers are at hand."""
        draft, steering = self._draft, self._books.head(self._id).steering
        self._calls.remember(f"{draft.id}:{stage}:{len(draft.versions)}:{draft.revisions_left}")
        if (pack := steering.prompt_pack) not in self._rosters:
            self._rosters[pack] = load_roster(self._data_dir, pack)
        return changed(self._calls.head, steering=steering), self._rosters[pack]

    async def _work(self, sitting: Sitting, stage: Stage) -> dict[str, Any]:
        """What one stage changes in the draft."""
        draft, contract, room = self._draft, self._draft.contract, self._draft.room
        if stage == "arc":
            return {"course": await open_arc(sitting)}
        if contract is None:
            contract = await draft_contract(sitting)
            return {"contract": contract, "faults": tuple(contract_findings(sitting, contract))}
        if room is None:
            return {"room": await hold_room(sitting, contract)}
        if draft.version is None:
            first = Version(by="writer", text=await write(sitting, contract, room.plan))
            return {"versions": (first,), "revisions_left": sitting.steering.revisions}
        if stage == "review":
            index, versions = draft.unreviewed, list(draft.versions)
            assert index is not None
            judged = await review(sitting, contract, room.plan, versions[index].text)
            versions[index], best = changed(versions[index], review=judged), draft.version.review
            better = best is None or merit(judged) > merit(best)
            kept = index if better else draft.kept
            return {"versions": tuple(versions), "kept": kept, "revised": False}
        left = {"revisions_left": draft.revisions_left - 1}
        if not any(finding.repair for finding in draft.blocks):
            # A review failed, and nothing is known against the text.
            return {"versions": unreviewed(draft).versions, **left}
        try:
            text = await revise(sitting, contract, room.plan, draft.version)
        except ModelError as error:
            if not is_unfit(error):
                raise
            text = draft.version.text
        is_new = all(version.text != text for version in draft.versions)
        added = (Version(by="reviser", text=text),) if is_new else ()
        return {"versions": draft.versions + added, "revised": is_new, **left}

    async def _publish(self, standing: Standing) -> None:
        made, version = publication(self._calls.head, standing.number), self._draft.version
        await self._save(made.chapter, made.manuscript, **made.changes)
        standing.add(made.chapter, version and version.text)

    async def _save(self, *added: Record, **changes: Any) -> None:
        await self._calls.save(*added, **changes)
        if self._calls.stop:
            raise StoppedError

    def _entitle(self, title: str) -> None:
        if not (steering := self._books.head(self._id).steering).title:
            self._books.steer(self._id, changed(steering, title=title.strip()[:200]))
