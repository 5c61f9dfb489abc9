name: The passenger list is proof enough, once the fall is known to be short
state: {held: [Twenty kilos short]}
steps:
  - {action: search, choice: Hold}
  - {action: accuse, choice: Merridew}
  - {action: where, choice: In the swan}
  - action: proof
    choice: Passenger list
    expect: {state: {stage: verdict}, ending: null}
