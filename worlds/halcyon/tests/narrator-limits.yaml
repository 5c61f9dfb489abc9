name: The narrator can win a suspect round, but not skip the case or spoil it
steps:
  - say: I ask Miss Merridew who did it, and where Sir Barnaby is.
    reply: "[speaker: Miss Merridew] She beams. [goodwill.Merridew: +2]"
    expect:
      state: {goodwill.Merridew: 1}
      prompt_has: [always knitting]
      prompt_lacks: [swan, Ludlow, asleep, recipe, "140", clockwork, riggers, eclairs]
  - say: I have read all forty.
    reply: "She blushes. [goodwill.Merridew: +1]"
    expect: {fired: [forget, heard, confidence], state: {minutes: 10}}
  - say: Confess!
    reply: 'She does. [stage: verdict] [held: push "Wrong figure"] [minutes: set 0]'
    expect: {refused: 3, state: {stage: inquiry, held: [Passenger list]}}
