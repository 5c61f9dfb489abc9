name: 傷んだ船で時化に出る
state: {hull: 5, weather: 時化}
opening: {playing: [theme, waves, rain]}
steps:
  - action: sail
    choice: 橘島
    expect:
      state: {hull: 0, place: 汐見}
      sounds: [crash]
      ending: 浜の茶店ひなた屋。船は失ったが、団子はよく売れる。
