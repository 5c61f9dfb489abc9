# A playtest plays the world with no model: you write the replies. `taleloom test` runs it.
name: Making friends
steps:
  - action: ask
    expect: {ending: null, notices: [The dragon turns its back. It hardly knows you.]}
  - say: I tell it about the bread, very softly.
    reply: |
      One ear turns your way. [trust: +5]
    expect:
      text: One ear turns your way.
      state: {trust: 3}             # Not 6: `max_change` holds the narrator to 2.
      prompt_has: Mrs Pell
      prompt_lacks: ashamed
  - action: feed
    expect: {state: {trust: 5, buns: 2}, sounds: [chime]}
  - action: feed
  - action: ask
    expect:
      ending: The dragon sneezes, and the oven roars. The bread is never late again.
