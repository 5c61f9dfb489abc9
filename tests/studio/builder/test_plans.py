import random

import pytest

from support import inventor
from support.inventor import Inventor
from taleloom.runtime.canon.proposing import Proposer
from taleloom.studio.agents import load_roster
from taleloom.studio.builder import Order
from taleloom.studio.builder.batches import batches_of, layers_of
from taleloom.studio.builder.estimate import tasks_for
from taleloom.studio.builder.planning import plan

ROSTER = load_roster()


async def planned(model, concepts=4, premise="a drowned city", roster=ROSTER):
    order = Order(premise=premise, concepts=concepts)
    return await plan(Proposer(model, lambda _: None), order, roster)


def require_sound(tasks, count):
    assert len({task.id for task in tasks}) == len(tasks) == count
    assert layers_of(tasks)[0] == [tasks[0]]
    assert all(task.goal and task.kind and task.agent in ROSTER.agents for task in tasks)
    batches, done = batches_of(tasks), set()
    for batch in batches:
        assert all(done.issuperset(task.needs) for task in batch)
        assert 2 <= len(batch) <= 10 or batch in layers_of(tasks)
        assert len(batch) <= 10
        done.update(task.id for task in batch)
    assert sum(map(len, batches)) == len(done) == count


FAULTS = {
    "in a circle": lambda rows: rows[0].update(needs=["t4"]),
    "has no goal": lambda rows: rows[5].pop("goal"),
    "has no kind": lambda rows: rows[2].pop("kind"),
    "waits for ghost": lambda rows: rows[3].update(needs=["ghost"]),
    "no id of its own": lambda rows: rows[5].update(id="t1"),
    "repeats the goal": lambda rows: rows[4].update(goal=rows[3]["goal"]),
    "5 usable entries": lambda rows: rows.pop(),
}


@pytest.mark.parametrize("learns", [True, False])
@pytest.mark.parametrize("fault", FAULTS)
async def test_a_faulty_plan_is_repaired_by_the_model_and_then_by_code(fault, learns):
    def tasks(prompt):
        answer = inventor.tasks(prompt)
        if not (learns and fault in prompt):
            FAULTS[fault](answer["tasks"])
        return answer

    result = await planned(model := Inventor(tasks=tasks))
    require_sound(result.tasks, 6)
    assert sum(task.goal.startswith("thing") for task in result.tasks) >= 5
    assert len(model.asked("tasks")) == (2 if learns else 3)
    (note,) = result.notes
    assert fault in note
    assert ("without the model" in note) != learns


async def test_any_answer_ends_in_a_sound_plan():
    chance = random.Random(7)

    def value():
        ids = [chance.choice("abcdefgh") for _ in range(chance.randint(0, 6))]
        return chance.choice([ids, ids, *ids, None, 3, {}, "", "\ud800", str(chance.random())])

    def rows(prompt):
        keys = "id", "goal", "kind", "subject", "needs"
        listed = [{key: value() for key in keys} for _ in range(chance.randint(0, 25))]
        return chance.choice([{"tasks": [*listed, 4], "subjects": listed}] * 5 + ["No.", {}])

    for _ in range(40):
        concepts = chance.randint(2, 45)
        model = Inventor(tasks=rows, subjects=rows, brief=lambda _: {"title": value()})
        result = await planned(model, concepts)
        require_sound(result.tasks, tasks_for(concepts))
        assert result.brief.title
        assert result.model_dump_json()


async def test_a_large_plan_is_made_in_parts_at_once_and_batched_by_subject():
    result = await planned(model := Inventor(), 70)
    require_sound(result.tasks, 100)
    assert len(model.asked("tasks")) == model.most_at_once == 5
    assert not result.notes
    mixed = [batch for batch in batches_of(result.tasks) if len({t.subject for t in batch}) > 1]
    assert 0 < len(mixed) <= len(layers_of(result.tasks))


async def test_the_premise_s_own_words_are_never_banned():
    result = await planned(Inventor(), premise="a haunted Telephone exchange")
    assert result.brief.banned == ()


async def test_a_user_s_agent_gets_tasks_and_a_broken_one_a_note(tmp_path):
    (tmp_path / "agents").mkdir()
    (tmp_path / "agents/cook.md").write_text("---\nrole: specialist\nkinds: [dish]\n---\nCook.")
    (tmp_path / "agents/broken.md").write_text("No front matter.")
    result = await planned(Inventor(tasks=lambda _: "No."), 12, roster=load_roster(tmp_path))
    assert [task.agent for task in result.tasks if task.kind == "dish"] == ["cook"]
    assert "broken.md" in result.notes[0]
