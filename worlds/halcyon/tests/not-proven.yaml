name: The right person and place, on the wrong proof
steps:
  - {action: search, choice: Hold}
  - {action: accuse, choice: Merridew}
  - {action: where, choice: In the swan}
  - action: proof
    choice: Passenger list
    expect:
      ending: Not Proven. You had the man and the culprit, but not the proof.
