# It names every key of the format.
format: 1
name: Every Key
description: A quay, a lamp and a bell. 灯台の夜。
author: Taleloom
language: en
tags: [sea, night]
cover: quay.svg
theme: {accent: "#8a3324", font: sans, illustration: Ink and wash}
player: Stranger
character: Keeper
lenient: false
assets: [quay.svg]
extras: {mine: [1, two]}

settings:
  context: 8000
  reply_length: 400
  history_limit: 6
  lore_budget: 900
  lore_share: 0.3
  scan_depth: 3
  scan_names: true
  recursion: 2
  hops: 20
  state: all
  directives: true
  temperature: 0.8
  top_p: 0.9
  top_k: 40
  min_p: 0.05
  frequency_penalty: 0.1
  presence_penalty: 0.2

greetings:
  - "Fog lies on the quay, {{user}}."
  - {name: Rich, text: You step off a yacht., start: {coins: 50}, extras: {mine: 1}}

books:
  below:
    name: Under water
    enabled: true
    if: health > 0
    keywords: [dive]
    leave: [surface]
    whole_words: true
    exclusive: true
    extras: {mine: 1}

entries:
  narrator: "You narrate a night on a quay. {{outlet::gossip}}"
  keeper:
    name: The keeper
    text: The keeper took his best coat.
    enabled: true
    if: health > 0
    player: read
    keywords: [keeper]
    whole_words: true
    case_sensitive: false
    also_any: [call, ask]
    also_all: [for]
    unless_any: [whisper]
    unless_all: [never, again]
    scan_depth: 2
    scan_also: [persona]
    moves: [say, regenerate, continue, narrate]
    chance: 100%
    woken_by: both
    wakes_others: true
    level: 1
    groups: [people]
    weight: 50
    wins_group: true
    most_hits_wins: true
    sticky: 2
    cooldown: 1
    delay: 1
    place: history
    depth: 1
    role: system
    priority: 5
    ignore_budget: true
    extras: {mine: 1}
  wreck: {book: below, text: The wreck lies on its side.}
  gossip: {text: People talk of smugglers., place: outlet, outlet: gossip}

facts:
  tide: The causeway floods at dusk.
  Ada:
    text: Ada has green eyes.
    kind: person
    aliases: [the miller]
    in: the mill
    status: well
    relations: {sister_of: Bram}
    known_by: Bram
    shown: true
    extras: {mine: 1}
  Bram: {kind: person}
  key: {subject: the brass key, held_by: Bram}

secrets:
  bell:
    text: Ada sank the church bell.
    about: [Ada]
    known_by: Ada
    if: lit
    keywords: [sank the bell]
    cover: {text: Tinkers stole the bell., told_by: Ada, believed_by: Bram}
    extras: {mine: 1}

variables:
  coins: 5
  health:
    name: Health
    type: number
    start: 8
    min: 0
    max: 10
    max_change: 3
    guide: Falls at a blow.
    ai: write
    player: write
    show: bar
    pinned: true
    icon: ❤️
    color: "#a33"
    enabled: true
    extras: {mine: 1}
  most: {start: 10, ai: read}
  wounded: {type: flag, formula: health < 4}
  place: {options: [Quay, Market], ai: read}
  bag: {start: [rope, flare], unique: true}
  lit: {start: false, once_true: true, ai: read}
  air: {start: 5, book: below, if: health > 0}
  nickname: {start: "", keep: setup, player: write}
  culprit: {start: the keeper, ai: hidden, player: hidden}
  dice: {start: 0, ai: read}
  mood: calm
  diary: ""
  rumours: []
  crew:
    start: {ada: {trust: 2, rank: mate, tools: []}}
    fields:
      "*.trust": {name: Trust, type: number, min: 0, max: 5, max_change: 2, guide: Slow to rise., ai: write, player: read}
      "*.rank": {options: [mate, captain]}
      "*.tools": {unique: true}

actions:
  go: Go to
  drop: {label: Drop, if: len(bag) > 0, choose: bag, extras: {mine: 1}}
  light: Light the lamp
  wait: Hold the watch
  sail: Sail away

audio:
  tracks:
    sea:
      name: The sea
      type: ambient
      sound: "builtin:sea"
      loop: true
      volume: 0.5
      fade_in: 1
      fade_out: 2
      max_duration: 600
      ai: true
      guide: Near the water.
      extras: {mine: 1}
    tune: {type: bgm, sound: "builtin:calm"}
    bell: {type: sfx, sound: "builtin:bell"}
  music:
    - {track: sea, if: place == "Quay", priority: 1, fade: 2, alone: false}
  playlist: {tracks: [tune], shuffle: true, gap: 3, if: not lit}

rules:
  go: {when: action go, then: [place = choice]}
  drop: {when: action drop, then: [bag -= choice]}
  light:
    name: The lamp
    when: [action light, player says "light the lamp"]
    if: ("flare" in bag)
    then:
      - lit = true
      - dice = roll("2d6")
      - delete: bag[0]
      - {notify: The lamp is lit., style: success, title: Light, image: quay.svg}
      - tell: The lamp has just been lit.
      - {instruct: The quay is bright., id: bright, turns: 30, place: top, priority: 2}
      - {play: bell, volume: 0.8, fade: 1, crossfade: 1, chain: tune}
      - {start_timer: wick, seconds: 86400, repeat: true}
      - {start_timer: tide, turns: 30}
      - {emit: lit, with: {reward: 2}}
      - enable: rules.dark
    else:
      - notify: You have no flare.
    once: true
    cooldown: 1
    chance: 1
    priority: 3
    enabled: true
    after_reply: false
    whole_words: true
    extras: {mine: 1}
  reward: {when: event lit, times: 2, then: [coins += event.reward]}
  watch: {when: action wait, then: [pause_timer: wick, resume_timer: tide]}
  dark:
    when: [timer wick, timer tide]
    enabled: false
    then:
      - withdraw: bright
      - cancel_timer: wick
      - {stop: all, fade: 2}
      - disable: rules.dark
      - narrate: The lamp has gone out.
  breathe: {book: below, when: every turn, then: [air -= 1]}
  heard: {when: event rumour, then: [coins += 1]}
  lie: {when: story shows "the player lies", then: [crew.ada.trust -= 1]}
  sail: {when: action sail, then: [{end: You sail at dawn., epilogue: false}]}

invariants:
  solvent: coins >= 0

captures:
  status: {tag: status, hide: true, enabled: true, fields: true, extras: {mine: 1}}
  mood: {tag: mood, hide: true, set: mood, append: diary}
  rumour: {pattern: '/They say (.+?)\./', push: rumours, emit: rumour, channels: gossip}

rewrites:
  asides:
    name: No asides
    find: '/\s*\(OOC:(.*?)\)/gs'
    replace: ""
    trim: [OOC]
    of: [narrator, player]
    where: both
    html: false
    min_depth: 0
    max_depth: 50
    enabled: true
    extras: {mine: 1}

speakers:
  ada: {name: Ada, portrait: quay.svg, faces: {wry: quay.svg}, extras: {mine: 1}}
images:
  chart: {name: A chart, source: quay.svg, guide: When it is unrolled., if: health > 0, ai: true, extras: {mine: 1}}
backgrounds:
  quay:
    name: The quay
    source: quay.svg
    guide: Outdoors.
    if: place == "Quay"
    ai: true
    default: true
    blur: 2
    dim: 0.3
    opacity: 0.9
    position: top
    extras: {mine: 1}

panels:
  - {type: bar, variable: health, name: Vigour, icon: 💪, color: "#a33", max: most, show_name: true, show_value: false, tiers: {Weak: 0, Hale: 5}, extras: {mine: 1}}
  - {type: text, variable: coins, format: "{{value}} crowns", size: lg}
  - {type: image, source: quay.svg, shape: wide}
  - type: grid
    variable: bag
    actions: [drop]
    columns: 3
    slots: 6
    items: {rope: {name: Rope, icon: 🪢, description: Ten yards.}}
  - type: relationships
    variable: crew
    field: trust
    people: {ada: {name: Ada Marsh, portrait: quay.svg, description: The miller.}}
  - type: map
    variable: place
    travel: go
    known: '["Quay", "Market"]'
    places:
      Quay: [Market]
      Market: {name: Fish market, icon: 🐟, description: It smells., links: [Quay], at: [1, 0], if: health > 0}
  - {type: web, name: Tide, html: "<p>Low</p>", css: "p { margin: 0 }", js: "story.onChange(() => {});", height: 80}

ui:
  entry: index.tsx
  files:
    index.tsx: "export default () => <Chat />;"
  extras: {mine: 1}
