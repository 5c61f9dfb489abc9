"""Yumina worlds play as they did there, less its bugs."""

import json

import pytest

from support.yumina import playtest, said, translate
from taleloom.spec.dice import Dice
from taleloom.spec.evaluate import Scope, evaluate
from taleloom.spec.expressions import Expression

VARIABLES = """
        variables:
          - {id: n, name: The Count, type: number, defaultValue: 6}
          - {id: zero, name: 零, type: number, defaultValue: 0}
          - {id: my-word, type: string, defaultValue: Oak}
          - {id: rank, type: string, defaultValue: "10"}
          - {id: lit, type: boolean, defaultValue: true}
          - {id: bag, type: json, defaultValue: [rope, {name: lamp, oil: 2}]}
          - {id: past, type: json, defaultValue: ""}
          - {id: box, type: json, defaultValue: {a: 2, items: [x, y], open: true}}
"""


def value_of(world, source):
    starts = {id: variable["start"] for id, variable in world["variables"].items()}
    return evaluate(Expression(source).tree, Scope(starts, Dice("")))


@pytest.mark.parametrize(
    ("test", "holds"),
    [
        (("n", "gte", 6), True),
        (("n", "eq", "6"), True),
        (("n", "neq", "6"), False),
        (("n", "gt", " 1.5"), True),
        (("n", "gt", "10"), False),
        (("n", "gt", "few"), False),
        (("n", "neq", "few"), True),
        (("rank", "gte", 9), True),
        (("rank", "gt", "9"), True),
        (("rank", "eq", 10), True),
        (("rank", "eq", "10.0"), False),
        (("box.a", "eq", "2"), True),
        (("box.a", "lt", "10"), True),
        (("box.b", "neq", "1"), False),
        (("lit", "eq", "true"), True),
        (("lit", "neq", "false"), True),
        (("n", "about", 6), False),
        (("The Count", "eq", 6), False),
        (("lit", "eq", 1), False),
        (("lit", "eq", False), False),
        (("nothing", "neq", 1), False),
        (("box.b", "neq", 1), False),
        (("box.items.1", "eq", "y"), True),
        (("box", "contains", "a"), False),
        (("box.items", "eq", ["x", "y"]), True),
        (("my-word", "contains", "oa"), False),
        (("my-word", "contains", "Oa"), True),
        (("my-word", "gt", "A"), False),
        (("bag", "contains", "lamp"), True),
        (("bag", "not_contains", "rope"), False),
    ],
)
def test_conditions_compare_what_was_meant(test, holds):
    condition = json.dumps(dict(zip(("variableId", "operator", "value"), test, strict=True)))
    world = translate(f"{VARIABLES}        entries: [{{id: e, conditions: [{condition}]}}]").world
    assert value_of(world, world["entries"]["e"].get("if", "true")) is holds


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("2 ^ 3 ^ 2", 64),
        ("-2 ^ 2", 4),
        ("{The Count} ÷ 零 + 1", 1),
        ("n − (2 − 1) × 3", 3),
        ("12 / (n * 2) % 4", 1),
        ("(n > 5) * 10 + lit", 11),
        ("if(!lit || n >= 6 && {my-word} === 'Oak', len(bag), 0)", 2),
        ("clamp(box.a * 9, 0, ceil(9.1))", 10),
    ],
)
def test_formulas(formula, value):
    world = translate(
        f"{VARIABLES}          - {{id: f, type: number, formula: {json.dumps(formula, ensure_ascii=False)}}}"
    ).world
    assert value_of(world, world["variables"]["f"]["formula"]) == value


@pytest.mark.parametrize(
    ("effect", "state"),
    [
        ("path: The Count, operation: multiply, valueRef: box.a", "n: 12"),
        ("path: n, operation: add, value: '1'", "n: 7"),
        ("path: n, operation: add, value: some", "n: 6"),
        ("path: my-word, operation: add, value: 1", "my-word: Oak"),
        ("""path: my-word, operation: append, value: ' "old"'""", """my-word: 'Oak "old"'"""),
        ("path: lit, operation: toggle", "lit: false"),
        ("path: past, operation: push, value: [1, 2]", "past: [[1, 2]]"),
        ("path: bag, operation: delete, value: 0", "bag: [{name: lamp, oil: 2}]"),
        ("path: bag, operation: delete, value: {name: lamp}", "bag: [rope]"),
        ("path: bag, value: '[1]'", "bag: [1]"),
        ("path: box, operation: delete, value: items", "box: {a: 2, open: true}"),
        ("path: box.items, operation: delete, value: 0", "box: {a: 2, items: [y], open: true}"),
        ("path: box.open, operation: delete, value: ''", "box: {a: 2, items: [x, y]}"),
        (
            "path: 'box.items[1]', operation: append, value: z",
            "box: {a: 2, items: [x, yz], open: true}",
        ),
        (
            "path: box.b.c, operation: push, value: 1",
            "box: {a: 2, items: [x, y], open: true, b: {c: [1]}}",
        ),
        (
            "path: box.b, operation: merge, value: {c d: 1}",
            "box: {a: 2, items: [x, y], open: true, b: {c d: 1}}",
        ),
        (
            "path: box.b, operation: append, value: z",
            "box: {a: 2, items: [x, y], open: true, b: z}",
        ),
        ("path: n, operation: subtract, value: '{param.k}'", "n: 2"),
        ("path: my-word, value: '{参数.k} of {param.what}'", "my-word: 4 of ale"),
        (
            "path: past, operation: push, value: {name: '{param.what}', n: '{param.k}'}",
            "past: [{name: ale, n: 4}]",
        ),
        ("path: n, valueRandom: {kind: range, min: -3, max: -3}", "n: -3"),
        ("path: n, valueRandom: {kind: dice, count: 2, sides: 1, modifier: 1}", "n: 3"),
        (
            "path: my-word, valueRandom: {kind: list, candidates: [a, b], weights: [0, 1]}",
            "my-word: b",
        ),
    ],
)
async def test_writes(effect, state):
    await playtest(
        f"{VARIABLES}        reactions: [{{id: r, when: {{eventType: 'action:fired'}}, then: [{{type: set, {effect}}}]}}]",
        f"steps: [{{action: go, choice: {{k: '4', what: ale}}, expect: {{refused: 0, state: {{{state}}}}}}}]",
    )


async def test_a_pick_avoids_the_latest_and_can_keep_what_it_has():
    reports = await playtest(
        VARIABLES
        + """
        reactions:
          - {id: r, when: {eventType: "action:fired"}, then: [{path: my-word, valueRandom: {kind: list, candidates: [a, b], historyVar: past, cooldown: 2, onExhausted: keep}}]}
        """,
        "steps: [action: go, action: go, action: go]",
    )
    first, second, third = (report.state["my-word"] for report in reports[1:])
    assert ({first, second}, third) == ({"a", "b"}, second)


async def test_rule_triggers():
    await playtest(
        VARIABLES
        + """
        rules:
          - {id: start, trigger: {type: session-start}}
          - {id: turns, trigger: {type: turn-count, atTurn: 1, everyNTurns: 3}}
          - {id: word, trigger: {type: keyword, keywords: [cat], secondaryKeywords: [red, big], secondaryKeywordLogic: NOT_ALL}}
          - {id: heard, trigger: {type: ai-keyword, keywords: ['/do+m\\b/']}, maxFireCount: 1, chance: null}
          - {id: count, trigger: {type: state-change, variableId: n}}
          - {id: any, trigger: {type: manual}}
          - {id: low, trigger: {type: variable-crossed, variableId: n, direction: drops-below, threshold: 5}}
          - {id: old, trigger: action, actionId: go, effects: [{variableId: zero, operation: add, value: 1}], notificationTemplate: It went.}
        """,
        """
        opening: {fired: []}
        steps:
          - {say: big cats, reply: Doom., expect: {fired: [word, heard, turns, start]}}
          - {say: big red cats, reply: "Doom. [n: -1]", expect: {fired: [count, any]}}
          - {say: x, reply: "[n: -1] Hm.", expect: {fired: [turns, count, any, low]}}
          - {action: go, expect: {fired: [old, any], notices: []}}
          - {say: x, reply: Hm., expect: {fired: [], prompt_has: [It went.]}}
        """,
    )


async def test_reactions_match_events_and_explain_only_failed_conditions():
    await playtest(
        VARIABLES
        + """
        reactions:
          - id: ask
            when: {eventType: "message:user", match: {content: {operator: contains, value: "Knock，ring"}}}
            then: [{type: emit, event: {type: "door:open", wide: 3}}, {type: emit, event: {type: "action:fired", actionId: nod}}]
          - {id: wide, when: {eventType: "door:*", match: {wide: {operator: gt, value: 2}}}, then: [{type: emit, event: {type: "ui:moment", title: Door, message: It opens., collect: past}}]}
          - {id: nod, when: {eventType: "action:fired", match: {actionId: {operator: eq, value: nod}}}}
          - id: pay
            when: {eventType: "action:fired", match: {actionId: {operator: eq, value: pay}}}
            conditions: [{variableId: n, operator: gte, value: 4}]
            stopConditions: [{variableId: lit, operator: eq, value: true}]
            elseMessage: Too poor for {param.what}.
            then: [{path: n, operation: subtract, value: 4}]
          - {id: two, when: {eventType: "state:changed", match: {newValue: {operator: eq, value: 2}}}}
          - {id: cross, when: {eventType: "state:crossed", match: {variableId: {operator: eq, value: n}, threshold: {operator: eq, value: 3}}}}
        """,
        """
        steps:
          - {say: I KNOCK, reply: Hm., expect: {fired: [ask, wide, nod, wide-moment], notices: [It opens.]}}
          - {say: ring, reply: Hm., expect: {notices: [], state: {past: [Door]}}}
          - {action: pay, expect: {fired: [], notices: []}}
          - {set: {lit: false}}
          - {action: pay, expect: {fired: [pay, two, cross]}}
          - {action: pay, choice: {what: ale}, expect: {notices: [Too poor for ale.]}}
        """,
    )


async def test_timers_work():
    await playtest(
        """
        rules:
          - {id: light, trigger: {type: action, actionId: light}, actions: [{type: start-timer, timerId: fuse, duration: 10}]}
        reactions:
          - {id: hold, when: {eventType: "action:fired", match: {actionId: {operator: eq, value: hold}}}, then: [{path: "@timer.pause", value: fuse}]}
          - {id: free, when: {eventType: "action:fired", match: {actionId: {operator: eq, value: free}}}, then: [{path: "@timer.resume", value: {id: fuse}}]}
          - {id: bang, when: {eventType: "timer:fired", match: {timerId: {operator: eq, value: fuse}}}}
          - {id: tick, when: {eventType: "clock:every", match: {seconds: {operator: eq, value: 30}}}}
        """,
        """
        steps:
          - {action: light}
          - {action: hold}
          - {wait: 35, expect: {fired: [tick]}}
          - {action: free}
          - {wait: 11, expect: {fired: [bang]}}
        """,
    )


async def test_entries_and_worldbooks():
    await playtest(
        VARIABLES
        + """
        settings: {lorebookScanDepth: 1, lorebookRecursionDepth: 1}
        worldbooks:
          - {id: cave, activation: {mode: keywords, keywords: [cave], leaveKeywords: [out]}}
          - {id: second, activation: {mode: greeting, greetingIds: [g2]}}
          - {id: spy, station: {kind: worker}}
        entries:
          - {id: g2, role: greeting, position: 2, content: "Two {{n}}", initialVariables: {The Count: 9}}
          - {id: g1, role: greeting, position: 1, content: One}
          - {id: bat, keywords: [bat], content: BATS eat moths}
          - {id: moth, keywords: [moth], content: MOTHS}
          - {id: shy, keywords: [moth], excludeRecursion: true, content: SHY}
          - {id: base, position: 5, alwaysSend: true, keywords: [never], content: "BASE bat {{turnCount}}{{original}} {{pick::a::b}}{{pick::c::d::e}}"}
          - {id: gated, alwaysSend: true, conditions: [{variableId: zero, operator: gt, value: 0}], content: GATED}
          - {id: standby, content: STANDBY}
          - {id: in-cave, alwaysSend: true, worldbookId: cave, content: CAVE}
          - {id: in-second, alwaysSend: true, worldbookId: second, content: SECOND}
          - {id: stray, alwaysSend: true, worldbookId: gone, content: STRAY}
          - {id: unplaced, alwaysSend: true, worldbookId: unplaced, content: UNPLACED}
          - {id: secret, alwaysSend: true, worldbookId: spy, content: SECRET}
        rules: [{id: r, trigger: {type: action, actionId: go}, actions: [{type: toggle-entry, entryId: standby, enabled: true}]}]
        """,
        """
        opening: {text: One}
        steps:
          - {greeting: 1, expect: {text: Two 9}}
          - {say: hi, reply: Hm., expect: {prompt_has: [BASE bat 1 be, SECOND, STRAY], prompt_lacks: [BATS, GATED, STANDBY, CAVE, UNPLACED, SECRET]}}
          - {action: go}
          - {say: combat in caves, reply: Hm., expect: {prompt_has: [STANDBY, CAVE], prompt_order: [BASE bat 2 ae, BATS, MOTHS], prompt_lacks: [SHY]}}
          - {say: out, reply: Hm., expect: {prompt_lacks: [CAVE, BATS]}}
        """,
    )


async def test_over_budget_position_beats_score():
    await playtest(
        """
        settings: {lorebookBudgetCap: 1}
        entries:
          - {id: a, position: 2, keywords: [x, y], content: LATER}
          - {id: b, position: 1, keywords: [x], content: EARLIER}
        """,
        "steps: [{say: x y, reply: Hm., expect: {prompt_has: [EARLIER], prompt_lacks: [LATER]}}]",
    )


async def test_music_follows_keywords_and_falls_back():
    await playtest(
        VARIABLES
        + """
        audioTracks: [{id: calm, url: "@asset:1"}, {id: war, url: "@asset:2"}, {id: dirge, url: "@asset:3"}, {id: after, url: "@asset:4"}]
        bgmPlaylist: {tracks: [calm], waitForFirstMessage: true}
        conditionalBGM:
          - {id: fight, targetTrackId: war, triggerType: keyword, keywords: [attack]}
          - {id: hurt, targetTrackId: dirge, conditions: [{variableId: n, operator: lt, value: 3}], fallback: after}
        """,
        """
        opening: {playing: []}
        steps:
          - {say: I attack, reply: Hm., expect: {playing: [war]}}
          - {say: I rest, reply: Hm., expect: {playing: [calm]}}
          - {set: {n: 1}, expect: {playing: [dirge]}}
          - {set: {n: 5}, expect: {playing: [after]}}
        """,
    )


async def test_reply_rules():
    await playtest(
        VARIABLES
        + """
        replyRules:
          - {id: s, match: {tag: status}, hide: true, to: [{kind: fields}]}
          - {id: p, match: {pattern: 'Found: (\\w+)'}, to: [{kind: variable, variableId: past, op: push}, {kind: event, name: found}]}
        reactions: [{id: r, when: {eventType: found}}]
        """,
        'steps: [{say: x, reply: "Found: key <status>The Count: 2</status>", expect: {text: "Found: key", fired: [r], state: {n: 2, past: [key]}}}]',
    )


async def test_triggered_system_entries_come_between_the_examples_and_the_history():
    await playtest(
        """
        entries:
          - {id: deep, section: chat-history, depth: 4, position: -2, alwaysSend: true, content: DEEP}
          - {id: owl, position: -1, keywords: [owl], content: OWL}
          - {id: voice, alwaysSend: true, content: VOICE}
          - {id: talk, role: example, alwaysSend: true, content: TALK}
          - {id: hello, role: greeting, content: HELLO}
        """,
        "steps: [{say: owl, reply: Hm., expect: {prompt_order: [VOICE, TALK, OWL, DEEP, HELLO]}}]",
    )


async def test_injected_directives_keep_the_order_of_their_positions():
    positions = ["top", "before_char", "after_char", "auto", "bottom"]
    actions = [{"type": "inject-directive", "content": f"={p}=", "position": p} for p in positions]
    order = ["=top=", "=before_char=", "VOICE", "=after_char=", "=auto=", "=bottom="]
    await playtest(
        f"""
        entries: [{{id: voice, alwaysSend: true, content: VOICE}}]
        rules: [{{id: r, trigger: {{type: action, actionId: go}}, actions: {actions[::-1]}}}]
        """,
        f"steps: [{{action: go}}, {{reload: true}}, {{say: x, reply: Hm., expect: {{prompt_order: {order}}}}}]",
    )


@pytest.mark.parametrize(("asked", "hops"), [(None, 5), (7, 7), (99, 20)])
async def test_a_chain_ends_after_its_hops_with_its_formulas_worked_out(asked, hops):
    reactions = [
        {
            "id": f"r{n}",
            "when": {"eventType": f"step{n}" if n else "turn:complete"},
            "maxChainDepth": asked,
            "then": [
                {"type": "set", "path": "n", "operation": "add", "value": 1},
                {"type": "emit", "event": {"type": f"step{n + 1}"}},
            ],
        }
        for n in range(25)
    ]
    variables = [{"id": "n", "type": "number"}, {"id": "twice", "type": "number", "formula": "n*2"}]
    await playtest(
        {"variables": variables, "reactions": reactions},
        f"steps: [{{say: x, reply: Hm., expect: {{state: {{n: {hops}, twice: {hops * 2}}}}}}}]",
    )


async def test_a_path_cannot_make_a_key_that_javascript_inherits():
    await playtest(
        "variables: [{id: yard, type: json, defaultValue: {prototype: {hull: 1}}}]",
        """
        steps:
          - say: x
            reply: "Hm. [yard.__proto__.a: 1] [yard.b.constructor: 1] [yard.prototype.hull: +1]"
            expect: {refused: 2, state: {yard: {prototype: {hull: 2}}}}
        """,
    )


async def test_numbers_typed_as_text_work_wherever_a_rule_needs_one():
    source = """
        variables: [{id: hp, type: number, defaultValue: 10}, {id: seen, type: number}]
        reactions:
          - id: bleed
            when: {eventType: "turn:complete", match: {turnCount: {operator: every, value: "2"}}}
            conditions: [{variableId: hp, operator: gt, value: "9"}]
            then: [{type: set, path: hp, operation: subtract, value: "4"}]
          - id: crossed
            when: {eventType: "state:crossed", match: {variableId: hp, threshold: "8"}}
            then: [{type: set, path: seen, operation: add, value: "1"}]
          - id: six
            when: {eventType: "state:changed", match: {variableId: hp, newValue: "6"}}
            then: [{type: set, path: seen, operation: add, value: 10}]
          - id: clock
            when: {eventType: "clock:every", match: {seconds: "30"}}
            then: [{type: set, path: hp, operation: multiply, value: "0.5"}]
    """
    assert "written as text" in said(translate(source), "repaired")
    assert not said(translate(source), "will-not-run")
    await playtest(
        source,
        """
        steps:
          - {say: One, reply: Yes., expect: {state: {hp: 10}}}
          - {say: Two, reply: Yes., expect: {state: {hp: 6, seen: 11}}}
          - {wait: 30, expect: {state: {hp: 3}}}
        """,
    )


def test_a_condition_that_can_never_hold_is_reported():
    test = "{variableId: n, operator: gt, value: few}"
    translation = translate(f"{VARIABLES}        entries: [{{id: e, conditions: [{test}]}}]")
    assert translation.world["entries"]["e"]["if"] == "false"
    assert "the entry 'e'" in said(translation, "will-not-run")
