# A whole world to play, and then to copy. The format is described in docs/worlds.md.
# This file gives the mystery away, so play first.
#
# Rules carry the plot, in passages marked `style: story`, so it holds on the smallest model.
# The narrator adds talk and atmosphere, and is told the answer only once the player knows it.
# A line break in prose is kept on screen, so each paragraph is one line. Turn on word wrap.
format: 1
name: The Sanatorium at Val Sura
description: |
  Snowed in at a children's sanatorium, with the one patient who survived its last night. He asks only that you keep the windows shut.
language: en
tags: [horror, mystery, survival]
cover: cover.svg
theme: {accent: "#b5652b", font: serif}
player: Archivist
settings: {lore_budget: 600, temperature: 0.6}

greetings: |
  *The Swiss Alps, February 1963.*

  The archive sent you up to Val Sura for one box of papers, before the old children's sanatorium is pulled down. That was at noon. Now the van is in a ditch, the road has gone, and there is thunder in the snow.

  Anton, your driver, got the furnace going. He knew where to find it. He has pulled a mattress up to the warm grating in the long ward, and sits there in his cap, counting the beds.

  "Twelve," he says. "That one was mine. In 1929 the night sister broke those windows and laid us out on the terrace in our nightshirts. Four in the morning, twenty-six below. I'm the one who woke up."

  It is eleven o'clock, and for the first time today you are warm.

  "Go and find your papers. Only promise me: whatever you hear, the windows stay shut."

  Overhead, someone crosses a room in soft shoes.

# What the narrator is told.
entries:
  # Always sent, so kept short.
  narrator: |
    You narrate a quiet ghost story in a snowbound Swiss children's sanatorium, on one night in 1963. The player is an archivist. Their driver, Anton, was a patient here. In 1929 Sister Verena laid twelve children on the frozen terrace, and only Anton lived.

    Write in the second person and the present tense. Use plain, concrete detail: sound, cold, small objects. No gore. Never speak, feel or decide for the player.

    The written passages are the plot. Carry on from them; never repeat or undo them. Invent small things freely, but no clues, items, rooms, people, rescues or endings. Never explain the deaths or confirm a theory before a passage does. The player stays in the current location: if they set off, stop at the door and name the places (hall, ward, office, attic, cellar, terrace). If they hunt for something, suggest that they search.
  voice:
    place: post
    text: |
      As the narrator, tell the player what they see and hear next, in three short sentences. Call the player "you".

  # Sent while a condition holds.
  anton_awake:
    if: location == "Ward" and moves < 21 and not solved
    priority: 2
    text: |
      Anton Caduff, 43, is here: dry, courteous, ashamed of being afraid. He speaks in short sentences. He has a headache and blames the road. He believes that Sister Verena was a murderer. He will not leave the warm grating or let a window be opened.
  anton_asleep:
    if: location == "Ward" and (moves >= 21 or solved)
    priority: 2
    text: |
      Anton lies here by the grating, pink-cheeked, breathing slowly. Nothing wakes him.
  alone:
    if: location != "Ward" and scene == "house"
    priority: 2
    text: |
      The player is alone in the {{location}}. Anton is back in the ward.
  unsteady:
    if: sanity < 35
    text: |
      The player's head pounds. Get one small thing wrong in each reply, without remark: a bed too many, a child's slippers where there were none.
  truth:
    if: solved
    priority: 3
    text: |
      The player now knows: the furnace leaks carbon monoxide, because Dr. Hallauer had its damper bolted. It killed the children, and Sister Verena was carrying them to the air. It is killing Anton now. He must be out on the terrace by four. She means no harm.

  # Sent when a keyword comes up. None of these knows the secret.
  verena:
    keywords: [sister, Verena, nurse, ghost, footsteps]
    text: |
      Sister Verena Oberli, night nurse, was 26. She died in prison in 1941. Now she is soft shoes, a wet apron and a draught. She tries every window. She never speaks, except to count.
  hallauer:
    keywords: [doctor, Hallauer, director, telephone]
    text: |
      Dr. Hallauer, the director, died honoured in 1950. He gave each child a barley sugar on Sundays, and counted what was left. He slept in the village.
  children:
    keywords: [children, patients, beds, tuberculosis]
    text: |
      The children had tuberculosis. By day they lay on the terrace in fur sacks, forbidden to talk, and tapped messages on the chair frames. Anton's friend Mengia, ten, fed the canary.
  road:
    keywords: [van, road, village, storm, plough, rescue]
    text: |
      The village is nine kilometres down. Nobody could walk it tonight. The plough comes at dawn.

# Who is who, for the journal and for knowing who is in the scene.
facts:
  Anton: {kind: person, aliases: [Anton Caduff, the driver], in: Ward, shown: true}
  verena: {subject: Sister Verena, kind: person, aliases: [Verena, the night sister]}
  errand: {text: The archive wants one box of papers before the building is pulled down., shown: true}

# The cause of the deaths is an entry, above. These two are only colour, so a slip spoils nothing.
secrets:
  trial:
    text: At the trial Anton said what the doctor had told him to say, and it has never let him rest.
    known_by: Anton
    keywords: [stood me on a box]
  tapping:
    text: The ticking in the pipes is the children's tapping code. It spells Anton's name.
    if: sanity < 50

variables:
  # The narrator may move these three, a little at a time.
  health:
    name: Health
    start: 75
    min: 0
    max: 100
    max_change: 10
    icon: ❤️
    pinned: true
    guide: Falls 3-10 for an injury that you invent. Passages have already counted their own.
  sanity:
    name: Sanity
    start: 85
    min: 0
    max: 100
    max_change: 6
    icon: 🕯️
    pinned: true
    color: "#6f8fb3"
    guide: Falls 2-6 for a fright that you invent. Rises 2 for a moment of real comfort.
  trust:
    name: Anton's trust
    start: 0
    min: 0
    max: 3
    max_change: 1
    icon: 🤝
    guide: Rises 1 when the player is truly kind or honest with Anton. Falls 1 if they mock him.

  # The narrator can read these, and only rules can change them.
  time: {name: Time, start: 11 pm, icon: 🕰️, pinned: true, ai: read}
  location:
    name: Place
    start: Ward
    options: [Ward, Hall, Office, Attic, Cellar, Terrace]
    icon: 🚪
    pinned: true
    ai: read
  bag: {name: Carrying, start: [lamp], unique: true, icon: 🎒, ai: read}
  notes: {name: Notes, start: [], unique: true, icon: 📓, ai: read}
  view: {start: Twelve iron beds face a wall of glass., ai: read, player: hidden}

  # The works, which nobody sees. `<<: *hidden` repeats the settings marked `&hidden`.
  moves: {start: 0, <<: &hidden {ai: hidden, player: hidden}}
  scene: {options: [house, sister, outside], <<: *hidden}
  solved: {start: false, <<: *hidden}
  ringing: {start: false, <<: *hidden}
  glass_broken: {start: false, <<: *hidden}
  damper_open: {start: false, <<: *hidden}
  grip: {start: 0, <<: *hidden}       # added to the roll for moving Anton
  dice: {start: 0, <<: *hidden}       # the latest roll
  heading: {start: "", <<: *hidden}   # the place that was picked or typed
  musing: {start: false, <<: *hidden} # the message is a question or a refusal, not a deed
  means_it:                           # not musing, and no other ending has come first
    <<: *hidden
    start: true
    formula: not musing and health > 0 and sanity > 0 and moves < 35
  topics: {start: [That night, The trial], <<: *hidden}
  theories: {start: [The cold, The cocoa, The furnace, Their illness], <<: *hidden}
  rooms:
    <<: *hidden
    start:
      Ward:
        exits: [Hall, Office, Attic, Cellar, Terrace]
        warm: true
        seen: true
        finds: 2
        view: Twelve iron beds face a wall of glass. Anton has not left the grating.
      Hall:
        exits: [Ward, Office, Attic, Cellar, Terrace]
        warm: true
        seen: false
        finds: 2
        view: Twelve low coat pegs, a tall clock, and snow packed against the front door.
      Office:
        exits: [Ward, Hall, Attic, Cellar, Terrace]
        warm: true
        seen: false
        finds: 2
        view: The doctor's desk, the doctor's couch, the doctor's telephone. It is very snug.
      Attic:
        exits: [Ward, Hall, Office, Cellar, Terrace]
        warm: false
        seen: false
        finds: 2
        view: Snow sifts through the skylight on to the sister's cot. The cold clears your head.
      Cellar:
        exits: [Ward, Hall, Office, Attic, Terrace]
        warm: true
        seen: false
        finds: 2
        view: The furnace mutters under its ducts. The steps seem steeper than they were.
      Terrace:
        exits: [Ward, Hall, Office, Attic, Cellar]
        warm: false
        seen: false
        finds: 1
        view: Twelve cane chairs face the storm. The air hurts, and you can think again.

# Beside the story. The notes have no panel, so they follow as a plain list.
panels:
  - {type: bar, variable: health}
  - {type: bar, variable: sanity}
  - type: bar
    variable: trust
    color: "#7a8450"
    tiers: {Guarded: 0, Civil: 1, Open: 2, Trusting: 3}
  - {type: text, variable: time}
  - type: map
    variable: location
    travel: go
    places:
      Attic: {at: [1, 0], icon: 🪜, description: Where the night sister slept.}
      Office: {at: [0, 1], icon: ☎️, description: The director's room.}
      Hall:
        at: [1, 1]
        icon: 🕰️
        links: [Attic, Office, Ward, Cellar]
        description: Snow is packed against the front door.
      Ward: {at: [2, 1], icon: 🛏️, links: [Terrace], description: Twelve beds and a wall of glass.}
      Cellar: {at: [1, 2], icon: 🔥, description: The furnace is down here.}
      Terrace: {at: [2, 2], icon: ❄️, description: Where they were found.}
  - type: grid
    variable: bag
    columns: 3
    actions: [use]
    items:
      lamp: {icon: 🪔, description: It is full and the wick is new.}
      brandy: {icon: 🥃, description: Enough for one good swallow.}
      poker: {icon: 🦯, description: As long as your arm.}
      night book: {icon: 📕, description: The sister's record of each night.}
      smelling salts: {icon: 🧪, description: One glass capsule.}
      skis: {icon: 🎿, description: Still waxed.}

# Buttons. `&name` marks a condition so that the rule for the typed deed can reuse it as `*name`.
actions:
  go: {label: Go to, if: scene == "house", choose: "rooms[location].exits"}
  search:
    label: Search
    if: scene == "house" and rooms[location].finds > 0
  ask:
    label: Ask Anton about
    if: &can_ask scene == "house" and location == "Ward" and moves < 21 and not solved
    choose: topics
  answer:
    label: Answer the telephone
    if: &can_answer scene == "house" and location == "Office" and ringing
  deduce:
    label: What killed the children?
    if: &can_deduce scene == "house" and len(notes) >= 7 and not solved
    choose: theories
  rest:
    label: Rest in the warm
    if: &can_rest scene == "house" and rooms[location].warm and not solved
  hide: {label: Hide (roll 7+), if: &she_is_here scene == "sister"}
  fight: {label: "Fight her off (roll 9+, poker +3)", if: *she_is_here}
  stand: {label: Stand still, if: *she_is_here}
  damper:
    label: Force the damper (roll 11+, poker +3)
    if: &can_force solved and location == "Cellar" and not damper_open
  smash:
    label: Break the windows
    if: &can_smash solved and location == "Ward" and not glass_broken and not musing
  drag:
    label: Drag Anton out (roll 9+, add his trust)
    if: &can_drag location == "Ward" and glass_broken
  ski:
    label: Leave Anton and ski for help
    if: &can_ski scene == "house" and "skis" in bag and moves >= 14 and not solved and
      location in ["Hall", "Terrace"] and means_it
  shelter:
    label: Take him back inside
    if: &can_shelter scene == "outside" and damper_open and means_it
  burn:
    label: Burn the night book
    if: &can_burn scene == "outside" and "night book" in bag and means_it
  give_coat:
    label: Give him your coat (45 health)
    if: &can_choose scene == "outside" and not damper_open and means_it
  keep_coat: {label: Keep your coat, if: *can_choose}
  use: {label: Use, if: scene != "sister", choose: bag}

audio:
  tracks:
    wind: {type: ambient, sound: "builtin:wind", volume: 0.7, ai: false}
    clock: {type: ambient, sound: "builtin:clock", volume: 0.4, ai: false}
    furnace: {type: ambient, sound: "builtin:fire", volume: 0.6, ai: false}
    pulse: {type: ambient, sound: "builtin:heartbeat", volume: 0.6, ai: false}
    drone: {type: bgm, sound: "builtin:drone", volume: 0.4, ai: false}
    lullaby: {type: bgm, sound: "builtin:lullaby", volume: 0.5, ai: false}
    tension: {type: bgm, sound: "builtin:tension", volume: 0.6, ai: false}
    calm: {type: bgm, sound: "builtin:calm", volume: 0.5, ai: false}
    thunder: {type: sfx, sound: "builtin:thunder", ai: false}
    bell: {type: sfx, sound: "builtin:bell", ai: false}
    blow: {type: sfx, sound: "builtin:hit", ai: false}
    sting: {type: sfx, sound: "builtin:sting", ai: false}
    steps: {type: sfx, sound: "builtin:footsteps", guide: Someone walks in another room.}
    knock: {type: sfx, sound: "builtin:knock", guide: Tapping on iron or glass.}
  # Every ambient track whose condition holds plays. Of the music, the highest priority does.
  music:
    - {track: wind, if: "not rooms[location].warm or glass_broken"}
    - {track: clock, if: location == "Hall"}
    - {track: furnace, if: location == "Cellar"}
    - {track: pulse, if: sanity < 35 or health < 25}
    - {track: drone, fade: 4}
    - {track: lullaby, if: sanity < 35, priority: 1}
    - {track: tension, if: scene == "sister" or solved, priority: 2}
    - {track: calm, if: scene == "outside", priority: 3, fade: 4}

rules:
  # ---- Buttons and typed words. Both emit one event, so each outcome is written once. ----

  go_button: {when: action go, then: [heading = choice, emit: go]}
  night_button: {when: action ask, if: choice == "That night", then: [emit: night]}
  trial_button: {when: action ask, if: choice == "The trial", then: [emit: trial]}
  letters_button: {when: action ask, if: choice == "Her letters", then: [emit: letters]}
  fire_button: {when: action ask, if: choice == "The fire", then: [emit: fire]}
  lamp_button: {when: action use, if: choice == "lamp", then: [emit: lamp]}
  brandy_button: {when: action use, if: choice == "brandy", then: [emit: brandy]}
  salts_button: {when: action use, if: choice == "smelling salts", then: [emit: salts]}
  book_button: {when: action use, if: choice == "night book", then: [emit: read]}
  solve_button: {when: action deduce, if: choice == "The furnace", then: [emit: solve]}

  # Going somewhere takes a verb and a place, so that talk of the cellar moves nobody.
  go_words:
    when: player says "go", "walk", "run", "enter", "climb", "descend", "return", "visit", "step",
      "head to", "head for", "head up", "head down", "head back", "back to", "search", "explore",
      "leave the room"
    then: [emit: go]
  # Of two places the one listed later wins, so the vaguest words come first.
  hall_word:
    when: player says "hall", "hallway", "front door", "downstairs", "inside", "back in",
      "leave the room"
    if: location != "Hall"
    then: [heading = "Hall"]
  ward_word:
    when: player says "ward", "to Anton"
    if: location != "Ward"
    then: [heading = "Ward"]
  office_word:
    when: player says "office", "study"
    if: location != "Office"
    then: [heading = "Office"]
  attic_word:
    when: player says "attic", "upstairs"
    if: location != "Attic"
    then: [heading = "Attic"]
  cellar_word:
    when: player says "cellar", "basement", "boiler room", "to the furnace"
    if: location != "Cellar"
    then: [heading = "Cellar"]
  terrace_word:
    when: player says "terrace", "outside"
    if: location != "Terrace" and not (location == "Ward" and glass_broken)
    then: [heading = "Terrace"]
  musing_words:
    when: player says "?", "ask", "don't", "do not", "won't", "will not", "never", "refuse"
    then: [musing = true]
  forget_words: {when: every turn, then: [heading = "", musing = false]}

  try_search:
    when:
      - action search
      - player says "search*", "examine", "inspect", "investigate", "explore", "rummage",
        "look around", "look for", "look at the", "look in", "look under", "look behind",
        "check the", "open the box", "open the trunk", "read the papers", "drawer"
    then: [emit: search]
  night_words:
    when: player says "that night", "what happened", "talk to", "speak to"
    if: *can_ask
    then: [emit: night]
  trial_words:
    when: player says "trial", "court", "prison", "happened to her", "about the sister"
    if: *can_ask
    then: [emit: trial]
  letters_words: {when: player says "letter*", if: *can_ask, then: [emit: letters]}
  fire_words:
    when: player says "about the fire", "about the furnace", "mice"
    if: *can_ask
    then: [emit: fire]
  try_answer:
    when: [action answer, player says "answer" or "pick up" or "receiver"]
    if: *can_answer
    then: [emit: answer]
  try_rest:
    when:
      - action rest
      - player says "I rest", "to rest", "rest here", "rest in", "rest by", "lie down", "warm up"
    if: *can_rest
    then: [emit: rest]
  lamp_words:
    when: player says "use the lamp", "use lamp", "at the lamp", "the flame"
    then: [emit: lamp]
  brandy_words:
    when: player says "drink", "sip", "use the brandy", "use brandy"
    if: ("brandy" in bag)
    then: [emit: brandy]
  salts_words:
    when: player says "salts"
    if: ("smelling salts" in bag)
    then: [emit: salts]
  book_words:
    when: player says "read"
    if: ("night book" in bag)
    then: [emit: read]
  # A player who sees it for themselves needs fewer notes than the button does.
  solve_words:
    when: player says "monoxide", "fumes", "gas", "bad air", "was the furnace", "is the furnace",
      "it's the furnace", "furnace killed", "suffocat*", "asphyxi*"
    if: scene == "house" and len(notes) >= 4 and not solved
    then: [emit: solve]
  try_hide:
    when: [action hide, player says "hide" or "run" or "flee"]
    if: *she_is_here
    then: [dice = roll("2d6"), emit: hide]
  try_fight:
    when: [action fight, player says "fight" or "hit" or "strike" or "attack" or "swing"]
    if: *she_is_here
    then:
      - dice = roll("2d6") + if("poker" in bag, 3, 0)
      - emit: fight
  stand:
    when:
      - action stand
      - player says "stand still", "stay still", "wait", "let her", "face her"
      - timer reach
    if: *she_is_here
    then: [emit: caught]
  try_damper:
    when: [action damper, player says "damper" or "flue" or "bolt" or "put out"]
    if: *can_force
    then:
      - dice = roll("2d6") + if("poker" in bag, 3, 0)
      - emit: damper
  try_smash:
    when:
      - action smash
      - player says "smash", "shatter", "break the window*", "break a window", "break the glass",
        "break window*", "break it", "break them", "open the window*", "open a window"
    then: [emit: smash]
  try_drag:
    when:
      - action drag
      - player says "drag", "carry", "pull", "haul", "lift", "get him out", "get Anton out"
    if: *can_drag
    then: [dice = roll("2d6") + trust + grip, emit: drag]

  # ---- Time. Deeds cost a move, and other typing is free. Seven moves make an hour. ----

  help:
    when:
      - story starts
      - player says "hint", "what should I do", "what do I do", "what can I do"
    then:
      - notify: |
          Use the buttons, or type: "search", "go to the office", "ask Anton what happened". Each of these takes time.

  # The bars are the first clue: warmth costs sanity, more as the night goes on, and cold restores it.
  time_passes:
    when: event move
    if: rooms[location].warm
    then:
      - moves += 1
      - sanity -= 2 + floor(moves / 10) + if(location == "Cellar", 2, 0)
    else:
      - moves += 1
      - health -= 4
      - sanity += 5

  first_thunder:
    when: moves >= 1 or turn >= 1
    then:
      - play: thunder
      - sanity -= 4
      - style: story
        notify: |
          Thunder, directly overhead. In the flash every pane in the house goes white, and on the inside of one there is the print of a hand. A small ache starts behind your eyes.
  midnight:
    when: moves >= 7
    then:
      - time = "midnight"
      - play: bell
      - style: story
        notify: |
          The hall clock strikes twelve. Nobody has wound it since 1929. Somewhere a window catch rattles, then the next one, then the next, a little nearer each time.
  one_o_clock:
    when: moves >= 14
    then:
      - time = "1 am"
      - play: bell
      - style: story
        notify: |
          One o'clock. You hear Anton being sick. "It's nothing," he calls. "Something I ate." You have both eaten the same bread.
  two_o_clock:
    when: moves >= 21
    if: &standing health > 0 and sanity > 0
    then:
      - time = "2 am"
      - play: thunder
      - style: story
        notify: |
          Two o'clock. Anton has been humming since midnight, to keep his courage up, and the ducts have carried it all over the house. You notice because it has stopped.
  three_o_clock:
    when: moves >= 28
    if: *standing
    then:
      - time = "3 am"
      - play: bell
      - style: story
        notify: |
          Three. Along the ward, one after another, eleven sets of bedsprings take a small weight.
      - {notify: One hour until four. That is seven moves., style: danger}
  failing:
    when: health drops below 25
    if: health > 0 and time != "dawn"
    then: [{notify: You cannot feel your fingers. You will not stand much more., style: danger}]
  slipping:
    when: sanity drops below 30
    if: sanity > 0 and moves < 35
    then:
      - {notify: Your thoughts keep sliding. They were clearer in the cold., style: danger}
  mengia:
    when: sanity drops below 45
    if: rooms[location].warm and scene == "house" and moves < 35
    once: true
    then:
      - play: knock
      - style: story
        notify: |
          A girl in a flannel nightgown has been keeping pace with you for some time. She has a wonderful colour. "Is it morning?" she asks. "Sister keeps trying to get us up." You are about to answer when you notice that you are leaning on the wall, with your eyes shut.

  # ---- Places. ----

  go:
    when: event go
    if: scene == "house" and heading != "" and not musing
    then:
      - location = heading
      - heading = ""
      - emit: arrive
      - emit: move
  look:
    when: location changes
    then: ["view = rooms[location].view"]
  come_back:
    when: event arrive
    if: rooms[location].seen
    then: [{notify: "{{view}}", style: story}]
    else: ["rooms[location].seen = true"]

  hall:
    when: event arrive
    if: location == "Hall"
    once: true
    then:
      - style: story
        notify: |
          Twelve coat pegs at the height of your hip. A tall clock. Over the stairs, in gilt: AIR, LIGHT, REST. Wet footprints cross the tiles, and they have stopped at every window.
  office:
    when: event arrive
    if: location == "Office"
    once: true
    then:
      - ringing = true
      - play: bell
      - style: story
        notify: |
          Dr. Hallauer's office has a carpet, a couch and two gratings to itself. Your box is on the desk, tied with tape. You yawn until your jaw cracks.

          The telephone begins to ring.
  attic:
    when: event arrive
    if: location == "Attic"
    once: true
    then:
      - style: story
        notify: |
          This is where the footsteps were: a cot, a washstand, a card that reads *Sr. Verena*. Nobody. The skylight has been propped open with a hymn book, and the cold is like a slap. You had expected to be more frightened here. You feel almost well.
  cellar:
    when: event arrive
    if: location == "Cellar"
    once: true
    then:
      - style: story
        notify: |
          The furnace stands in the dark with its ducts raised, like something holding up the house. Anton has filled it to the door with coke, enough to last till morning. Behind you on the steps, children are whispering. They stop when you turn your head.
  terrace:
    when: event arrive
    if: location == "Terrace"
    once: true
    then:
      - style: story
        notify: |
          The terrace runs the length of the house. Twelve cane chairs face the storm. Through the ward's glass you can see Anton, very small, by his candle. Above him the chimney stands against the cloud, hardly smoking. The cold goes through your coat at once, and takes your headache with it.

  # ---- Searching. Each room's `finds` counts down, and picks the next passage. ----

  search:
    when: event search
    if: scene == "house" and not musing
    then: [emit: find]
  found:
    when: event find
    if: rooms[location].finds > 0
    then: ["rooms[location].finds -= 1", emit: move]
    else: [notify: There is nothing more to find here.]

  screws:
    when: event find
    if: location == "Ward" and rooms.Ward.finds == 2
    then:
      - notes += "windows screwed shut"
      - style: story
        notify: |
          The glass is newer than the frames. Why did she break it, when every window has a handle? You try one, softly, with your back to Anton. It turns, and nothing moves. There are four brass screws through each sash, under paint as old as the rest.

          Thirty years ago, someone sealed the windows of a fresh-air hospital.
  canary:
    when: event find
    if: location == "Ward" and rooms.Ward.finds == 1
    then:
      - notes += "the canary died too"
      - style: story
        notify: |
          At the warm end of the ward, over the grating, hangs a cage in a quilted cover. A police label is wired to the ring: *Canary, found dead, cover on. Of no significance.*

          Inside, the seed dish is full. The little swing is moving.
      - play: knock
  newspaper:
    when: event find
    if: location == "Hall" and rooms.Hall.finds == 2
    then:
      - notes += "nobody struggled"
      - bag += "brandy"
      - style: story
        notify: |
          In the porter's cupboard, a flask of plum brandy, wrapped in a newspaper. THE ANGEL OF VAL SURA. The milk carter found her at dawn, going from chair to chair, slapping their faces. Not one child had struggled or cried out, so the prosecutor concludes that she drugged their cocoa.

          In the photograph both her arms are bandaged to the elbow.
  postcard:
    when: event find
    if: location == "Hall" and rooms.Hall.finds == 1
    then:
      - notes += "better out of doors"
      - style: story
        notify: |
          Nobody ever emptied the post box. One card, in pencil, ruled first.

          *Dear Mama, I have gained 400 grams. We have all had sore heads since New Year but it goes off on the terrace. Sister is cross with Doctor. Hansli has stopped singing so I gave him my sugar. Tonight they are lighting the big furnace right up because of the frost, so do not worry about me. Your Mengia.*
  inquest:
    when: event find
    if: location == "Office" and rooms.Office.finds == 2
    then:
      - notes += "pink cheeks, no frostbite"
      - style: story
        notify: |
          The box holds the inquest. Eleven children, all mending, four due home at Easter. *No drug detected. No frostbite. Complexion a healthy cherry pink.* Cause of death, exposure; signed, Hallauer.

          The list of exhibits has *Night book* struck out. One drawer of the desk is locked. It would take an iron bar.
  drawer:
    when: event find
    if: location == "Office" and rooms.Office.finds == 1 and "poker" in bag
    then:
      - bag += "night book"
      - notes += "she could not wake them"
      - play: blow
      - {notify: "The poker splits the drawer. Under a bag of barley sugar: the night book.", style: story}
      - emit: read
  locked_drawer:
    when: event find
    if: location == "Office" and rooms.Office.finds == 1 and "poker" not in bag
    then:
      - rooms.Office.finds = 1
      - {notify: The drawer is oak. There must be an iron tool down by the furnace., style: story}
  unopened:
    when: event find
    if: location == "Attic" and rooms.Attic.finds == 2
    then:
      - notes += "she asked about headaches"
      - topics += "Her letters"
      - style: story
        notify: |
          The prison sent her things back here, having no other address. On top are twelve letters to Master Anton Caduff, one a year, each marked *Refused*. You open the last.

          *Dear Anton, you will be twenty-one. I am not angry, you said only what you saw. Do you still get the headaches? I hope you sleep with the window open.*
  trunk:
    when: event find
    if: location == "Attic" and rooms.Attic.finds == 1
    then:
      - bag += "smelling salts"
      - bag += "skis"
      - style: story
        notify: |
          In the washstand, one glass capsule of smelling salts. Under the cot, her skis, still waxed. When the storm eases, around one o'clock, they would take a person from the hall door to the village. One person.
  mice:
    when: event find
    if: location == "Cellar" and rooms.Cellar.finds == 2
    then:
      - bag += "poker"
      - notes += "dead mice, still warm"
      - topics += "The fire"
      - style: story
        notify: |
          You find a poker as long as your arm. Beside it, five mice have come out from the wall and lain down in the open, a hand's width apart. There is not a mark on them. You touch one. It is still warm.
  order:
    when: event find
    if: location == "Cellar" and rooms.Cellar.finds == 1
    then:
      - notes += "the doctor's economies"
      - style: story
        notify: |
          A typed card is nailed by the chimney. *January 1929. Coke has doubled in price. The damper has been fixed at one quarter and the ward made tight. Staff will not interfere with these arrangements. H.*

          Above it, a bolt has been put through an iron lever. You read the card three times before the words hold still.
  chairs:
    when: event find
    if: location == "Terrace" and rooms.Terrace.finds == 1
    then:
      - notes += "she wrapped them up"
      - style: story
        notify: |
          There is a brazier, laid with sticks too damp to catch without paper. On the wall the police have painted what they found: twelve outlines, and what covered each. *Blanket. Blanket. Curtain. Tablecloth.* On the smallest: *Nurse's cape, nurse's cardigan.*

          It is a strange way to freeze a child.

  # ---- Anton, and the telephone. ----

  night:
    when: event night
    if: ("That night" in topics)
    then:
      - topics -= "That night"
      - trust += 1
      - emit: move
      - style: story
        notify: |
          "It was the first night we were ever warm," Anton says. "We'd all been sick after supper, and Mengia said there was a lady on the ceiling. I left my cocoa. Then I slept like a stone, and then there was glass breaking, and she had me under the arms. I was the smallest. She took me first."

          He rubs his forehead. "She was counting. I still hear it."
  trial:
    when: event trial
    if: ("The trial" in topics)
    then:
      - topics -= "The trial"
      - emit: move
      - style: story
        notify: |
          "They stood me on a box. The doctor gave me a barley sugar and told me what they'd ask. Did she open the windows? Did she put you in the snow? Yes, sir. Yes, sir." He turns his cap over. "She said it was all in her night book, but there wasn't any book. She got life. She *smiled* at me. What sort of person smiles?"
  letters:
    when: event letters
    if: ("Her letters" in topics)
    then:
      - topics -= "Her letters"
      - trust += 1
      - emit: move
      - style: story
        notify: |
          He holds the letter a long way off, and then close. "My mother must have sent them back." He reads it again. "I had headaches for a year. I never told anyone that."

          He puts it inside his shirt. His cheeks are as rosy as a boy's.
  fire:
    when: event fire
    if: ("The fire" in topics)
    then:
      - topics -= "The fire"
      - emit: move
      - style: story
        notify: |
          "Let it go out? For some mice?" He takes a while over each word. "I have been cold since I was nine years old. I wear a vest in August. I thought I'd be frightened, coming back, and do you know, I haven't been so comfortable since..."

          He does not seem to notice that he has not finished.
  telephone:
    when: event answer
    then:
      - ringing = false
      - sanity -= 6
      - health += 10
      - emit: move
      - style: story
        notify: |
          "Hallauer," says a warm, unhurried voice. "You sound done in. A little headache? That is the altitude. There is no need to go poking about in my cellar, and you must on no account let that woman near the windows. Lie down, and I shall look in at four."

          You do feel better. The cord swings against your knee. It is not attached to the wall.
      - turns: 3
        instruct: |
          If the player speaks into the telephone, Dr. Hallauer answers: kind, amused, never ruffled. He admits nothing, and prescribes warmth and sleep.

  # ---- Things. ----

  rest:
    when: event rest
    then:
      - health += 15
      - sanity -= 6
      - emit: move
      - style: story
        notify: |
          You sit by the grating and let the warmth climb your legs. {{random::Someone small leans against your arm.::Someone tucks your coat around you.::You lose a few minutes, and do not miss them.}} It is remarkably hard to get up.
  lamp:
    when: event lamp
    if: rooms[location].warm
    then:
      - notes += "the lamp burns low indoors"
      - style: story
        notify: |
          The lamp is full and the wick is new, but the flame sits low and sullen. You turn it up. It sinks again.
    else:
      - {notify: "Here in the cold, the flame stands up tall and clear.", style: story}
  brandy:
    when: event brandy
    if: not musing
    then:
      - bag -= "brandy"
      - health += 20
      - sanity -= 5
      - {notify: "Plums and fire. Your fingers come back, one at a time.", style: story}
  salts:
    when: event salts
    if: not musing
    then: [bag -= "smelling salts", emit: sniff]
  sniff:
    when: event sniff
    if: solved and location == "Ward"
    then:
      - grip += 4
      - {notify: "You crack the capsule under Anton's nose. He groans, and one boot finds the floor.", style: story}
      - {notify: +4 to drag him out., style: success}
    else:
      - sanity += 20
      - {notify: "The ammonia goes in like a wire. Everything has edges again.", style: story}
  read:
    when: event read
    then:
      - style: story
        notify: |
          > *11.00. All twelve sick. Headaches. I have one myself.*
          >
          > *1.30. Rang Dr. H. about the windows. Told not to be hysterical.*
          >
          > *3.00. So quiet. Not one cough, on this ward.*
          >
          > *3.50. Fell asleep, God forgive me. I cannot wake them. I can lift one at a time.*
  tools:
    when: action use
    if: choice in ["poker", "skis"]
    then:
      - notify: |
          The poker helps by itself whenever you force something. The skis can be used from the hall after one o'clock.

  # ---- The sister. She comes twice, and only where it is warm. ----

  first_round:
    when: moves >= 9 and rooms[location].warm
    if: not solved and moves < 18
    once: true
    then:
      - emit: sister
      - style: story
        notify: |
          The soft shoes stop outside. The door opens, and the cold comes in first.

          She is younger than you expected. Her apron is soaked, and her sleeves are dark to the elbow. She tries the wall where a window might be. Then she hears you breathing.
  second_round:
    when: moves >= 18 and rooms[location].warm and scene == "house"
    if: not solved and sanity > 0
    once: true
    then:
      - emit: sister
      - style: story
        notify: |
          Glass breaks, somewhere close. This time she is running. She comes through the door with her cap gone and her arms held out, low, at the height of a bed.
  sister:
    when: event sister
    then:
      - scene = "sister"
      - play: steps
      - play: sting
      - {start_timer: reach, turns: 3}
      - {notify: "Hide, fight, or stand still.", style: warning}
      - id: sister
        instruct: |
          Sister Verena is in the room, coming nearer. She does not answer. Do not let her reach the player or leave.
  sister_gone:
    when: scene changes
    if: scene == "house"
    then: [withdraw: sister, cancel_timer: reach]
  hide:
    when: event hide
    if: dice >= 7
    then:
      - {notify: "You roll {{dice}}, and needed 7.", style: success}
      - scene = "house"
      - sanity -= 6
      - style: story
        notify: |
          You get down on the floor, where it is warm, and hold your sleeve over your mouth. The shoes pass a foot from your face. "Ten," she whispers. "Eleven." She is crying. She goes to look somewhere else.
    else:
      - {notify: "You roll {{dice}}, and needed 7.", style: danger}
      - health -= 5
      - emit: caught
  fight:
    when: event fight
    if: dice >= 9
    then:
      - {notify: "You roll {{dice}}, and needed 9.", style: success}
      - scene = "house"
      - play: blow
      - style: story
        notify: |
          You swing, and hit something like wet washing. She does not shield herself. She looks at you as she must have looked at children who would not take their medicine, and then there is only a draught.
    else:
      - {notify: "You roll {{dice}}, and needed 9.", style: danger}
      - health -= 10
      - emit: caught
  caught:
    when: event caught
    then:
      - scene = "house"
      - location = "Terrace"
      - health -= 14
      - sanity += 12
      - notes += "she checked my breathing"
      - play: blow
      - style: story
        notify: |
          She takes you under the arms. Your heels bump over tiles, stairs, a sill, and she drops you on the terrace, in the snow. The cold is like being skinned. She bends, and lays her ear against your mouth, and waits.

          "One," she says, and goes back in.

  # ---- The turn. ----

  wrong_theory:
    when: action deduce
    if: choice != "The furnace"
    then:
      - theories -= choice
      - sanity -= 8
      - emit: move
      - style: story
        notify: |
          You lay your notes out that way, and they will not lie flat. It has to be something that takes everyone at once, without a mark or a sound. It has to explain why your own head hurts, and where it stops hurting.
  solve:
    when: event solve
    then:
      - solved = true
      - ringing = false
      - sanity += 12
      - play: thunder
      - style: story
        notify: |
          Headache, sickness, people who are not there. Sleep. Coke burning in a choked furnace gives off a gas with no smell, and the ducts take it to every bed.

          The children were dying before she touched them. She broke the windows with her arms and carried them to the air, one at a time, and was in time for the first.

          It is the same furnace. Anton has been lying on the grating since eleven, and you promised to keep the windows shut. You shout his name. Nothing comes back.
      - style: warning
        notify: |
          Get Anton out of the ward before four. The damper is in the cellar, and only her night book can clear her name. You may not have time for everything.
  lost_time:
    when: event solve
    if: moves < 21
    then:
      - disable: midnight
      - disable: one_o_clock
      - disable: two_o_clock
      - moves = 21
      - time = "2 am"
      - style: story
        notify: |
          You had thought that this took a moment. But your feet are numb from standing, and the hall clock is striking two.
  damper:
    when: event damper
    if: dice >= 11
    then:
      - {notify: "You roll {{dice}}, and needed 11.", style: success}
      - damper_open = true
      - play: blow
      - emit: move
      - style: story
        notify: |
          The bolt shears. The lever drops, thirty years of jackdaws' nests go up the chimney, and the furnace draws a long breath. In an hour the house will be fit to shelter in. Anton does not have an hour of that air left in him.
    else:
      - {notify: "You roll {{dice}}, and needed 11.", style: danger}
      - emit: move
      - style: story
        notify: |
          The bolt bends, and holds. "You have done all that anyone could," says a kind voice in the duct. "Sit down a moment."
  ward_round:
    when: solved and location == "Ward"
    once: true
    then:
      - sanity -= 5
      - style: story
        notify: |
          Every bed is taken. Between them strolls a stout man with a watch in his hand, tucking in a sheet here and there. "Hush," he says. "You'll wake them. Think how it will look: a sick man, broken glass, twenty below. They did not believe *her*."

          At the far end, the sister stands with her palms against the window, waiting.
  promise:
    when: event smash
    if: location == "Ward" and not solved and not musing
    then:
      - trust -= 1
      - style: story
        notify: |
          You have a hand on the glass when you think of Anton's face. It is twenty below out there, and you promised. You would need to be sure of your reason.
  smash:
    when: event smash
    if: *can_smash
    then:
      - glass_broken = true
      - health -= if("poker" in bag, 4, 15)
      - rooms.Ward.view = "Snow blows in over the broken glass. Anton lies by the grating."
      - view = rooms.Ward.view
      - play: blow
      - emit: move
      - style: story
        notify: |
          The first pane goes, and then the bars between. You do not notice the cuts until you see your sleeves, dark to the elbow. Snow blows in across the beds, but the grating is still breathing in Anton's face. It is four paces to the terrace, and he is a big man.
  drag:
    when: event drag
    if: dice >= 9
    then:
      - {notify: "You roll {{dice}}, and needed 9.", style: success}
      - scene = "outside"
      - location = "Terrace"
      - style: story
        notify: |
          You take him under the arms. At the sill he sticks, and you have nothing left; and then he is lighter, as if someone had taken his feet.

          You lay him in the snow and put your ear to his mouth. You wait. There.

          "One," you say.
      - emit: outside
    else:
      - {notify: "You roll {{dice}}, and needed 9. The next try gets +2.", style: danger}
      - grip += 2
      - health -= 5
      - emit: move
      - style: story
        notify: |
          You gain a pace, and your knees go. "No, Sister," Anton mumbles, and hooks an arm around a bed leg. "Please. It's cold."
  outside:
    when: event outside
    if: damper_open
    then:
      - style: story
        notify: |
          Sparks stream from the chimney. You rub his hands and count his breaths until the lamp, set just inside the sill, burns tall. The house is safe to go back into.
    else:
      - style: story
        notify: |
          The house is poison, and dawn is hours off. He is in his shirtsleeves, and has already stopped shivering. There is one coat between you, and a brazier that will not catch without dry paper.
      - instruct: |
          Anton lies on the terrace, breathing, unconscious and freezing. The player must decide how to keep him warm. Dawn does not come until they do.

  # ---- Endings. The clock makes sure that every story reaches one. ----
  # A typed choice waits for the narrator's reply, so that the ending has the last word.

  shelter:
    when: [action shelter, player says "inside" or "back in" or "indoors"]
    after_reply: true
    if: *can_shelter
    then:
      - {notify: "You get him as far as the hall, and prop the front door open with a chair.", style: story}
      - emit: dawn
  burn:
    when: [action burn, player says "burn" or "light the brazier"]
    after_reply: true
    if: *can_burn
    then:
      - bag -= "night book"
      - style: story
        notify: |
          You feed it in a week at a time. Her handwriting shows silver for a moment on each page. The sticks catch on the last night of all, and after that there are twelve chairs to burn.
      - emit: dawn
  give_coat:
    when:
      - action give_coat
      - player says "him my coat", "Anton my coat", "give my coat", "give coat", "off my coat",
        "in my coat", "with my coat", "coat around", "coat over", "him the coat", "him your coat"
    after_reply: true
    if: *can_choose
    then:
      - time = "dawn"
      - health -= 45
      - style: story
        notify: |
          You button him into it, and lie down on the windward side. To stay awake you count his breaths. Somewhere past two thousand, another voice takes over.
      - emit: dawn
  dawn:
    when: event dawn
    if: health > 0
    then: [time = "dawn", emit: morning]
    else:
      - style: story
        notify: |
          It is a relief to hand over. You hear her reach three thousand, and four, and then a plough, and a man's voice asking whose coat this is.

          Anton tells it to the magistrate, and the newspapers, and anyone who gets into his van. Twice, he says. Twice he was put out in the snow, and this time he knows what for.
      - end: The Coat. Anton saw the morning.
  cleared:
    when: event morning
    if: ("night book" in bag)
    then:
      - style: story
        notify: |
          Anton wakes at first light and asks who broke the windows. You give him the night book. He reads it with one finger, twice, while the plough grinds up the valley.

          "She smiled because I was standing up," he says.

          In May he gives evidence again, and this time needs no box. The court takes eleven minutes to clear Verena Oberli. When the wreckers come to Val Sura, they find every window in the house standing open.
      - end: The Night Book. Two of you came down, and her name with you.
    else:
      - style: story
        notify: |
          Anton wakes at first light, and you tell him. He is quiet until the plough comes.

          "Is it written down anywhere?" he says. "In her words?" You have nothing to show him.

          The court declines to reopen the case on the word of two people who had been breathing fumes. In the books she is still the Angel of Val Sura. But someone has cleared the nettles from a numbered grave behind the prison, and a driver in Chur sleeps with his window open, all winter long.
      - end: Two Who Know. You saved Anton, but not her name.
  ski:
    when: [action ski, player says "ski" or "on the skis" or "use the skis"]
    after_reply: true
    if: *can_ski
    then:
      - time = "dawn"
      - style: story
        notify: |
          You shut the door behind you, to keep the warmth in. By the second bend your head is perfectly clear. By the fifth you have thought of the gratings, and the furnace, and the man asleep there; and the skis only go down.

          You come back with the plough at seven. Anton is lying as you left him, pink as a child. On the inside of every pane, all down the ward, are the prints of hands.

          "At least he was warm," the ploughman says.
      - end: The Road Down. You lived, and you kept your promise.
  keep_coat:
    when: [action keep_coat, player says "keep my coat" or "keep the coat" or "keep your coat"]
    after_reply: true
    if: *can_choose
    then:
      - time = "dawn"
      - style: story
        notify: |
          You hold him, and rub his hands, and it is nearly enough. The ploughman finds you at dawn, slapping his face.

          The examining magistrate is a patient man. Did you break the windows? Did you put him in the snow? Yes, you say. Yes.
      - end: The Second Angel. You lived, and nobody believes you either.
  four_o_clock:
    when: moves >= 35
    if: *standing
    then:
      - time = "4 am"
      - play: bell
      - style: story
        notify: |
          Four. Every window in the ward goes at once. You wake on the terrace under a curtain, with no memory of lying down, and watch her go back in for Anton. She pulls and pulls. He was so much smaller, last time.

          The doctor who comes up with the plough takes one look at his pink face and asks who lit that furnace.
      - end: One at a Time. She could only carry one.
  frozen:
    when: health <= 0
    if: time != "dawn"
    then:
      - style: story
        notify: |
          After a while the cold stops hurting. Someone kneels, and puts her cape over you, and then her cardigan. She lays her ear against your mouth. She waits a long time.
      - end: The Thirteenth Chair. You did not see the morning.
  asleep:
    when: sanity <= 0
    if: health > 0
    then:
      - style: story
        notify: |
          There is a bed made up for you after all, between Mengia and the wall. How silly, to have been walking about. The doctor puts a barley sugar in your hand. A long way off someone is beating on glass, and you wish that she would stop.
      - end: A Warm Night. You lay down, only for a moment.
