name: The cold kills
state: {health: 8}
steps:
  - {action: go, choice: Terrace, expect: {state: {health: 4}, playing: [drone, wind, pulse]}}
  - action: search
    expect: {ending: The Thirteenth Chair. You did not see the morning.}
