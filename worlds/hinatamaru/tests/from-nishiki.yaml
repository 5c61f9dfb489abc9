name: 錦町から始めて、船を直す
seed: 1
steps:
  - greeting: 1
    expect: {text_has: 財布には30匁, state: {place: 錦町, load: 3, hull: 7, bonds.鶴翁: 0}}
  - {action: repair, expect: {refused: 1}}
  - {action: sail, choice: 藍ノ浦}
  - {say: 船を修理する。, reply: 槌の音が響く。, expect: {state: {hull: 10}}}
