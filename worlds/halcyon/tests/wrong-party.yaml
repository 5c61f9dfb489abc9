name: Thinking again, and then accusing an innocent
steps:
  - {action: search, choice: Hold}
  - {action: accuse, choice: Merridew}
  - action: withdraw
    expect: {state: {stage: inquiry, charge: []}}
  - {action: accuse, choice: Pym}
  - {action: where, choice: In the swan}
  - action: proof
    choice: Alarm clock
    expect:
      ending: The Wrong Party. You found the millionaire, and accused an innocent.
