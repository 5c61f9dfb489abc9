name: 早めに返し、言葉で月を待つ
state: {money: 1250}
steps:
  - say: お銀に借金を返す。
    reply: お銀は目を丸くした。
    expect: {state: {money: 50, debt: 0}, sounds: [bell], ending: null}
  - say: 甲板で月を待つ。
    reply: 日が暮れていく。
    expect: {state: {day: 15, money: 50}, ending: 月の道。ひなた丸は、あなたの船になった。}
