name: The right person and proof, in the wrong place
steps:
  - {action: search, choice: Hold}
  - {action: question, choice: Merridew}
  - {action: take, choice: Alarm clock}
  - action: show
    choice: Merridew
    expect: {state: {suspects.Merridew.broken: true}}
  - {action: accuse, choice: Merridew}
  - {action: where, choice: In the motor car}
  - action: proof
    choice: Helpful sum
    expect:
      ending: Unclaimed Freight. You named the culprit, but lost the millionaire.
