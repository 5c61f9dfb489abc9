name: 銀は足りないが、お銀との縁が深い
state: {day: 14, hold: {塩: 0, 蜜柑: 1, 藍染: 0, 茶: 0, 焼き物: 0, 真珠: 0}}
steps:
  - {action: gift, choice: 蜜柑, expect: {state: {bonds.お銀: 2, hold.蜜柑: 0, debt: 1200}}}
  - {action: talk, choice: お銀, expect: {state: {bonds.お銀: 3, debt: 1100}}}
  - {action: talk, choice: お銀, expect: {refused: 1}}
  - {action: work, expect: {state: {day: 15, money: 115}, playing: [theme, waves, crickets]}}
  - {action: talk, choice: お銀}
  - {action: moonrise, expect: {ending: 来年の十五夜。借金も、ご縁のうち。}}
