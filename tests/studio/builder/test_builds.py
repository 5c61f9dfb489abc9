import asyncio
import json
from collections import Counter
from contextlib import closing

import pytest

from support import inventor
from support.inventor import BANNED, Inventor, goal_of, name_for
from support.troupe import within
from taleloom.runtime.errors import NoSuchWorkError, RefusedError
from taleloom.runtime.models.model import ModelError
from taleloom.runtime.models.roles import only
from taleloom.runtime.prompt.tokens import count_tokens
from taleloom.runtime.store import Store
from taleloom.studio.agents import load_roster
from taleloom.studio.builder import Builds, Cap, Order, Prices, report_text, run_build
from taleloom.studio.builder.context import Contexts
from taleloom.studio.builder.records import Brief, Build, Planned, Task
from taleloom.studio.calls import Calls
from taleloom.studio.concepts import Concept


@pytest.fixture
def works(location):
    with closing(Store(location)) as store:
        yield store.works


@pytest.fixture
def builds(works):
    return Builds(works)


@pytest.fixture
def build(works, builds):
    async def run(model, concepts=7, **options):
        id = builds.create(Order(premise="a drowned city", concepts=concepts))
        await run_build(works, id, only(model), **options)
        return id

    return run


def thing(number):
    return f"thing {number} of town"


async def test_a_build_ends_with_as_many_concepts_as_were_asked_for(build, builds):
    told = []
    id = await build(model := Inventor(0.005), 21, parallel=3, progress=told.append)
    status, graph, report = builds.status(id), builds.graph(id), builds.report(id)
    assert (status.stage, status.title, status.tasks_done) == ("done", "Low Tide", 30)
    assert (report.accepted, report.kept, report.calls) == (30, 21, len(model.prompts))
    assert model.most_at_once == 3
    assert 0 < report.context_tokens < report.everything_tokens
    assert [each.done for each in told if each.total] == sorted(e.done for e in told if e.total)
    kept = {node.name for node in graph.nodes if node.kept}
    assert all(link.target in kept for link in graph.links if link.source in kept)
    assert len({link.source for link in graph.links}) == 29
    dropped = [node for node in graph.nodes if not node.kept]
    needed = {link.target for link in graph.links if link.source in kept}
    free = [n.score for n in graph.nodes if n.name in kept - needed and n.kind != "person"]
    assert min(free) > min(node.score for node in dropped)
    assert sum(node.kept and node.kind == "person" for node in graph.nodes) >= 3
    world = "".join(builds.world(id).values())
    assert [node.name in world for node in graph.nodes] == [node.kept for node in graph.nodes]
    builds.erase(id)
    with pytest.raises(NoSuchWorkError):
        builds.graph(id)


async def test_faults_are_revised_three_times_at_most_and_the_best_is_kept(build, builds):
    tries = Counter()

    def concept(prompt):
        answer, goal = inventor.concept(prompt), goal_of(prompt)
        tries[goal] += 1
        if goal == thing(1):
            return "I would rather not."
        if goal == thing(2) and f"Do without “{BANNED}”" not in prompt:
            answer["definition"] += f" It has a {BANNED}."
        if goal == thing(3):
            answer["definition"] += f" Try {tries[goal]}."
        if goal == thing(5) and tries[goal] == 1:
            answer["edges"] = [{"relation": "part_of", "to": "Nowhere"}]
        if goal == thing(6) and tries[goal] == 1:
            answer |= {"name": name_for(thing(0))}
        if goal == thing(8):
            answer["definition"] += " It floats uphill."
        if goal == thing(9):
            raise ModelError("filtered", "The filter blocked it.")
        return answer

    def scores(prompt):
        answer = inventor.scores(prompt)
        for row, line in zip(answer["scores"], within("concepts", prompt).split("\n"), strict=True):
            if "Try " in line:
                row |= dict.fromkeys(list(row)[1:], 6 if "Try 2" in line else 3)
        return answer

    def findings(prompt):
        fault = {"auditor": "originality", "quote": "floats uphill", "problem": "It cannot."}
        lines = enumerate(within("concepts", prompt).split("\n"), 1)
        return {"findings": [{"concept": n, **fault} for n, line in lines if "uphill" in line]}

    id = await build(model := Inventor(concept=concept, scores=scores, findings=findings), 8)
    report, nodes = builds.report(id), {node.name: node for node in builds.graph(id).nodes}
    assert [(each.tried, each.passed) for each in report.rounds] == [(12, 5), (7, 3), (4, 0)]
    assert report.conflicts == {"style": 1, "no-edge": 1, "definition": 1}
    assert report.rejections == {"originality": 3}
    assert (report.skipped, report.kept) == (3, 8)
    assert nodes[name_for(thing(3))].definition.endswith("Try 2.")
    notes = report_text(report)
    for goal, why in {1: "no JSON", 8: "It cannot.", 9: "The filter blocked it."}.items():
        assert any(thing(goal) in line and why in line for line in notes.splitlines())
    # It needed the first that was skipped, and has what that one rested on.
    dependent = next(each for each in model.asked("concept") if goal_of(each) == thing(7))
    assert within("relevant", dependent).startswith(name_for(thing(0)))


async def test_batches_that_run_at_once_cannot_both_take_a_name(build, builds):
    def concept(prompt):
        first = goal_of(prompt).startswith("thing 5 ") and "not accepted" not in prompt
        return inventor.concept(prompt) | ({"name": "The Only One"} if first else {})

    id = await build(Inventor(0.005, concept=concept), 42, parallel=30)
    report = builds.report(id)
    assert len({node.name for node in builds.graph(id).nodes}) == report.accepted == 60
    assert report.conflicts == {"definition": 2}


async def test_a_slow_batch_holds_up_only_what_depends_on_it(build, builds):
    class Stuck(Inventor):
        async def wait(self, prompt):
            while "Task: one group: thing 1 of field 1" in prompt and not self.overtaken():
                await asyncio.sleep(0.01)

        def overtaken(self):
            return "thing 19 of field 2" in map(goal_of, self.asked("concept"))

    id = await asyncio.wait_for(build(Stuck(), 42), 30)
    assert builds.report(id).kept == 42


@pytest.mark.parametrize("failing", [1, 10])
async def test_a_build_goes_on_without_its_first_concept_or_any(build, builds, failing):
    def concept(prompt):
        return "{" if goal_of(prompt) in map(thing, range(failing)) else inventor.concept(prompt)

    id = await build(Inventor(concept=concept))
    report = builds.report(id)
    assert (report.skipped, report.kept) == (failing, min(7, 10 - failing))
    assert ("Only 0 of the 7" in report_text(report)) == (failing == 10)
    assert "world.yaml" in builds.world(id)


@pytest.mark.parametrize("job", ["brief", "concept", "scores", "scene"])
async def test_a_dead_server_stops_the_build_at_any_stage_and_it_resumes(works, builds, job):
    def dead(prompt):
        raise ModelError("unreachable", "The server cannot be reached.")

    id = builds.create(Order(premise="a drowned city", concepts=2))
    with pytest.raises(ModelError, match="cannot be reached"):
        await run_build(works, id, only(Inventor(**{job: dead})))
    assert builds.status(id).failure.code == "unreachable"
    await run_build(works, id, only(Inventor()))
    report = builds.report(id)
    assert (builds.status(id).failure, report.kept, report.notes) == (None, 2, [])
    # A brief, a plan, three concepts, two batches' two reviews, stakes and a scene.
    assert report.calls == 11


@pytest.mark.parametrize("money", [False, True])
async def test_no_call_begins_past_the_cap_and_raising_it_loses_nothing(works, builds, money):
    def cap(tokens):
        priced = Cap(cost=tokens * 2 / 1e6, prices=Prices(prompt=2, reply=2))
        return priced if money else Cap(tokens=tokens)

    class Watched(Inventor):
        async def wait(self, prompt):
            assert builds.status(id).tokens < limit
            await asyncio.sleep(0.002)

    model, id = Watched(), builds.create(Order(premise="a drowned city", concepts=7))
    for limit in (3000, 3000, 9000):
        builds.set_cap(id, cap(limit))
        with pytest.raises(ModelError, match="its cap is"):
            await run_build(works, id, only(model))
        assert builds.status(id).tokens >= limit
    builds.set_cap(id, cap(limit := 10**6))
    await run_build(works, id, only(model))
    assert len(set(model.prompts)) == len(model.prompts) == builds.status(id).calls
    assert len(model.asked("concept")) == 10
    with pytest.raises(RefusedError, match="prices"):
        builds.set_cap(id, Cap(cost=1))


@pytest.mark.on_both
async def test_a_second_run_takes_a_build_over_and_a_cancelled_one_resumes(works, builds):
    class Held(Inventor):
        def __init__(self):
            super().__init__()
            self.reached, self.released = asyncio.Event(), asyncio.Event()

        async def wait(self, prompt):
            if f"Task: one item: {thing(3)}" in prompt:
                self.reached.set()
                await self.released.wait()

    id = builds.create(Order(premise="a drowned city", concepts=7))
    runs, models = [], [Held(), Held()]
    for model in models:
        runs.append(asyncio.create_task(run_build(works, id, only(model))))
        await model.reached.wait()
    models[0].released.set()
    with pytest.raises(ModelError, match="somewhere else"):
        await runs[0]
    runs[1].cancel()
    await asyncio.wait(runs)
    assert (builds.status(id).stage, builds.status(id).failure) == ("proposing", None)
    await run_build(works, id, only(Inventor()))
    assert builds.report(id).accepted == 10


async def test_a_run_that_is_taken_over_at_the_end_of_a_stage_stops_there(works, builds):
    def tasks(prompt):
        Calls(works, id, Build, only(Inventor()), 1).close()
        return inventor.tasks(prompt)

    id = builds.create(Order(premise="a drowned city", concepts=2))
    with pytest.raises(ModelError, match="somewhere else"):
        await run_build(works, id, only(Inventor(tasks=tasks)))
    await run_build(works, id, only(Inventor()))
    assert builds.report(id).kept == 2


async def test_a_model_that_only_ever_reasons_is_not_paid_for_every_task(build, builds):
    def concept(prompt):
        raise ModelError("spent-on-reasoning", "It thought, and never answered.")

    with pytest.raises(ModelError, match="never answered"):
        await build(model := Inventor(concept=concept), 42)
    assert len(model.asked("concept")) == 12


@pytest.mark.on_both
async def test_half_a_character_in_a_review_does_not_stop_the_build(build, builds):
    def findings(prompt):
        quote = within("concepts", prompt)[3:30]
        fault = {"auditor": "originality", "problem": "Stale \ud83d", "severity": "warning"}
        return json.dumps({"findings": [{"concept": 1, "quote": quote, **fault}]})

    nodes = builds.graph(await build(Inventor(findings=findings), 2)).nodes
    assert nodes[0].objections[0][-1].message.startswith("Stale")


def test_context_has_four_layers_within_its_budget_and_always_the_dependencies():
    def task(id, agent, goal="a thing", needs=()):
        return Task(id=id, subject="town", agent=agent, kind="place", goal=goal, needs=needs)

    agents = "historian", "arcanist"
    earlier = [task(str(n), agents[n % 2]) for n in range(200)]
    own = task("own", "geographer", "where the lampreys spawn", ("3",))
    batch = [own, task("a", "historian", "a siege"), task("b", "arcanist", "a curse")]
    plan = Planned(brief=Brief(title="T", tone="grave"), tasks=(*earlier, *batch))
    contexts = Contexts("a drowned city", plan, load_roster(), meaning=False)
    for each in earlier:
        about = "Lampreys spawn here." if each.id == "40" else inventor.name_for(each.id) * 8
        contexts.add(each, Concept(name=f"{each.agent} {each.id}", kind="event", definition=about))
    context = contexts.of(own, batch, 1000)
    essential, relevant, summary, shared = map("\n".join, context.layers.values())
    assert "a drowned city" in essential and "lampreys" in essential
    assert relevant.startswith("arcanist 3 ") and "Lampreys spawn" in relevant
    assert "200 of 203" in summary
    # The land's agents see history's work, and not that on powers.
    assert "a siege" in shared and "historian 198" in shared and "arcanist" not in shared
    for budget in (200, 400, 1000):
        assert contexts.of(own, batch, budget).tokens <= budget
    assert count_tokens(context.text) * 10 < context.everything_tokens
    assert "arcanist 3 " in contexts.of(own, batch, 10).text


def test_with_meaning_a_concept_is_found_that_shares_no_word_with_the_task():
    def task(id, goal="a thing"):
        return Task(id=id, subject="", agent="naturalist", kind="creature", goal=goal)

    own = task("own", "a dog")
    trades = "tax", "oven", "bridge", "song", "coin", "law", "roof", "ink", "salt", "wall"
    plan = Planned(brief=Brief(title="T"), tasks=(own,))
    contexts = Contexts("a town", plan, load_roster(), meaning=True)
    for n, about in enumerate(["Hounds and puppies bark.", *(f"It is some {t}." for t in trades)]):
        contexts.add(task(str(n)), Concept(name=f"N{n}", kind="other", definition=about))
    assert "Hounds" in contexts.of(own, [own], 1000).layers["relevant"][0]
    assert not contexts.notes
