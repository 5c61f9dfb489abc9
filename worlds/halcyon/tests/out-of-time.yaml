name: Noon ends the inquiry, and leaves one last choice
state: {minutes: 280}
steps:
  - action: silence
    expect: {refused: 1}
  - action: hint
    expect: {state: {left: 5}, playing: [air, ticking, piano]}
  - action: search
    choice: Cabin
    expect: {state: {clock: "12:00", left: 0}, sounds: [found, bell]}
  - action: search
    choice: Hold
    expect: {refused: 1}
  - say: I search the hold.
    reply: The engines hum.
    expect: {state: {places.Hold.searched: false}}
  - say: I name nobody.
    reply: The engines hum.
    expect:
      ending: Nothing to Declare. Rio came, and you had no name.
