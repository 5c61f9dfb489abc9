"""Exploring finds planted faults and nothing else, and each playtest that it writes replays."""

import asyncio
from pathlib import Path

import pytest

from support.mill import mill
from support.world_files import HEAD, save
from taleloom.runtime.explore import explore
from taleloom.runtime.explore.words import words_for
from taleloom.runtime.playtest import play, read_script
from taleloom.spec.keywords import matcher_for
from taleloom.spec.loading import load_world

WORLDS = Path(__file__).parents[3] / "worlds"
TURNS = 1200


def replayed(package, finding):
    """Its steps, after holding that they show the finding on a real story."""

    async def run():
        return [played async for played in play(package, script)]

    script = read_script(finding.playtest.encode(), "found.yaml")
    *earlier, last = steps = asyncio.run(run())
    if finding.kind == "invariant":
        assert f"invariant {finding.id}: {finding.why[:-1]}" in last.misses
    elif finding.kind == "failure":
        assert any(miss.startswith("refused: ") for miss in last.misses)
        assert any(refusal.reason in finding.why for refusal in last.report.refused)
    else:
        assert last.misses == []
    assert [miss for played in earlier for miss in played.misses] == []
    assert not any(r.source.startswith("The action") for s in steps for r in s.report.refused)
    return script.steps


def explored(tmp_path, body, turns=300):
    package = load_world(save(tmp_path, HEAD + body))
    findings = explore(package.world, [], turns, "0").findings
    for finding in findings:
        replayed(package, finding)
    return findings


@pytest.mark.parametrize("seed", "012")
def test_a_sound_world_has_no_findings(tmp_path, seed):
    found = explore(mill(tmp_path).world, [], TURNS, seed)
    assert found.findings == []
    assert found.reached == {"rule": (11, 11), "entry": (3, 3), "action": (6, 6), "ending": (2, 2)}


# The swaps that plant it; all that is then found; a part of the first one's reason, and how many
# steps its playtest has at most.
FAULTS = {
    "a purchase that does not check the price": (
        [("coins >= 6 and", "coins >= 4 and")],
        ["invariant solvent"],
        "`coins >= 0` is false (coins is -",
        4,
    ),
    "a quest item that can be had twice": (
        [("{notify: Nothing bites.}", 'bag += "key"')],
        ["invariant one_key"],
        '`len(bag) <= 1` is false (bag is ["key", "key"])',
        7,
    ),
    "a division by zero on the last sack": (
        [("(sacks + 1)", "sacks")],
        ["failure carry"],
        "`share = coins / sacks` was refused: it divides by zero",
        5,
    ),
    "a key that can be lost for good": (
        [("{notify: Nothing bites.}", 'bag -= "key"')],
        ["dead-end fish"],
        'bag: ["key"] → []',
        8,
    ),
    "money that can be wasted": (
        [("{notify: Nothing bites.}", '"coins = max(coins - 1, 0)"')],
        ["dead-end fish"],
        "coins: ",
        12,
    ),
    "a price that nobody can earn": (
        [
            ("  light: {if", "  boat: {if: coins >= 12}\n  light: {if"),
            ("action fish", "[action fish, action boat]"),
        ],
        ["action boat"],
        "`coins >= 12` is false (coins is 9)",
        5,
    ),
    "a misspelt item in a condition": (
        [("opened and trust == 5", 'opened and "Key" in bag')],
        ["ending stay"],
        '`"Key" in bag` is false (bag is ["key"])',
        9,
    ),
    "an ending that another always forestalls": (
        [
            ('player says "stay"', 'player says "farewell"'),
            ("opened and trust == 5", "opened and lit and trust == 5"),
        ],
        ["ending stay"],
        'another ending first: "You go home rich."',
        15,
    ),
    "a rule whose condition its trigger has just undone": (
        [
            (
                "timer wick, then: lit = false}",
                "timer wick, then: [lit = false, emit: dark]}\n  fright: {when: event dark, if: lit, then: trust -= 1}",
            )
        ],
        ["rule fright"],
        "The event `dark` was emitted, but `lit` is false",
        3,
    ),
    "a timer that is always cancelled": (
        [("  friend:", "  steady: {when: lit changes, then: {cancel_timer: wick}}\n  friend:")],
        ["rule gutter"],
        "Nothing woke it: `timer wick`",
        0,
    ),
    "an entry for a state that never comes about": (
        [('lit and room == "loft"', 'opened and "key" not in bag')],
        ["entry ghost"],
        "is false",
        2,
    ),
    "an entry that always loses its group": (
        [
            ("[miller], text", "[wheel], groups: mill, text"),
            ("water], text", "water], groups: mill, wins_group: true, text"),
        ],
        ["entry miller"],
        "Another entry won its group",
        1,
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_is_found_with_a_short_playtest(tmp_path, fault):
    swaps, expected, why, most_steps = FAULTS[fault]
    package = mill(tmp_path, *swaps)
    findings = explore(package.world, [], TURNS, "0").findings
    assert [f"{finding.kind} {finding.id}" for finding in findings] == expected
    assert why in findings[0].why
    assert "impossible" not in findings[0].message + findings[0].why
    assert len(replayed(package, findings[0])) <= most_steps


def test_the_narrators_legal_directives_can_break_an_invariant(tmp_path):
    body = """
variables: {hp: {start: 10, max_change: 3}, gold: {start: 1, ai: read}}
invariants: {alive: hp >= 0, rich: gold > 0}
"""
    (finding,) = explored(tmp_path, body)
    assert finding.id == "alive" and finding.playtest.count("[hp: ") == 4


def test_a_fault_of_the_opening_needs_no_step(tmp_path):
    body = """
variables: {n: {start: 0, ai: read}}
rules: {split: {when: story starts, then: n = 1 / n}}
invariants: {some: n > 0}
"""
    package = load_world(save(tmp_path, HEAD + body))
    findings = explore(package.world, [], 50, "0").findings
    assert [(f.kind, replayed(package, f)) for f in findings] == [
        ("invariant", ()),
        ("failure", ()),
    ]


def test_every_way_of_moving_a_story_is_tried(tmp_path):
    body = r"""
settings: {recursion: 1}
books: {sea: {keywords: [ahoy]}}
variables:
  crew: {start: {ada: {trust: 0}}}
  bag: []
  secret: {start: false, enabled: false}
entries:
  first: {keywords: [anchor], text: It lies by the capstan.}
  second: {keywords: [capstan], woken_by: entries, text: It creaks.}
  both: {keywords: [rope], also_all: [tar, '/kn[o0]t\d{2}/'], book: sea, text: It holds.}
  late: {keywords: ["{{user}}"], delay: 30, sticky: 2, text: At last.}
  aside: {moves: narrate, text: Go on.}
  draft: {enabled: false, text: Not yet.}
captures: {mood: {tag: mood, emit: felt}, omen: {pattern: "/omen of (doom|rain)/", emit: omen}}
actions: {nap: Nap}
rules:
  nap: {when: action nap, then: [narrate, {enable: dream}, {enable: secret}]}
  dream: {when: every 7 turns, enabled: false, once: true, then: {start_timer: wake, turns: 9}}
  wake: {when: timer wake, then: {notify: Up.}}
  tick: {when: every 90 seconds, chance: 10%, then: {notify: Tick.}}
  grim: {when: event felt, if: event.text == "grim", then: {notify: Oh.}}
  omen: {when: event omen, then: {notify: Ah.}}
  told: {when: secret, then: {notify: Hush.}}
  close: {when: crew.ada.trust >= 40 and "map" in bag, then: {notify: Hi.}}
  late: {when: turn 120, then: {notify: Late.}}
  lucky: {when: story starts, chance: 30%, then: {notify: Luck.}}
"""
    assert [(f.id, f.why) for f in explored(tmp_path, body, 1500)] == []


def test_a_long_way_to_an_ending_is_no_dead_end(tmp_path):
    body = """
variables: {lost: {start: false, ai: read}, steps: {start: 0, ai: read}}
actions: {home: {if: not lost}, stray: Stray, walk: {if: lost}}
rules:
  home: {when: action home, then: {end: Home.}}
  stray: {when: action stray, then: lost = true}
  walk: {when: action walk, then: steps += 1}
  out: {when: steps >= 400, then: {end: Out.}}
"""
    assert "dead-end" not in [finding.kind for finding in explored(tmp_path, body, 100)]


def test_a_playtest_shows_the_way_unless_it_cheats(tmp_path):
    body = """
variables: {code: {start: 0, ai: read, player: write}}
rules: {open: {when: code changes, if: code * code % 1009 == 3, then: {notify: Open.}}}
"""
    world = load_world(save(tmp_path, HEAD + body)).world

    def missed(script):
        return [f.id for f in explore(world, [read_script(script, "s")], 100, "0").findings]

    assert missed(b"steps: [{set: {code: 149}}]") == []
    assert missed(b"steps: [{force: {code: 149}}]") == ["open"]
    assert missed(b"state: {code: 1}\nsteps: [{set: {code: 149}}]") == ["open"]


def test_nothing_is_called_unreached_that_its_own_playtest_reaches(tmp_path):
    body = "variables: {n: 0}\nrules: {r: {when: every turn, if: 1 / n > 0, then: [n = 1]}}"
    world = load_world(save(tmp_path, HEAD + body)).world
    found = explore(world, [], 60, "0")
    unreached = [finding for finding in found.findings if finding.kind == "rule"]
    assert not any("fired: [r]" in finding.playtest for finding in unreached)
    assert found.reached["rule"] == (1 - len(unreached), 1)


def test_a_world_too_large_for_its_context_is_reported_and_not_a_crash(tmp_path):
    body = f"settings: {{context: 256}}\nentries: {{lore: {'word ' * 900}}}"
    (finding,) = explore(load_world(save(tmp_path, HEAD + body)).world, [], 20, "0").findings
    assert finding.id == "lore" and "the model has room for" in finding.why


@pytest.mark.parametrize("name", ["sanatorium", "halcyon", "hinatamaru"])
def test_a_bundled_world_has_no_findings(name):
    """In a fraction of the usual turns. `benchmarks/explore.py` plays them all, with more seeds."""
    package = load_world(WORLDS / name)
    playtests = [read_script(read(), file) for file, read in package.tests.items()]
    assert explore(package.world, playtests, 4000, "0").findings == []


@pytest.mark.parametrize(
    "keyword",
    [
        "search*",
        r"/(^|\b(ask|to) )((dr\.? )?quill|the doctor)\b/i",
        r"/\bcabin\b(?! boy)/",
        r"/(?<who>[A-Z]\w+) has \d{3,} [^\s,]+/",
        r"/[ぁ-ん]+\u732b\p{Script=Han}/u",
    ],
)
def test_the_words_for_a_keyword_match_it(keyword):
    words = words_for(keyword)
    assert words and all(matcher_for((keyword,), True).find(word) for word in words)


def test_a_rule_on_meaning_is_reached_by_saying_what_the_story_shows(tmp_path):
    body = """\
variables: {alarm: {start: false, ai: read}}
rules: {lie: {when: story shows "the player lies", then: [alarm = true]}}
invariants: {quiet: not alarm}
"""
    [found] = explored(tmp_path, body)
    assert found.kind == "invariant" and "shows:" in found.playtest
