name: Opening the damper saves the book and the coat
seed: 5
state: {solved: true, location: Cellar, bag: [lamp, poker, night book, smelling salts], trust: 3}
steps:
  - {say: I force the damper, reply: Soot falls., expect: {state: {damper_open: true}}}
  - {action: go, choice: Ward}
  - {action: use, choice: smelling salts, expect: {state: {grip: 4}}}
  - {action: smash}
  # With his trust and the salts, even a double one is enough.
  - {action: drag, expect: {state: {scene: outside}}}
  - say: I take him back inside
    reply: It is light.
    expect:
      state: {health: 71}
      ending: The Night Book. Two of you came down, and her name with you.
