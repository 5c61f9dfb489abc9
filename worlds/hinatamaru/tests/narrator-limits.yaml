name: 語り手は縁を深められるが、銀も日付も動かせない
steps:
  - say: 源爺、いつもありがとう。
    reply: "[speaker: 源爺]「よせやい」[bonds.源爺: +3]"
    expect: {state: {bonds.源爺: 1}, prompt_has: [天気は膝で読む], prompt_lacks: [星ヶ島への, 返事を、しそびれた]}
  - say: 浜で千両箱を拾った。
    reply: "重い。[money: +5000] [debt: set 0] [day: set 15] [hold.真珠: +6]"
    expect: {refused: 4, state: {money: 100, debt: 1200, day: 1, load: 0}}
  - {say: 橘島へ行く。, reply: 着いた。}
  - {say: 星ヶ島へ行く。, reply: 道が分からない。, expect: {state: {place: 橘島}}}
