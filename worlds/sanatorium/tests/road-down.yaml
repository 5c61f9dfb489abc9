name: Leaving on her skis
steps:
  - {action: go, choice: Attic, expect: {state: {health: 71}}}
  - {action: search}
  - {action: search, expect: {state: {bag: [lamp, smelling salts, skis]}}}
  - {action: go, choice: Hall}
  - {say: I put on the skis, reply: The storm is too fierce., expect: {ending: null}}
  - {action: search}
  - {action: search}
  - {action: go, choice: Ward}
  - {action: ask, choice: Her letters, expect: {state: {trust: 1}}}
  - {action: ask, choice: The trial}
  - {action: stand}
  - {action: search}
  - {action: go, choice: Ward}
  - {action: rest}
  - {action: search}
  - {action: go, choice: Hall, expect: {state: {time: 1 am}}}
  - action: ski
    expect:
      ending: The Road Down. You lived, and you kept your promise.
