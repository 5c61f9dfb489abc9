name: Every clue and conclusion by buttons, with time to spare, and an arrest
steps:
  - {action: search, choice: Bridge}
  - {action: search, choice: Cabin}
  - {action: search, choice: Saloon}
  - {action: search, choice: Galley}
  - {action: search, choice: Hold}
  - {action: question, choice: Dulcie}
  - {action: take, choice: Score card}
  - action: show
    choice: Dulcie
    expect: {state: {suspects.Dulcie.broken: true}}
  - {action: question, choice: Quill}
  - {action: take, choice: Empty phial}
  - action: show
    choice: Quill
    expect: {state: {suspects.Quill.broken: true}}
  - {action: question, choice: Pym}
  - {action: take, choice: Resignation}
  - action: show
    choice: Pym
    expect: {state: {suspects.Pym.broken: true}}
  - {action: question, choice: Bellandi}
  - {action: take, choice: Cracked glass}
  - action: show
    choice: Bellandi
    expect: {state: {suspects.Bellandi.broken: true}}
  - {action: question, choice: Merridew}
  - {action: take, choice: Alarm clock}
  - action: show
    choice: Merridew
    expect: {state: {suspects.Merridew.broken: true}}
  - {action: take, choice: Barograph}
  - action: compare
    choice: Diet chart
    expect: {sounds: [idea], state: {evidence.16.name: Twenty kilos short}}
  - {action: take, choice: Stowage plan}
  - {action: compare, choice: Barograph}
  - {action: take, choice: Invitation}
  - {action: compare, choice: Empty phial}
  - {action: take, choice: Odd drone}
  - {action: compare, choice: Stowage plan}
  - {action: take, choice: Telegram}
  - {action: compare, choice: Drugged supper}
  - {action: take, choice: Twenty kilos short}
  - action: compare
    choice: Passenger list
    expect: {state: {evidence.21.name: Wrong figure, clock: "10:20"}}
  - {action: accuse, choice: Merridew}
  - {action: where, choice: In the swan}
  - action: proof
    choice: Wrong figure
    expect: {state: {stage: verdict}, ending: null}
  - action: mercy
    expect: {refused: 1, ending: null}
  - action: arrest
    expect:
      ending: Full Weight. You found the man, the culprit and the proof.
