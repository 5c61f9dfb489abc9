format: 1
name: The Harbour
greetings: The tide is out, and the boats lie on their sides.
variables:
  health: {start: 8, min: 0, max: 10, icon: ❤️, player: write}
  coins: {start: 12, icon: 🪙}
  weather: {options: [calm, fog, gale], player: write}
  wanted: {start: false, player: write}
  rumours: {start: [The light was out], player: write}
  bag: {start: {rope: 1, flare: 3, chart: 1}}
  crew:
    start:
      ada: {trust: 2, mood: wary, secret: smuggler}
      bo: {trust: -3}
    fields:
      "*.trust": {min: -5, max: 5, player: write}
      "*.secret": {player: hidden}
  place: Quay
  heard_of: {start: [Quay, Market, Inn, Chapel, Lighthouse, Boatyard], show: none}
actions:
  go: Go to
  use: {label: Use, choose: [flare]}
  treat: {label: Buy a drink, choose: crew}
  mend: Mend the nets
rules:
  go: {when: action go, then: [place = choice]}
  use: {when: action use, then: ["bag[choice] -= 1", notify: The sky turns red.]}
  treat: {when: action treat, then: ["crew[choice].trust += 1", coins -= 1]}
  mend: {when: action mend, then: [coins += 2]}
  cold: {name: The cold, when: every turn, then: [health -= 1]}
  gossip: {when: place == "Inn", then: [heard_of += "Sea cave"]}
panels:
  - {type: bar, variable: health, tiers: {Dying: 0, Hurt: 3, Well: 8}}
  - type: map
    variable: place
    travel: go
    known: heard_of
    places:
      Quay: {icon: ⚓, links: [Market, Inn, Boatyard]}
      Market: {name: Fish market, links: [Inn, Chapel], description: It smells of herring.}
      Inn: {icon: 🍺}
      Chapel: {description: It has no bell.}
      Boatyard: [Lighthouse]
      Lighthouse: {icon: 🗼}
      Sea cave: [Lighthouse]
  - type: relationships
    variable: crew
    actions: [treat]
    tiers: {Hostile: -5, Civil: -1, Loyal: 3}
    people:
      ada: {name: Ada Marsh, description: The mate.}
      bo: {name: Bo Lindqvist, portrait: 🧔}
  - type: grid
    variable: bag
    slots: 8
    actions: [use, mend]
    items:
      rope: 🪢
      flare: {name: Red flare, icon: 🧨, description: It burns for a minute.}
