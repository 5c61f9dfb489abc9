name: 言葉だけで商いをし、問いかけでは何も起きない
seed: 1
steps:
  - {say: 塩を買うべきかな？, reply: 源爺はうなずいた。, expect: {state: {load: 0}}}
  - {say: 真珠を買う。, reply: ここにはない。, expect: {state: {load: 0}}}
  - {say: 塩を一荷買う。, reply: 積んだ。, expect: {state: {hold.塩: 1}, prompt_has: [塩を1荷]}}
  - {say: 錦町へ行く。, reply: 遠い。, expect: {state: {place: 汐見, day: 1}}}
  - {say: 塩を仕入れて、汐見から橘島へ向かう。, reply: 着いた。, expect: {state: {hold.塩: 4, place: 橘島, day: 2}}}
  - {say: 塩を売って、みかんを買う。, reply: 積み替えた。, expect: {state: {hold.塩: 1, hold.蜜柑: 3}, prompt_has: [塩を3荷、, 蜜柑を3荷、]}}
  - {say: 小夏と話す。, reply: よく笑う娘だ。, expect: {state: {bonds.小夏: 1, mate: false}}}
  - {say: 荷揚げを手伝う。, reply: 汗をかいた。, expect: {state: {day: 3}}}
  - {say: 小夏と話す。, reply: 小夏は走っていった。, expect: {state: {bonds.小夏: 2, mate: true}}}
  - {say: 商い帳を見る。, reply: 丸い字だ。, expect: {prompt_has: ["| 窯崎 | 焼き物 |"], prompt_lacks: ["| 星ヶ島 |"]}}
