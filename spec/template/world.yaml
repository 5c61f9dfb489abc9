# yaml-language-server: $schema=world.schema.json
# The line above gives completion in editors that know YAML. `taleloom spec` lists every key.
format: 1
name: A New World
description: |
  A small dragon has moved into the bakery's oven, and the bread is due at dawn.
theme: {accent: "#b4532a"}

# The story opens with this. Prose goes under `|`, where colons, quotes and # are all safe.
greetings: |
  It is four in the morning, it is raining, and the bakery's oven has gone out.

  You open the iron door. In the ashes, curled round your last match, lies a dragon the size of a loaf. It looks at you. Then it looks at yesterday's buns.

# Entries are what the narrator is told.
entries:
  narrator: |                       # No keywords and no `if`, so it is always sent.
    You narrate a gentle comedy in a village bakery before dawn. {{user}} is the baker. A small, proud dragon sits in the cold oven. It does not speak, and it breathes no fire until it is asked by a friend.

    Write one or two short paragraphs in the second person. Never speak or decide for {{user}}.
  baker:
    keywords: [bread, dough, dawn]  # Sent when one of these words comes up.
    text: |
      Forty loaves have risen and are waiting. Mrs Pell comes for the first at six, and has never been late.
  secret:
    if: trust >= 4                  # Sent only while this holds, so it cannot slip out early.
    text: |
      The dragon has a cold, and is ashamed of it. That is why it hides in ovens.

# Variables are what the engine keeps true.
variables:
  trust:
    name: The dragon's trust
    start: 1
    min: 0
    max: 10
    max_change: 2                   # The most that the narrator can move it in one turn.
    show: bar
    icon: 🐉
    guide: |
      Rises 1-2 when the player is kind to the dragon. Falls 1-2 when they are rough or rude.
  buns:
    name: Buns
    start: 3
    icon: 🥯
    ai: read                        # The narrator sees it, but only rules change it.

# Actions are buttons. They run rules at once, with no model.
actions:
  feed:
    label: Offer a bun
    if: buns > 0
  ask: Ask for a light

# These sounds are built in. A file in this folder works too.
audio:
  tracks:
    rain: {type: ambient, sound: "builtin:rain", volume: 0.6}
    chime: {type: sfx, sound: "builtin:chime", ai: false}
  music:
    - track: rain

# Rules: when something happens, if a condition holds, then do things.
rules:
  feed:
    when: action feed
    then:
      - buns -= 1
      - trust += 2
      - play: chime
      - style: story                # A passage of your own, which the narrator reads too.
        notify: |
          The dragon takes the bun in both hands, and eats it like a duchess.
  manners:
    when: player says "please", "bless you"
    once: true
    then:
      - trust += 1
      - tell: The dragon is touched.  # A note for the narrator alone.
  ask:
    when: action ask
    if: trust >= 6
    then:
      - end: |
          The dragon sneezes, and the oven roars. The bread is never late again.
    else:
      - notify: The dragon turns its back. It hardly knows you.

# What must always hold. Playtests check it, and `taleloom explore` tries to break it.
invariants:
  no_owed_buns: buns >= 0
