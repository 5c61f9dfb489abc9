format: 1
name: The Lighthouse
description: Keep the lamp lit until morning.
theme: {accent: "#ffe600"}

greetings:
  - The lamp gutters, {{user}}.
  - The lamp is out.

variables:
  health: {start: 45, min: 0, max: 100, show: bar}
  bag: [matches]
  storm: false
  room: {start: Stairs, options: [Stairs, Gallery, Kitchen]}

actions:
  go: {label: Go to, choose: [Gallery, Kitchen]}
  trim: Trim the wick
  shout: Shout
  jump: Jump

audio:
  tracks:
    rain: {type: ambient, sound: "builtin:rain"}
    thunder: {type: sfx, sound: "builtin:thunder"}
  music:
    - {track: rain, if: storm, fade: 0.1}

rules:
  mended:
    when: health rises above 60
    then:
      - notify: You feel stronger.
        style: success
      - play: thunder
  go:
    when: action go
    then: [room = choice]
  trim:
    when: action trim
    then:
      - bag -= "matches"
      - bag += "wick"
      - notify: The flame stands *tall*.
        style: story
  shout:
    when: action shout
    then: [narrate: Something answers.]
  pray:
    when: player says "pray"
    then:
      - notify: The wind drops.
        style: story
  jump:
    when: action jump
    then: [end: The sea takes you.]
