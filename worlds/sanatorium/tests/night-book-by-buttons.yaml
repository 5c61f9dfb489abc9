name: The best ending, by buttons alone
seed: 5
opening:
  text_has: [the windows stay shut]
  state: {health: 75, sanity: 85, location: Ward}
  playing: [drone]
steps:
  - action: ask
    choice: That night
    expect: {sounds: [thunder], state: {sanity: 79, trust: 1}}
  - {action: search}
  - {action: search, expect: {state: {notes: [windows screwed shut, the canary died too]}}}
  - {action: go, choice: Hall, expect: {playing: [drone, clock]}}
  - {action: search, expect: {state: {bag: [lamp, brandy]}}}
  - {action: go, choice: Cellar}
  - {action: search, expect: {state: {time: midnight}, sounds: [bell]}}
  - {action: search}
  - {action: go, choice: Office, expect: {state: {scene: sister}, playing: [tension]}}
  - {action: stand, expect: {state: {location: Terrace, health: 61}, playing: [drone, wind]}}
  - {action: search}
  - {action: go, choice: Office}
  - {action: answer}
  - {action: search}
  - {action: search, expect: {state: {bag: [lamp, brandy, poker, night book]}}}
  - {action: deduce, choice: The furnace, expect: {state: {solved: true, time: 2 am}}}
  - {action: go, choice: Ward}
  - {action: smash, expect: {state: {glass_broken: true}}}
  - {action: drag, expect: {state: {scene: outside}, playing: [calm, wind]}}
  - action: give_coat
    expect:
      ending: The Night Book. Two of you came down, and her name with you.
