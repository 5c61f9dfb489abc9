name: The narrator can colour the story, but not skip it or spoil it
steps:
  - say: What do you know about the doctor, the children and the sister?
    reply: "Anton shrugs. [trust: +3] [audio: knock play]"
    expect:
      state: {trust: 1, moves: 0}
      sounds: [thunder, knock]
      prompt_has: [barley sugar on, forbidden to, She died in prison]
      prompt_lacks: [monoxide, damper, fumes, solved]
  - say: I stumble.
    reply: "You fall. [health: -70] [sanity: set 0]"
    expect: {state: {health: 65, sanity: 75}, ending: null}
  - say: I already have the book, and it is morning.
    reply: 'So it is. [bag: push "night book"] [location: Terrace] [solved: true] [time: dawn]'
    expect: {refused: 4, state: {bag: [lamp], location: Ward, solved: false, time: 11 pm}}
  - say: It was carbon monoxide.
    reply: Anton blinks.
    expect: {state: {solved: false}, prompt_lacks: [The player now knows]}
  - say: Should I go to the cellar?
    reply: He would rather you did not.
    expect: {state: {location: Ward}}
  - say: I break the window.
    reply: You lower your hand.
    expect: {state: {glass_broken: false, trust: 0}}
