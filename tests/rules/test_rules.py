from hypothesis import given, settings
from hypothesis import strategies as st

from support.play import package, playtest
from taleloom.rules import Rulebook
from taleloom.rules.happenings import Changed


async def test_every_trigger_fires_at_its_moment():
    await playtest(
        """
        variables: {hp: 5, crew: {start: {ada: 1, bo: 1}}}
        rules:
          start: {when: story starts, then: []}
          already: {when: hp == 5, then: []}
          late_start: {when: story starts, after_reply: true, then: []}
          each: {when: every turn, then: []}
          even: {when: every 2 turns, then: []}
          third: {when: turn 3, then: []}
          old: {when: turn >= 3, then: []}
          ada: {when: crew.ada changes, then: []}
          low: {when: hp drops below 5, then: []}
          high: {when: hp rises above 5, then: []}
          asks: {when: player says "ask*", then: []}
          asked: {when: player says "ask*", after_reply: true, then: []}
          hears: {when: narrator says "bell", then: []}
          press: {when: action press, then: [{emit: click}]}
          click: {when: event click, then: []}
        """,
        """
        opening: {fired: [start, already]}
        steps:
          - {say: Asking, reply: "A bell. [crew.bo: +1]", expect: {fired: [asks, asked, hears, each, late_start]}}
          - {say: bell, reply: "Ask. [hp: -1] [crew.ada: +1]", expect: {fired: [each, even, low, ada]}}
          - {say: x, reply: "A. [hp: +1]", expect: {fired: [old, each, third, already]}}
          - {say: x, reply: "A. [hp: +1]", expect: {fired: [each, even, high]}}
          - {action: press, expect: {fired: [press, click]}}
        """,
    )


async def test_a_hop_reads_one_snapshot_and_runs_by_priority():
    await playtest(
        """
        variables: {gold: 5, log: ""}
        rules:
          buy: {when: action buy, if: gold >= 5, then: [gold -= 5, log += gold]}
          poor: {when: action buy, if: gold < 5, then: [log += "poor"]}
          first: {when: action buy, priority: 1, then: [log += "!"]}
        """,
        """
        steps:
          - {action: buy, expect: {fired: [first, buy], state: {log: "!0"}}}
          - {action: buy, expect: {fired: [first, poor]}}
        """,
    )


async def test_once_and_cooldown_are_spent_only_by_then():
    await playtest(
        """
        variables: {open: {start: false, player: write}}
        rules:
          gift: {when: every turn, if: open, once: true, then: [], else: [{notify: Shut.}]}
          rest: {when: every turn, if: open, cooldown: 2, then: []}
        """,
        """
        steps:
          - {say: a, reply: A., expect: {fired: [], notices: [Shut.]}}
          - {set: {open: true}}
          - {say: a, reply: A., expect: {fired: [gift, rest]}}
          - {say: a, reply: A., expect: {fired: [], notices: []}}
          - {reload: true}
          - {say: a, reply: A., expect: {fired: [rest]}}
        """,
    )


async def test_else_branches_that_feed_each_other_stop():
    await playtest(
        """
        variables: {n: 0}
        rules:
          echo: {when: n changes, if: false, then: [], else: [n += 1]}
        """,
        """
        steps: [{say: a, reply: "A. [n: +1]", expect: {state: {n: 2}}}]
        """,
    )


async def test_dice_differ_from_roll_to_roll_but_not_after_a_regenerate():
    world = """
        variables: {rolls: []}
        rules:
          cast: {when: player says "cast", then: 'rolls += [roll("d1000000"), roll("d1000000")]'}
        """
    script = "seed: %d\nsteps: [{say: cast, reply: A.}, {regenerate: B.}, {say: cast, reply: C.}]"
    _, first, again, second = await playtest(world, script % 1)
    assert first.state == again.state
    assert len(set(second.state["rolls"])) == 4
    assert (await playtest(world, script % 2))[1].state != first.state


async def test_chance_is_a_share_of_the_times():
    reports = await playtest(
        """
        variables: {a: 0, b: 0, never: 0}
        rules:
          a: {when: action go, chance: 25%, then: a += 1}
          b: {when: action go, chance: 0.75, then: b += 1}
          never: {when: action go, chance: 0, then: never += 1}
        """,
        "steps:\n" + "  - action: go\n" * 200,
    )
    state = reports[-1].state
    assert 30 < state["a"] < 70 and 130 < state["b"] < 170 and state["never"] == 0


async def test_instructions_notes_and_switches_reach_the_prompt():
    await playtest(
        """
        variables: {hp: 5}
        entries: {omen: {text: OMEN, enabled: false}}
        rules:
          curse:
            when: action curse
            then:
              - instruct: "CURSED at {{hp}}"
              - {instruct: BRIEF, turns: 1}
              - tell: ONCE
              - enable: omen
              - enable: drain
          drain: {when: every turn, enabled: false, then: hp -= 1}
          cure: {when: action cure, then: [{withdraw: curse}, {disable: omen}, {disable: drain}]}
        """,
        """
        steps:
          - {say: a, reply: A., expect: {prompt_lacks: [OMEN], fired: []}}
          - {action: curse}
          - {say: a, reply: A., expect: {prompt_has: [OMEN, CURSED at 5, BRIEF, ONCE]}}
          - {say: a, reply: A., expect: {prompt_has: [CURSED at 4], prompt_lacks: [BRIEF, ONCE]}}
          - {action: cure}
          - {say: a, reply: A., expect: {prompt_lacks: [OMEN, CURSED], state: {hp: 3}}}
        """,
    )


async def test_timers_ring_in_order_repeat_and_can_be_cancelled():
    await playtest(
        """
        rules:
          arm:
            when: action arm
            then:
              - {start_timer: drip, seconds: 10}
              - {start_timer: fuse, seconds: 25}
              - {start_timer: dawn, turns: 2}
          drip: {when: timer drip, then: [{start_timer: drip, seconds: 10}]}
          fuse: {when: timer fuse, then: [{cancel_timer: drip}]}
          dawn: {when: timer dawn, then: []}
        """,
        """
        steps:
          - {wait: 100}
          - {action: arm}
          - {wait: 9.9, expect: {fired: []}}
          - {wait: 1000, expect: {fired: [drip, drip, fuse]}}
          - {say: a, reply: A., expect: {fired: []}}
          - {say: a, reply: A., expect: {fired: [dawn]}}
          - {say: a, reply: A., expect: {fired: []}}
        """,
    )


async def test_a_rule_can_start_a_turn_and_an_ending_its_epilogue():
    await playtest(
        """
        variables: {hp: 5}
        rules:
          leap: {when: action leap, then: [{narrate: Describe the LEAP.}]}
          fall: {when: hp <= 0, then: [{end: "{{user}} fell.", epilogue: Write a LAMENT.}, {end: No.}]}
        """,
        """
        persona: Ada
        steps:
          - {action: leap, reply: Up., expect: {text: Up., prompt_has: [LEAP]}}
          - action: leap
            reply: ["Down. [hp: -5]", Alas.]
            expect: {text: Alas., ending: Ada fell., prompt_has: [LAMENT, Down.]}
          - {undo: 1, expect: {text: Up., ending: null, state: {hp: 5}}}
          - {say: a, reply: A., expect: {prompt_lacks: [Describe the LEAP]}}
        """,
    )


async def test_the_narrator_cannot_be_made_to_talk_for_ever():
    await playtest(
        "rules: {more: {when: every turn, then: narrate}}",
        "steps: [{say: a, reply: [One., Two.], expect: {text: Two., fired: [more, more]}}]",
    )


async def test_actions_are_checked_and_carry_their_choice():
    await playtest(
        """
        variables: {gold: 4, bag: [], prices: {start: {Rope: 3, Oil: 1}}}
        actions:
          buy: {label: Buy…, if: gold > 0, choose: prices}
        rules:
          buy: {when: action buy, then: ["gold -= prices[choice]", bag += choice]}
        """,
        """
        steps:
          - {action: buy, choice: rope, expect: {state: {gold: 1, bag: [Rope]}}}
          - {action: buy, choice: Gem, expect: {refused: 1, fired: []}}
          - {action: buy, expect: {refused: 1}}
          - {action: sell, expect: {refused: 1}}
          - {set: {gold: 99}, expect: {refused: 1, state: {gold: 1}}}
          - {action: buy, choice: Oil}
          - {action: buy, choice: Oil, expect: {refused: 1, state: {bag: [Rope, Oil]}}}
          - {say: a, reply: A., expect: {prompt_order: ["Buy: Rope", "Buy: Oil"], prompt_lacks: [Gem]}}
        """,
    )


async def test_a_failing_line_is_reported_and_the_rest_run():
    reports = await playtest(
        """
        variables: {n: 0}
        rules: {odd: {when: action go, then: [n = 1 / n, n += 2]}}
        """,
        """
        steps:
          - {action: go, expect: {state: {n: 2}}}
          - {say: a, reply: A., expect: {prompt_lacks: [zero]}}
        """,
    )
    assert [refusal.reason for refusal in reports[1].refused] == ["it divides by zero"]


CROSSINGS = [(way, limit) for way in ("drops below", "rises above") for limit in range(-3, 4)]
RULES = "".join(f"  {way} {n}: {{when: x {way} {n}, then: []}}\n" for way, n in CROSSINGS)
RULEBOOK = Rulebook(package(f"variables: {{x: 0}}\nrules:\n{RULES}").world)


@settings(derandomize=True)
@given(st.integers(-8, 8), st.integers(-8, 8))
def test_the_index_finds_exactly_the_strict_crossings(old, new):
    old, new = old / 2, new / 2
    crossed = [
        f"{way} {n}"
        for way, n in CROSSINGS
        if (old >= n > new if way == "drops below" else old <= n < new)
    ]
    assert [woken.rule for woken in RULEBOOK.woken_by(Changed("x", old, new))] == crossed
