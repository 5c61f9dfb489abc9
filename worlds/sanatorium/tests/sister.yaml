name: The sister does not wait for a player who only talks
state: {moves: 8}
steps:
  - {action: search, expect: {state: {scene: sister}}}
  - say: I go to the hall.
    reply: She is in the doorway.
    expect: {state: {location: Ward}, prompt_has: [Sister Verena is in the room]}
  - {say: "Who are you?", reply: She counts., expect: {state: {scene: sister}}}
  - {say: Stay back!, reply: She comes on., expect: {state: {scene: house, location: Terrace}}}
  - {say: I cough., reply: Snow., expect: {prompt_lacks: [Sister Verena is in the room]}}
