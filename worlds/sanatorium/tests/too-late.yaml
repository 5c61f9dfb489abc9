name: Four o'clock ends the story
state: {solved: true, moves: 33, location: Hall}
steps:
  - {action: go, choice: Ward, expect: {ending: null}}
  - action: smash
    expect: {state: {time: 4 am}, ending: One at a Time. She could only carry one.}
