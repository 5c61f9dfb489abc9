"""`taleloom build`."""

import asyncio
import json
import sys
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from pydantic import ValidationError

from ...runtime.models import Connection, ModelError, ModelSettings, Progress
from ...runtime.models.connection import TINY
from ...runtime.models.roles import Lineup, ModelRole
from ...runtime.paths import data_folder
from ...spec.saving import holding, write_folder
from ...spec.saving.writing import require_writable
from ...spec.values import whole
from .choosing import chosen_connection
from .new import typed
from .options import BaseUrl, Database, DataDir, ModelName
from .play import prepare
from .printer import harmless

if TYPE_CHECKING:
    from ...runtime.models.chosen import ChosenModels
    from ...runtime.store.works import Works
    from ...studio.builder import Builds, Cap, Order

_REPORT = "build-report.md"
_FLAGS = {"premise": "PREMISE", "concepts": "--concepts", "tokens": "--max-tokens"}


def build(
    premise: Annotated[
        str | None, typer.Argument(metavar="PREMISE", help="A sentence or two about the world.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FOLDER", help="A new or empty folder."),
    ] = None,
    concepts: Annotated[
        int | None, typer.Option(metavar="N", help="How many the world ends with. Default: 30.")
    ] = None,
    max_tokens: Annotated[
        int | None, typer.Option(metavar="N", help="Stop, resumably, after so many tokens.")
    ] = None,
    max_cost: Annotated[
        float | None, typer.Option(metavar="SUM", help="The same in money. It needs --prices.")
    ] = None,
    prices: Annotated[
        str | None, typer.Option(metavar="IN,OUT", help="Of a million tokens read, and written.")
    ] = None,
    parallel: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=64, help="The most calls at once.")
    ] = None,
    only_estimate: Annotated[
        bool, typer.Option("--estimate", help="Say what it would take, and stop.")
    ] = False,
    resume: Annotated[
        str | None, typer.Option(metavar="ID", help="Go on with a build that stopped.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
    database: Database = None,
    model: ModelName = None,
    base_url: BaseUrl = None,
    data_dir: DataDir = None,
) -> None:
    """Have a model build a setting, and a playable world, from a premise."""
    from ...runtime.models.chosen import ChosenModels
    from ...runtime.store import Store
    from ...studio.builder import Builds, Cap, estimate, report_text

    if resume and (premise is not None or concepts is not None):
        raise typer.BadParameter("the build has its premise and size.", param_hint="--resume")
    order = None if resume else _order(premise, concepts)
    folder = data_folder(data_dir)
    connection = chosen_connection(model, base_url, folder) if model or base_url else None
    models = ChosenModels(ModelSettings(folder), connection)
    writer = connection or _saved_writer(models.settings)
    with closing(Store(database or folder / "taleloom.db")) as store:
        builds = Builds(store.works)
        place = str(output.resolve()) if output else ""
        id = builds.unfinished(order, place) if order else _named(builds, resume or "")
        cap = Cap()
        if id:
            stored = builds.stored(id)
            order, cap, place = stored.order, stored.cap, place or stored.folder
        assert order
        cap = _cap(cap, max_tokens, max_cost, prices)
        likely = estimate(order.concepts, cap.prices, small=bool(writer and writer.model == TINY))
        cost = "" if likely.cost is None else f", costing about {likely.cost:.2f}"
        told = f"About {likely.calls:,} calls and {likely.tokens:,} tokens in all{cost}."
        if only_estimate:
            print(likely.model_dump_json() if as_json else told)
            return
        if not place:
            raise typer.BadParameter("name a folder for the world.", param_hint="-o")
        output = output or Path(place)
        require_writable(output)
        if not writer:
            raise ModelError("no-model", "No model has been chosen.", "Add --model embedded.")
        _tell(f"{'Resuming' if id else 'Building'} {order.concepts} concepts. {told}")
        id = id or builds.create(order, cap)
        builds.set_cap(id, cap)
        builds.set_folder(id, place)
        how = f"Finished work is kept. To go on, run the same command, or use --resume {id[:8]}."
        try:
            if builds.status(id).stage != "done":
                asyncio.run(_run(store.works, id, models, folder, parallel))
        except KeyboardInterrupt:
            _tell(f"Stopped. {how}")
            raise typer.Exit(130) from None
        except ModelError as error:
            flags = " That is --max-tokens or --max-cost." if error.code == "cap-reached" else ""
            sys.exit(harmless(f"{error}{flags}\n{how}"))
        report = builds.report(id)
        files = (builds.world(id) or {}) | {_REPORT: report_text(report)}
        write_folder({name: holding(text) for name, text in files.items()}, output)
        builds.set_folder(id, "")
    if as_json:
        print(json.dumps({"id": id, "folder": place, **report.model_dump()}, ensure_ascii=False))
        return
    if report.kept != report.wanted:
        _tell(f"Only {report.kept} of the {report.wanted} concepts came through review.")
    spent = f"{report.calls:,} calls and {report.prompt_tokens + report.reply_tokens:,} tokens"
    print(harmless(f"Built {report.title}: {report.kept} concepts, in {spent}."))
    print(harmless(f"The report is {output / _REPORT}. To play:\n  taleloom {typed(output)}"))


def _saved_writer(settings: ModelSettings) -> Connection | None:
    choices = settings.read()
    return choices.connections.get(choices.name_for("builder") or "")


def _order(premise: str | None, concepts: int | None) -> "Order":
    from ...studio.builder import Order

    if not (premise and premise.strip()):
        raise typer.BadParameter("say what the world is about.", param_hint="PREMISE")
    given = {"premise": whole(premise)} | ({} if concepts is None else {"concepts": concepts})
    try:
        return Order.model_validate(given)
    except ValidationError as error:
        raise _bad(error) from None


def _cap(old: "Cap", tokens: int | None, cost: float | None, prices: str | None) -> "Cap":
    """What is not given again stays as it was."""
    from ...studio.builder import Cap, Prices

    try:
        priced = old.prices
        if prices is not None:
            prompt, reply = map(float, prices.split(","))
            priced = Prices(prompt=prompt, reply=reply)
    except ValueError:
        raise typer.BadParameter("give two prices, as in 0.5,2.", param_hint="--prices") from None
    if cost is not None and not priced:
        raise typer.BadParameter("it needs --prices too.", param_hint="--max-cost")
    try:
        return Cap(
            tokens=old.tokens if tokens is None else tokens,
            cost=old.cost if cost is None else cost,
            prices=priced,
        )
    except ValidationError as error:
        raise _bad(error) from None


def _bad(error: ValidationError) -> typer.BadParameter:
    first = error.errors()[0]
    why = "it " + first["msg"].partition(" ")[2]
    return typer.BadParameter(f"{why}.", param_hint=_FLAGS.get(str(first["loc"][0]), "--max-cost"))


def _named(builds: "Builds", start: str) -> str:
    known = builds.all()
    if len(found := [each.id for each in known if each.id.startswith(start)]) == 1:
        return found[0]
    listed = (f"\n  {each.id[:8]}  {each.stage:9}  {each.premise[:60]}" for each in known[:10])
    sys.exit(harmless(f"{start!r} is not the id of one build.{''.join(listed)}"))


async def _run(
    works: "Works", id: str, models: "ChosenModels", folder: Path, parallel: int | None
) -> None:
    from ...studio.builder import run_build

    said = ""

    def show(progress: Progress) -> None:
        nonlocal said
        count = f": {progress.done} of {progress.total}" if progress.total else ""
        if said != (said := progress.label + count):
            _tell(said)

    def lineup(role: ModelRole) -> Lineup:
        # A model named on the command line takes the narrator's place, and does every job.
        return models.lineup("narrator" if models.override else role)

    try:
        if models.override or "builder" not in models.settings.read().roles:
            await prepare(models)
        await run_build(works, id, lineup, folder, show, parallel=parallel)
    finally:
        await models.close()


def _tell(text: str) -> None:
    print(harmless(text), file=sys.stderr, flush=True)
