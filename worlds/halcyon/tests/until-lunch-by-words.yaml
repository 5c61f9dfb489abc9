name: Solving it and sparing the culprit, by typed words alone
steps:
  - say: I search the bridge.
    reply: The engines hum.
    expect: {state: {place: Bridge, clock: "7:20"}, prompt_has: [violet ink]}
  - say: Go to the galley
    reply: The engines hum.
  - say: look around the cabin
    reply: The engines hum.
  - say: I examine the hold.
    reply: The engines hum.
  - say: I show Dr. Quill the phial.
    reply: The engines hum.
    expect: {state: {witness: Quill, suspects.Quill.broken: true}, prompt_has: [ate eclairs]}
  - say: Mr Pym, explain this resignation.
    reply: The engines hum.
    expect: {state: {suspects.Pym.broken: true}}
  - say: I ask Miss Merridew about the letters.
    reply: The engines hum.
    expect: {state: {knows_why: true}}
  - say: Compare the chart with the barograph
    reply: The engines hum.
  - say: I compare the twenty kilos with my list.
    reply: The engines hum.
    expect: {sounds: [idea]}
  - say: Should I accuse Miss Merridew?
    reply: The engines hum.
    expect: {state: {stage: inquiry}}
  - say: I accuse Miss Merridew.
    reply: The engines hum.
    expect: {state: {stage: where}, playing: [air, strings]}
  - say: He is in the swan.
    reply: The engines hum.
  - say: She used the wrong figure.
    reply: The engines hum.
    expect: {state: {stage: verdict}, prompt_has: [has confessed]}
  - say: I won't hand her over.
    reply: The engines hum.
    expect: {ending: null}
  - say: Let him sleep.
    reply: The engines hum.
    expect:
      ending: Dead Until Lunch. You solved the case, and let it balance.
