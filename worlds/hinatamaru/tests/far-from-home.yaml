name: 銀があっても、十五夜に汐見にいなければ返せない
state: {day: 15, money: 2000, place: 橘島}
steps:
  - {action: sail, choice: 汐見, expect: {refused: 1}}
  - {say: 汐見へ帰る。, reply: 源爺は動かない。, expect: {state: {place: 橘島}}}
  - {action: moonrise, expect: {ending: よその港の月。約束の日に、帰れなかった。}}
