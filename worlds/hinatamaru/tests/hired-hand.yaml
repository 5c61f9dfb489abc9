name: 一匁でも足りなければ、船は戻らない
state: {day: 15, money: 1199}
steps:
  - {action: repay, expect: {refused: 1}}
  - {action: moonrise, expect: {state: {money: 1199}, ending: 雇われ船頭。いつかきっと、買い戻す。}}
