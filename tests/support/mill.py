"""A small puzzle world with no fault, in which tests plant one."""

from taleloom.spec.loading import load_world

MILL = """\
format: 1
name: The Mill
greetings: [The wheel has stopped., {text: It is raining., start: {coins: 1}}]
variables:
  coins: {start: 0, ai: read}
  sacks: {start: 4, min: 0, ai: read}
  share: {start: 0, ai: read}
  trust: {start: 0, min: 0, max: 5, max_change: 1}
  bag: {start: [], ai: read}
  room: {start: yard, options: [yard, loft, race], ai: read}
  lit: {start: false, ai: read}
  dial: {start: 0, min: 0, max: 999, ai: read, player: write}
  opened: {start: false, ai: read}
entries:
  miller: {keywords: [miller], text: She is deaf in one ear.}
  ghost: {keywords: [ghost], if: lit and room == "loft", text: It is only flour.}
  wheel: {keywords: [wheel, water], text: It is jammed.}
actions:
  go: {choose: [yard, loft, race]}
  carry: {if: sacks > 0 and room == "yard"}
  buy: {if: coins >= 6 and "key" not in bag}
  fish: {if: room == "race"}
  light: {if: not lit}
  unlock: {if: room == "loft" and "key" in bag and dial == 417}
rules:
  go: {when: action go, then: room = choice}
  carry: {when: action carry, then: [sacks -= 1, coins += 2, share = coins / (sacks + 1)]}
  buy: {when: action buy, then: [coins -= 6, bag += "key"]}
  fish: {when: action fish, then: {notify: Nothing bites.}}
  light: {when: action light, then: [lit = true, {start_timer: wick, seconds: 60}]}
  gutter: {when: timer wick, then: lit = false}
  friend: {when: trust rises above 3, then: {notify: She smiles.}}
  bell: {when: 'narrator says "bell"', if: lit, then: {notify: It rings.}}
  unlock: {when: action unlock, then: opened = true}
  leave:
    when: player says "/fare ?well/i"
    if: opened and lit
    then: {end: You go home rich.}
  stay:
    when: player says "stay"
    if: opened and trust == 5
    then: {end: You stay.}
invariants:
  solvent: trust <= 5 and coins >= 0
  one_key: len(bag) <= 1
"""


def mill(folder, *swaps):
    """The package with each (old, new) swapped. The checker has nothing to say about it."""
    text = MILL
    for old, new in swaps:
        assert text.count(old) == 1
        text = text.replace(old, new)
    (folder / "world.yaml").write_text(text, encoding="utf-8")
    package = load_world(folder)
    assert package.warnings == ()
    return package
