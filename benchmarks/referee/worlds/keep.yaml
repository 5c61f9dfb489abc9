format: 1
name: The Keep

greetings: It is the fortieth day of the siege.

variables:
  wall: {name: Wall strength, start: 60, min: 0, max: 100, guide: "The state of the castle's defences. Falls when they are battered or breached, rises when masons mend them."}
  loyalty: {name: Corvin's loyalty, start: 50, min: 0, max: 100, guide: "Captain Corvin's devotion to you. It grows when you honour him or share his hardships, and drops when you slight or deceive him."}
  marks: {name: Marks, start: 200, min: 0, guide: "The money in your coffer."}
  where: {name: Whereabouts, options: [great hall, battlements, dungeon, chapel, courtyard], guide: "The part of the castle you are in."}
  carried: {name: Carried, start: [dagger], options: [dagger, signet ring, spyglass, crossbow, treaty], guide: "What you have on your person."}
  fire: {name: Fire, start: false, guide: "True while any part of the castle is burning. False when the flames are put out."}
  armoured: {name: Armoured, start: false, guide: "Whether you are wearing armour."}
