name: Every key of a playtest
seed: 7
persona: {name: Mara, description: A ferry pilot.}
state: {health: 9}
opening:
  text: Fog lies on the quay, Mara.
  text_has: Fog
  text_lacks: yacht
  state: {health: 9, coins: 5}
  fired: []
  notices: []
  refused: 0
  sounds: []
  playing: [sea, tune]
  ending: null
steps:
  - {greeting: 1, expect: {state: {coins: 50}}}
  - say: I call for the keeper.
    reply: "They say he drowned. (OOC: a hint) [health: -9] [lit: true]<mood>grim</mood>"
    shows: [the player lies]
    expect:
      text: They say he drowned.
      text_has: drowned
      text_lacks: OOC
      state: {health: 6, coins: 51, mood: grim, rumours: [he drowned], crew.ada.trust: 1}
      refused: 1
      prompt_has: [best coat, smugglers]
      prompt_lacks: on its side
      prompt_order: [a night on a quay, best coat]
  - {regenerate: "Nobody answers. [health: -1]", expect: {state: {health: 8}}}
  - {swipe: 0, expect: {state: {health: 6}}}
  - {edit: A gull answers., expect: {state: {health: 9}}}
  - {continue: " It flies off.", expect: {text_has: [A gull answers., It flies off.]}}
  - {say: I dive., reply: "Cold.<status>coins: 40</status>", expect: {state: {air: 4, coins: 40}, prompt_has: on its side}}
  - {undo: 1, expect: {state: {air: 5}}}
  - {set: {health: 3}, expect: {state: {wounded: true}}}
  - {force: {coins: 1}}
  - action: light
    expect:
      fired: [light, reward]
      notices: [The lamp is lit.]
      sounds: [bell]
      state: {bag: [flare], coins: 3, dice: 2}
  - {action: go, choice: Market, expect: {state: {place: Market}}}
  - {reload: true}
  - {wait: 86400, reply: Darkness., expect: {fired: [dark], playing: []}}
  - {action: sail, expect: {ending: You sail at dawn.}}
  - {play_on: true, expect: {ending: null}}
