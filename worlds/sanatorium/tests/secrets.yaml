name: Anton's secret stays in the ward with him, and the pipes speak only to the shaken
state: {sanity: 60}
steps:
  - say: Anton, are you warm enough?
    reply: He nods.
    expect: {prompt_has: [never let him rest], prompt_lacks: [tapping code]}
  - say: I go to the hall.
    reply: Dust lies on everything.
  - say: I listen.
    reply: "Something falls upstairs. [sanity: -6]"
    expect: {prompt_lacks: [never let him rest]}
  - say: I hold my breath.
    reply: The pipes tick.
    expect: {prompt_has: [tapping code], prompt_lacks: [never let him rest, monoxide]}
