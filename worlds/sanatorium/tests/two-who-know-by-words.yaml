name: Saving Anton at the price of the book, by typed words alone
seed: 5
steps:
  - say: Anton, what happened that night?
    reply: He looks at the glass.
    expect: {sounds: [thunder], state: {sanity: 79}, prompt_has: [She took me first]}
  - {say: I look around., reply: Dust., expect: {state: {notes: [windows screwed shut]}}}
  - {say: keep searching, reply: Dust.}
  - {say: I head down to the basement, reply: Steps., expect: {state: {location: Cellar}}}
  - {say: Examine the floor, reply: Soot., expect: {state: {bag: [lamp, poker]}}}
  - say: Go to the office and search it.
    reply: Paper.
    expect: {state: {location: Office, moves: 6}}
  - {say: I force the drawer, reply: It gives., expect: {state: {bag: [lamp, poker, night book]}}}
  - {say: I pick up the phone, reply: It hums., expect: {prompt_has: [Dr. Hallauer answers]}}
  - say: Was it carbon monoxide?
    reply: The duct sighs.
    expect: {state: {solved: true}, prompt_has: [The player now knows]}
  - {say: I run back to the ward!, reply: He sleeps., expect: {state: {location: Ward}}}
  - {say: Smash the window with the poker, reply: Glass., expect: {state: {glass_broken: true}}}
  - {say: I drag him outside, reply: Snow., expect: {state: {scene: outside}}}
  - {say: I won't burn her book., reply: The wind drops., expect: {ending: null}}
  - say: I'm sorry, Verena. I burn it.
    reply: It is light.
    expect:
      state: {bag: [lamp, poker]}
      ending: Two Who Know. You saved Anton, but not her name.
