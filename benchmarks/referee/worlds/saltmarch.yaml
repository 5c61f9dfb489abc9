format: 1
name: Saltmarch
description: A sellsword looks for work in a border town with a bad mine.

greetings: |
  Saltmarch has one inn, one god and one mine, and something is wrong with the mine. You have been here three days, {{user}}.

entries:
  narrator: |
    You narrate a low fantasy adventure in the second person. Write one short paragraph. Never speak or decide for {{user}}.

variables:
  health:
    name: Health
    start: 60
    min: 0
    max: 100
    show: bar
    guide: Lose 5-25 when wounded. Regain 5-30 from healing or proper rest.
  silver:
    name: Silver
    start: 40
    min: 0
    guide: Coins in the player's purse. Track all spending and earnings.
  location:
    name: Location
    options: [inn, market, forest, shrine, mine]
    guide: Current location. Update on arrival.
  pack:
    name: Pack
    start: [sword, rope, lantern]
    guide: Items carried, not counting coins. Add what is picked up, remove what is used up, lost or given away.
  poisoned:
    name: Poisoned
    start: false
    guide: Set by venom or tainted food and drink. Cleared by a cure.
