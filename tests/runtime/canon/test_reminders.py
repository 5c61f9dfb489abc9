"""Facts and secrets on their way to the narrator's prompt, and nowhere else."""

import json
import sys

from hypothesis import given, settings
from hypothesis import strategies as st

from support.play import drain, package
from support.troupe import Troupe, within
from taleloom.runtime.canon.annotations import Addition
from taleloom.runtime.canon.declared import declared
from taleloom.runtime.canon.ledger import (
    Assertion,
    Delta,
    Ledger,
    Mention,
    Report,
    Source,
    ThreadMove,
)
from taleloom.runtime.canon.reminders import Reminders
from taleloom.runtime.canon.reminders.claims import Truth
from taleloom.runtime.exports import export
from taleloom.runtime.memory import Memory
from taleloom.runtime.models.aids import Aids
from taleloom.runtime.steps import Say
from taleloom.runtime.trace import trace

WORLD = """
    player: Kit
    greetings: Dawn.
    speakers: {ada: {name: Ada Venn}, bram: {name: Bram}}
    variables: {dredged: false, depth: 3}
    facts:
      tide: The causeway floods at dusk.
      Ada: {aliases: [the miller, 綾], in: the mill, relations: {owes_money_to: Bram}}
      key: {subject: the brass key, held_by: Bram}
      Osk: {kind: person, status: dead}
    secrets:
      bell:
        text: Ada sank the bell {{depth}} fathoms down.
        about: [Ada, the bell]
        known_by: [Ada, Osk, Rose]
        if: dredged
        keywords: [I sank it]
        cover: {text: Tinkers stole it., told_by: Ada, believed_by: Bram}
    rules:
      knock: {when: player says "knock", then: {notify: Ada opens the door., style: story}}
    """
SECRET = "fathoms"
QUIET = "Rain falls."


class Table:
    """A story whose narrator says what it is told to, and whose observer notices nothing."""

    def __init__(self, ledger=False):
        self.reply = QUIET
        roles = {"narrator": lambda _: self.reply, "observer": lambda _: "{}"}
        self.troupe = Troupe(Aids(ledger=ledger), **roles)

    async def begin(self, store, world=WORLD):
        self.story = await self.troupe.begin(store, world)
        return self

    async def say(self, said="I wait.", reply=QUIET):
        """The prompt."""
        self.reply = reply
        await self.story.play(Say(said))
        await self.story.canon.caught_up()
        return self.troupe.asked["narrator"][-1]

    async def note(self, **parts):
        added = Addition(Delta(**parts))
        await self.story.canon.annotate(lambda c: [c.chronicle.on(c.line.head.depth, added)])
        await self.story.canon.caught_up()


def at(who, place):
    return Assertion(subject=who, relation="located_in", value=place)


async def test_the_narration_lets_a_secret_in_only_by_showing_one_who_knows_it(store):
    shows = [
        "Ada looks up.",
        "The miller wipes her hands.",
        '"No," says Ada Venn.',
        "Ada's eyes narrow.",
        "[speaker: Ada Venn] Hm.",
        "Rose waves.",
        "綾は顔を上げた。",
    ]
    does_not = [
        '"Ask Ada," he says.',
        "You think of Ada.",
        "Ada's coat hangs on the door.",
        "Ada Venn is nowhere to be seen.",
        "Osk lies under a sheet.",
        "The sun rose over Canada.",
        "「綾は留守だ」と男は言う。綾の傘がある。",
    ]
    table, let_in = await Table().begin(store), []
    for narration in shows + does_not:
        await table.say(reply=narration)
        let_in += [narration] * (SECRET in await table.say())
    assert let_in == shows


async def test_the_player_lets_it_in_by_addressing_one_who_knows_it(store):
    addresses = ["Ada, wait!", "i ask ada why", "Good day, Ada.", "綾さんに話しかける", "I knock."]
    does_not = ["I ask Bram about Ada.", "Where is Ada?", "Is Ada rich?", "Who sank the bell?"]
    table, let_in = await Table().begin(store), []
    for said in addresses + does_not:
        let_in += [said] * (SECRET in await table.say(said))
        await table.story.undo()
    assert let_in == addresses


async def test_its_condition_lets_it_in_with_who_knows_and_a_swipe_takes_that_back(store):
    table = await Table().begin(store)
    await table.say(reply="Mud. [dredged: true] [depth: 5]")
    assert within("secrets", await table.say()).endswith(
        "- Ada sank the bell 5 fathoms down. (Known to Ada Venn, Osk, Rose, and to no other"
        " character here. Ada Venn's false story: Tinkers stole it.)"
    )
    assert trace(store, table.story.id, table.story.line.head.id).exact
    await table.story.undo()
    await table.story.regenerate()
    assert SECRET not in await table.say()


async def test_with_no_ledger_its_keywords_end_the_hiding_but_unlock_nothing(store):
    table = await Table().begin(store)
    await table.say(reply='"I sank it," says Ada.')
    prompt = await table.say()
    assert SECRET in within("facts", prompt) and "<secrets>" not in prompt
    assert SECRET not in await table.say("Who sank the bell?")
    await table.story.undo(3)
    assert SECRET in within("secrets", await table.say("Ada, hello."))


async def test_the_ledger_knows_who_is_here_who_has_learned_it_and_who_has_died(store):
    table = await Table(ledger=True).begin(store)
    await table.note(claims=[at("you", "the mill")])
    assert SECRET in await table.say(reply="Ada sets off for the fair.")
    await table.note(claims=[at("Ada", "the fair")])
    assert SECRET not in await table.say("Ada, come back!")
    assert SECRET in await table.say("I go to the fair and greet Ada.", "Ada stumbles.")
    await table.note(claims=[Assertion(subject="Ada", relation="status", value="dead")])
    prompt = await table.say(reply="Bram arrives.")
    assert SECRET not in prompt and "- Ada Venn is dead" in prompt

    prompt = await table.say(reply="Bram kneels.")
    assert "- Bram believes, as Ada Venn told them: Tinkers stole it." in prompt
    told = Report(value="She did it.", secret="bell", speaker="Rose", listeners=["Bram"])
    await table.note(reports=[told.model_copy(update={"shown": False})])
    prompt = await table.say()
    assert "Known to Bram, Ada Venn" in within("secrets", prompt) and "believes" not in prompt

    await table.note(reports=[told])
    prompt = await table.say("What of the bell she sank?")
    assert SECRET in within("facts", prompt) and "<secrets>" not in prompt
    assert SECRET not in await table.say("I whistle.")


async def test_facts_come_best_first_and_only_when_they_matter(store):
    table = await Table(ledger=True).begin(store)
    assert "<facts>" not in await table.say(reply="Cy looks up.")
    lie = Report(subject="Osk", relation="status", value="alive", speaker="Bram", listeners=["Cy"])
    await table.note(
        entities=[Mention(name="Cy", kind="person")],
        claims=[
            Assertion(subject="brass key", relation="status", value="lost"),
            Assertion(relation="time", value="noon"),
        ],
        reports=[lie],
        threads=[ThreadMove(title="Find the bell"), ThreadMove(title="Eat", move="close")],
    )
    prompt = await table.say("I take the brass key to the causeway.")
    assert within("facts", prompt).splitlines()[1:] == [
        "- the brass key is lost",
        "- Cy wrongly believes, as Bram told them: Osk is alive",
        "- The time is noon",
        "- Still unresolved: Find the bell",
        "- The causeway floods at dusk.",
    ]
    assert trace(store, table.story.id, table.story.line.head.id).exact


async def test_with_no_ledger_what_may_have_changed_is_dated(store):
    facts = within("facts", await (await Table().begin(store)).say("Is Ada rich?"))
    assert facts.splitlines()[1:] == [
        "- At the story's start: Ada Venn is in the mill",
        "- Ada Venn owes money to Bram",
    ]


async def test_a_fact_comes_up_by_its_meaning_on_the_real_encoder(store):
    table, asked = await Table().begin(store), "Will the sea cover the road this evening?"
    assert "causeway" not in await table.say(asked)
    table.troupe.aids = Aids(meaning=True)
    await table.say()
    assert within("facts", await table.say(asked)).splitlines()[1:] == [
        "- The causeway floods at dusk."
    ]


async def test_the_opening_decides_what_macros_name_and_the_player_may_have_a_secret(store):
    table = await Table().begin(
        store,
        """
        greetings: [Dawn., {text: Dusk., start: {thief: Bo}}]
        variables: {thief: Al}
        secrets:
          theft: {text: "{{thief}} took the cup.", known_by: "{{thief}}"}
          own: {text: "{{user}} is a spy.", known_by: "{{user}}"}
        """,
    )
    prompt = await table.say("I greet Al.")
    assert "Al took" in within("secrets", prompt) and "Player is a spy" in within("facts", prompt)
    await table.story.greet(1, fresh=True)
    assert "took" not in await table.say("I greet Al.")
    assert "Bo took" in await table.say("I greet Bo.")


async def test_200_secrets_fit_a_small_prompt_and_the_one_asked_about_comes_first(store):
    secrets = {
        f"s{n}": {"text": f"Ada hid purse{n} " + "far away " * 9, "known_by": "Ada"}
        for n in range(200)
    }
    world = f"settings: {{context: 700, reply_length: 100}}\nsecrets: {json.dumps(secrets)}"
    table = await Table().begin(store, world)
    sent = within("secrets", await table.say("Ada, where is purse150?")).splitlines()[1:]
    assert "purse150" in sent[0] and len(sent) < 4
    assert trace(store, table.story.id, table.story.line.head.id).exact


async def test_a_player_is_never_sent_a_secret(store):
    table = await Table(ledger=True).begin(store)
    with table.story.watch() as events:
        assert SECRET in await table.say("Ada, hello.")
        sent = [event.model_dump_json() for event in drain(events)]
    sent.append(table.story.view().world("test", table.story.state).model_dump_json())
    whole = store.whole(table.story.id)
    sent += [export(whole, format).content.decode() for format in ("markdown", "jsonl")]
    assert "Ada, hello." in sent[-1]
    assert [word for word in (SECRET, "Tinkers", "causeway") if word in "".join(sent)] == []


def test_the_ledger_opens_with_what_panels_show_and_keeps_the_rest_unmet():
    world = package("""
        speakers: {killer: {name: Dr Lee}}
        variables: {bag: [lamp], at: Hall, found: false}
        facts: {doctor: {subject: Mina Lee, aliases: [Dr Lee], in: Vault}}
        panels:
          - {type: grid, variable: bag, items: {lamp: {description: Dented.}, gun: {}}}
          - {type: map, variable: at, places: {Hall: {}, Vault: {if: found}}}
        """).world
    ledger = Ledger()
    ledger.apply(declared(world, {"user": "Kit"}), "world", Source("", 0))
    met = {entity.name: bool(entity.shown) for entity in ledger.entities.values()}
    assert met == dict.fromkeys(["Kit", "lamp", "Hall"], True) | dict.fromkeys(
        ["Dr Lee", "gun", "Vault"], False
    )
    assert ledger.entity("Mina Lee") is ledger.entity("killer")
    assert ledger.shown.claims == {}


async def test_a_turn_runs_no_more_code_in_a_large_ledger(store):
    async def calls(count):
        facts = {f"Man{n}": {"in": f"Inn{n}", "text": f"He brews ale{n}."} for n in range(count)}
        table = await Table(ledger=True).begin(store, f"facts: {json.dumps(facts)}")
        story, made = table.story, []
        reminders = Reminders(story.world, False, store.vectors(story.id))
        reminders.catch_up(await story.canon.read(), 1)
        await table.note(claims=[at("Newcomer", "Inn3")])
        canon = await story.canon.read()
        sys.setprofile(lambda *event: made.append(1))
        try:
            at_turn = story.state, {}, "I ask Man7 and Newcomer for ale9.", ()
            memory = reminders.added_to(Memory(), canon, table.troupe.aids, *at_turn)
        finally:
            sys.setprofile(None)
        assert {"Newcomer is in Inn3", "Man9: He brews ale9."} < set(memory.facts)
        return len(made)

    await calls(20)
    assert await calls(1000) < await calls(200) * 1.2


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 9), st.sampled_from("AB"), st.sampled_from("xyz"))))
def test_an_index_that_follows_any_branches_equals_a_fresh_one(moves):
    ledgers, followed = [Ledger()], Truth()
    for number, (parent, who, what) in enumerate(moves):
        ledger, fresh = ledgers[parent % len(ledgers)].copy(), Truth()
        claims = at(who, what), Assertion(subject=who, value=what, ends=number % 3 == 2)
        # Ids repeat from branch to branch, as they do when a correction refolds the ledger.
        ledger.apply(Delta(claims=claims), f"d{len(ledger.truth.claims)}", Source("s", number))
        ledgers.append(ledger)
        followed.follow(ledger)
        fresh.follow(ledger)
        assert followed.lines == fresh.lines
    for truth in (each.truth for each in ledgers):
        latest = [*reversed(truth.claims.values())]
        moves = [c for c in latest if c.relation == "located_in"]
        assert [*truth.states("entity:a", "located_in")] == [
            c for c in moves if c.subject == "entity:a"
        ]
        assert [*truth.pointing_to("located_in", "entity:x")] == [
            c for c in moves if c.value == "entity:x"
        ]
        assert [*truth.about("entity:a")] == [
            c for c in latest if c.subject == "entity:a" and c not in moves
        ]
