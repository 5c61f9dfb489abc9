format: 1
name: Michaelmas Term

greetings: An exam paper is missing, and everybody is looking at you.

variables:
  fondness: {name: Mina's fondness, start: 30, min: 0, max: 100, guide: "How much Mina likes {{user}}. Up when she feels cared for or delighted, down when she feels ignored or mocked."}
  suspicion: {name: Thorne's suspicion, start: 20, min: 0, max: 100, guide: "How far Professor Thorne believes that {{user}} stole the exam. Clues and bad lies increase it. A good explanation decreases it."}
  energy: {name: Energy, start: 60, min: 0, max: 100, guide: "Falls with hard exertion or a sleepless night. Rises with sleep."}
  pounds: {name: Pounds, start: 80, min: 0, guide: "Spending money."}
  room: {name: Room, options: [library, dormitory, refectory, boathouse, laboratory], guide: "{{user}}'s present location in the college."}
  soaked: {name: Soaked, start: false, guide: "Set when {{user}} gets wet through. Cleared when they dry off or change."}
