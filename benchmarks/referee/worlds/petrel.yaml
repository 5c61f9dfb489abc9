format: 1
name: The Long Haul of the Petrel
description: An old freighter, a crew of two, and forty days to the next port.

greetings: |
  Day nineteen aboard the freighter *Petrel*. It is you, {{user}}, an engineer called Imre, a ship's computer, and a great deal of nothing outside.

entries:
  narrator: |
    You narrate a science fiction story aboard a worn freighter. Keep each reply to one paragraph, and leave {{user}}'s choices to them.

variables:
  hull:
    name: Hull integrity
    start: 70
    min: 0
    max: 100
    show: bar
    guide: How well the ship is holding together. Knock some off whenever she takes damage, and give some back when repairs get done.
  trust:
    name: Imre's trust
    start: 5
    min: 0
    max: 10
    max_change: 2
    guide: Imre warms to people who are straight with him or stick their neck out for him. If he catches you lying or you let him down, drop it a point or two.
  section:
    name: Section
    options: [bridge, galley, engine room, cargo bay, medbay]
    guide: Whichever part of the ship you're in right now.
  gear:
    name: Gear
    start: [flashlight]
    options: [flashlight, keycard, plasma cutter, stun pistol, scanner, data core]
    unique: true
    guide: The stuff you've got on you. If you leave something behind or it's destroyed, take it off the list.
  alarm:
    name: Alarm
    start: false
    guide: Is the ship's alarm going off? Keep this on until somebody shuts it up.
  suited:
    name: In a spacesuit
    start: false
    guide: On while you're wearing a pressure suit, off when you aren't.
