name: A guess, before anything is found
steps:
  - {action: accuse, choice: Dulcie}
  - action: where
    choice: In the swan
    expect: {refused: 1}
  - {action: where, choice: In the Atlantic}
  - action: proof
    choice: Wrong figure
    expect: {refused: 1}
  - action: proof
    choice: Passenger list
    expect:
      ending: Overboard. You had neither the culprit nor the man.
