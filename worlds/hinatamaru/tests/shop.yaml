name: 買えば上がり、売れば下がり、船倉には限りがある
seed: 1
state: {money: 200}
steps:
  - {action: buy, expect: {state: {hold.塩: 3, money: 161, cost: 15}, sounds: [coin]}}
  - {action: buy, expect: {state: {load: 6, money: 116}}}
  - {action: buy, expect: {refused: 1, state: {load: 6}}}
  - {say: 塩を売る。, reply: 問屋は笑った。, expect: {state: {load: 6}, prompt_has: [何も売れていない]}}
  - {action: sail, choice: 橘島, expect: {state: {day: 2, price.塩: 27}}}
  - {action: haggle, expect: {state: {dice: 2, price.塩: 24}}}
  - {action: haggle, expect: {refused: 1}}
  - {say: 塩を売る。, reply: 売れた。, expect: {state: {hold.塩: 3, money: 188, price.塩: 21}}}
  - {action: work, expect: {state: {day: 3, rate: 0.85}}}
