# A mystery with an interface of its own, in ui/. This file gives it away, so play first.
#
# Three things to copy:
# - The solution lives in hidden variables and in rules, which never leave the server. A clue is copied
#   to `evidence` when it is found, and the interface draws only that.
# - Buttons, the interface and typed words all end in the same events, so each outcome is written once.
# - Rules carry the plot. The narrator plays the suspects, and is never told who did it.
format: 1
name: The Weight of the Evidence
description: |
  A marmalade millionaire has left the airship by the window. You have five passengers, five alibis, and until Rio.
language: en
tags: [mystery, comedy, puzzle]
cover: art/cover.svg
theme: {accent: "#c2571a", font: serif}
player: Finch
settings: {lore_budget: 500, temperature: 0.6, state: changed}

greetings:
  - name: Captain's orders
    text: |
      [image: halcyon]

      *The airship* Halcyon, *Seville to Rio, June 1932.*

      "At two this morning there was a scream," says Captain Aldana, "and my ship got lighter. Sir Barnaby Grote, of Grote's Marmalade, is not in his cabin. His window is open. I have had to tell London."

      She pours your coffee herself, which is a bad sign.

      "The crew can all vouch for each other. That leaves five passengers. We moor at noon, and if I have no name for the police they will take the cabin boy, because he is nearest. You are my purser, {{user}}. You weigh everything that comes aboard, down to the toothbrushes. Find out what doesn't add up."

      > Search the ship and question the passengers. Compare two clues to draw a conclusion, and show a clue to break an alibi. Each costs time, but talk is free.
  - name: Breakfast with the widow
    start: {opening: Dulcie}
    text: |
      [image: halcyon]

      *The airship* Halcyon, *Seville to Rio, June 1932.*

      At two this morning there was a scream, the ship gave a little skip, and Sir Barnaby Grote, of Grote's Marmalade, was no longer in his cabin. London has been told. The crew can all vouch for each other, so the Captain wants one of five passengers named by noon, or the Rio police will make do with the cabin boy.

      She has given the job to you, {{user}}, since a purser weighs everything and believes nobody. You have got as far as the promenade when a black glove hooks your sleeve.

      > Search the ship and question the passengers. Compare two clues to draw a conclusion, and show a clue to break an alibi. Each costs time, but talk is free.
  - name: Overslept (harder)
    start: {minutes: 120}
    text: |
      [image: halcyon]

      *The airship* Halcyon, *Seville to Rio, June 1932.*

      "Nine o'clock," says Captain Aldana, from the foot of your bunk. "You have slept through a scream, a search and breakfast. Sir Barnaby Grote, of Grote's Marmalade, went out of his window at two. London knows. The Brazilian police know. The cabin boy knows, because they mean to arrest him at noon, unless my purser can tell me which of five passengers it was."

      She hands you your cap.

      "You will not have time to look at everything, {{user}}. Think first."

      > Search the ship and question the passengers. Compare two clues to draw a conclusion, and show a clue to break an alibi. Each costs time, but talk is free.

entries:
  narrator: |
    You narrate a light comic mystery aboard the airship Halcyon, nearing Rio in 1932. The player is the purser. Sir Barnaby Grote, a marmalade millionaire, vanished at two last night. The passengers are his wife Dulcie, Dr Quill, Mr Pym, Signor Bellandi and Miss Merridew.

    Write in the second person and the present tense, dry and quick. Never speak or decide for the player.

    The written passages are the plot. Never repeat or undo them. You do not know who did it: invent manners and small talk, but no clues, weights, witnesses or confessions. Sir Barnaby does not appear. A suspect keeps to their story until a passage breaks it. If the player is lost, they can search a place, question a passenger, show a clue, compare two clues, ask for a hint, or accuse.
  voice:
    place: post
    text: |
      As the narrator, tell the player what {{if witness}}{{witness}} says and does{{else}}they see and hear{{/if}} next, in three short sentences. Call the player "you".

  # Only the suspect in the room is described. The detail of what each is hiding arrives when the player breaks it.
  dulcie:
    if: witness == "Dulcie"
    text: |
      Dulcie, Lady Grote, is here: 34, once of the chorus, calls everyone "ducky", fonder of Barny than she lets on. {{if suspects.Dulcie.broken}}She admits that she played cards with the riggers all night.{{else}}She insists that she slept all night.{{/if}}
  quill:
    if: witness == "Quill"
    text: |
      Dr Ilse Quill is here: 50, Sir Barnaby's diet doctor, who speaks in prescriptions and disapproves of lunch. {{if suspects.Quill.broken}}She admits that she left her bag in the saloon and ate eclairs.{{else}}She insists that her bag never left her.{{/if}}
  pym:
    if: witness == "Pym"
    text: |
      Mr Edwin Pym is here: 29, Sir Barnaby's secretary, who apologises to furniture and seldom finishes a sentence. {{if suspects.Pym.broken}}He admits that he went to resign at half past one, and found the bed empty.{{else}}He insists that he typed all night.{{/if}}
  bellandi:
    if: witness == "Bellandi"
    text: |
      Signor Ottavio Bellandi is here: a vast, vain tenor, who calls himself "Bellandi". {{if suspects.Bellandi.broken}}He admits that the scream was his, and wants to know what you thought of it.{{else}}He is resting his voice, and only writes on a slate, in capitals.{{/if}}
  merridew:
    if: witness == "Merridew"
    text: |
      Miss Hyacinth Merridew is here: 71, author of forty detective novels, always knitting. She is delighted to help, and compares everyone to somebody in her books. She says that she was with the Captain at two.

# The narrator is reminded of these when they come up, and the journal opens with them.
facts:
  captain:
    subject: Captain Aldana
    aliases: [Aldana]
    text: Captain Aldana has crossed the Atlantic sixty times and never before lost so much as a spoon.
    shown: true
  barnaby:
    subject: Sir Barnaby Grote
    kind: person
    aliases: [Sir Barnaby, Barnaby, Barny]
    text: Sir Barnaby is loud, mean and always hungry. His face is on every jar of Grote's Original marmalade.
    shown: true
  boy:
    subject: Nico
    kind: person
    aliases: [the cabin boy]
    text: Nico, the cabin boy, is fourteen. The police will take him, so he has packed his stamp album.
    shown: true
  dulcie: {subject: Lady Grote, aliases: [Dulcie], relations: {is_married_to: Sir Barnaby}, shown: true}

# Each is sent only with its keeper in the scene, so that they squirm about the right thing.
# Who did it is not among them: a secret that the narrator holds can slip, and that one must not.
secrets:
  poker:
    text: Lady Grote spent the night gambling with the crew, and dreads being thought heartless.
    known_by: Lady Grote
    if: witness == "Dulcie"
    keywords: [Half one till four]
    cover: {text: She slept all night., told_by: Lady Grote, believed_by: Captain Aldana}
  pastry:
    text: Dr Quill broke her own diet last night, and cannot bear any talk of pastry.
    known_by: Dr Quill
    if: witness == "Quill"
    keywords: [had a pastry since]
  notice:
    text: Mr Pym meant to give notice last night, and is sure that it makes him look guilty.
    known_by: Mr Pym
    if: witness == "Pym"
    keywords: [I went in at half past one]

variables:
  # ---- What the player sees, and so all that the interface is given. ----
  clock:
    name: Time
    icon: 🕰️
    type: text
    ai: read
    formula: >-
      "" + (7 + floor(minutes / 60)) + if(minutes % 60 < 10, ":0", ":") + minutes % 60
  left: {name: Minutes to Rio, min: 0, max: 300, show: bar, pinned: true, ai: hidden, formula: 300 - minutes}
  witness: {name: Talking to, start: "", if: witness, ai: hidden}
  suspects:
    name: Suspects
    ai: hidden
    show: none
    start:
      Dulcie: {name: Lady Grote, role: The wife, portrait: art/dulcie.svg, broken: false,
        about: "Late of the chorus. Inherits everything, and happened to have packed black."}
      Quill: {name: Dr Quill, role: The doctor, portrait: art/quill.svg, broken: false,
        about: "Has kept him on rusks for a year, and was to be dismissed at Rio."}
      Pym: {name: Mr Pym, role: The secretary, portrait: art/pym.svg, broken: false,
        about: "Nine years' service. Sir Barnaby calls him Pimm, or throws something."}
      Bellandi: {name: Signor Bellandi, role: The tenor, portrait: art/bellandi.svg, broken: false,
        about: "Opens in Lohengrin tonight. Sir Barnaby has just stopped paying for it."}
      Merridew: {name: Miss Merridew, role: The novelist, portrait: art/merridew.svg, broken: false,
        about: "Has murdered forty millionaires in print, and would love to help."}
  places:
    ai: hidden
    show: none
    start:
      Bridge: {about: Instruments and the wireless, searched: false}
      Cabin: {about: Sir Barnaby's own, searched: false}
      Saloon: {about: As it was last night, searched: false}
      Galley: {about: Where the crew eat too, searched: false}
      Hold: {about: "Far aft, along the keel", searched: false}
  place: {name: The ship, start: Promenade, ai: hidden}
  evidence: {name: Evidence, start: [], unique: true, ai: hidden}
  alibis: {name: Alibis, start: {}, if: alibis, ai: hidden}
  charge: {name: Your accusation, start: [], if: charge, ai: hidden}

  # The one thing that the narrator may change. Goodwill buys a hint, and the case never needs it.
  goodwill:
    name: Goodwill
    start: {Dulcie: 0, Quill: 0, Pym: 0, Bellandi: 0, Merridew: 0}
    fields: {"*": {min: 0, max: 2, max_change: 1}}
    guide: |
      By suspect: Dulcie, Quill, Pym, Bellandi, Merridew. Rises 1 when the player charms or comforts one, and falls 1 at an insult.

  # ---- The works. `<<: *hidden` repeats the settings marked `&hidden`. ----
  minutes: {start: 0, max: 300, <<: &hidden {ai: hidden, player: hidden}}  # since seven o'clock
  stage: {options: [inquiry, where, proof, verdict, closed], <<: *hidden}
  inquiring: {type: flag, formula: stage == "inquiry" and minutes < 300, <<: *hidden}
  opening: {start: "", <<: *hidden}                  # who speaks first, if anyone
  unsearched: {start: [Bridge, Cabin, Saloon, Galley, Hold], <<: *hidden}
  held: {start: [], unique: true, <<: *hidden}       # the names of the clues in `evidence`
  whereabouts: {start: [In the Atlantic, Among the crew], <<: *hidden}
  in_hand: {start: "", <<: *hidden}                  # the clue to show, or to compare
  cited: {start: [], unique: true, <<: *hidden}      # the clues picked or typed just now
  landed: {start: false, <<: *hidden}                # whether they led anywhere
  verb: {start: "", <<: *hidden}                     # what typed words ask for,
  named: {start: "", <<: *hidden}                    # of whom,
  heading: {start: "", <<: *hidden}                  # and where
  guess: {start: "", <<: *hidden}
  musing: {start: false, <<: *hidden}                # a question or a refusal, and not a deed
  line: {start: "", <<: *hidden}                     # a text looked up for the next passage
  accused: {start: "", <<: *hidden}
  knows_why: {start: false, <<: *hidden}             # whether the player has heard about the recipe

  # `icon` is for plain chat, and `glyph` names a Lucide icon for the case book.
  clues:
    <<: *hidden
    start:
      list:
        {name: Passenger list, icon: 📋, glyph: ClipboardList, from: Your office,
         description: "In your own hand. Sir Barnaby, London, 120 kilos. Lady Grote, London, 58. Dr Quill, Vienna, 66. Mr Pym, Penge, 54. Signor Bellandi, Parma, 131. Miss Merridew, Ludlow, 49."}
      barograph:
        {name: Barograph, icon: 📈, glyph: ChartLine, from: Bridge,
         description: "At two o'clock the ship lost exactly 120 kilos. She has been heavy at the tail since one."}
      telegram:
        {name: Telegram, icon: 📨, glyph: RadioTower, from: Bridge,
         description: "Unsigned, sent at nine last night. SELL GROTE SHARES SHORT. BUY BACK BY NOON RIO TIME WITHOUT FAIL. ON NO ACCOUNT LATER."}
      window:
        {name: Open window, icon: 🪟, glyph: AppWindow, from: Cabin,
         description: "One slipper on the sill, neatly placed. The opening is about the size of a tea tray."}
      resignation:
        {name: Resignation, icon: ✒️, glyph: PenTool, from: Cabin,
         description: "Left on the pillow. \"Sir, I can bear it no longer. Sorry.\" Unsigned, but marked 1.30 a.m., with a carbon copy."}
      glass:
        {name: Cracked glass, icon: 🥂, glyph: Wine, from: Saloon,
         description: "It split on the piano at the moment of the scream. Its fellows ring a perfect top C."}
      invitation:
        {name: Invitation, icon: 💌, glyph: Mail, from: Saloon,
         description: "In Sir Barnaby's napkin, in capitals. PORK PIE. ONE O'CLOCK. GO AFT AND TELL NO DOCTOR."}
      phial:
        {name: Empty phial, icon: 🧪, glyph: FlaskConical, from: Galley,
         description: "Beside the gap where a pork pie was. \"Dr Quill's sleeping drops. The whole bottle gives eighteen hours.\""}
      score:
        {name: Score card, icon: 🃏, glyph: Spade, from: Galley,
         description: "The riggers' poker, 1.30 to 4 a.m. They owe 900 pesetas and an accordion to somebody called Ducky."}
      plan:
        {name: Stowage plan, icon: 📦, glyph: Boxes, from: Hold,
         description: "Slung overhead: a motor car at frame 7, a stage swan at frame 9, a steam bath at frame 11. By the hatch: four crates of marmalade, 30 kilos each, which are not there."}
      alarm:
        {name: Alarm clock, icon: ⏰, glyph: AlarmClock, from: Hold,
         description: "Set for two. As it rang, its key wound up a string and drew the bolt of the hatch. Nobody had to be there."}
      drone:
        {name: Odd drone, icon: 〰️, glyph: AudioLines, from: Lady Grote,
         description: "Heard all night above frame 9: a long rumble, then a whistle. It made her feel quite at home."}
      chart:
        {name: Diet chart, icon: ⚖️, glyph: Scale, from: Dr Quill,
         description: "Sir Barnaby, weighed at bedtime on honest scales: 140 kilos."}
      letters:
        {name: Recipe letters, icon: 🍊, glyph: Mails, from: Mr Pym,
         description: "One a year for thirty years, postmarked Ludlow, from \"the cook's daughter\". Grote paid her mother five shillings for his recipe. None was answered."}
      note:
        {name: Admirer's note, icon: 🌹, glyph: Music, from: Signor Bellandi,
         description: "Fifty pounds for one death cry, at two o'clock precisely. Unsigned, and the capitals are those of a careful person."}
      sum:
        {name: Helpful sum, icon: 🧶, glyph: Calculator, from: Miss Merridew,
         description: "On the back of a knitting pattern. \"One millionaire = 120 kilos, to the ounce.\" She is quite sure of it."}
      # Conclusions. They can be compared and shown like any other clue.
      short:
        {name: Twenty kilos short, icon: 💡, glyph: Lightbulb, from: Deduced,
         description: "He weighs 140, and the ship lost 120. Whatever fell at two, it was not Sir Barnaby."}
      dummy:
        {name: Dummy load, icon: 💡, glyph: Lightbulb, from: Deduced,
         description: "Four crates of 30 kilos went through the hatch, so that the ship would seem to lose a man."}
      supper:
        {name: Drugged supper, icon: 💡, glyph: Lightbulb, from: Deduced,
         description: "He walked aft by himself at one, ate a pie, and is good for eighteen hours."}
      snore:
        {name: Snoring freight, icon: 💡, glyph: Lightbulb, from: Deduced,
         description: "There is no engine at frame 9. There is a swan."}
      market:
        {name: Brief death, icon: 💡, glyph: Lightbulb, from: Deduced,
         description: "The shares fall on the news, and rise when he turns up. Somebody needs him dead only until noon."}
      figure:
        {name: Wrong figure, icon: 💡, glyph: Lightbulb, from: Deduced,
         description: "The load matched the passenger list, and not the man. It was made up by somebody who did not know his real weight."}

  # What a suspect says to a clue that breaks nothing. `other` answers all the rest.
  remarks:
    <<: *hidden
    start:
      Dulcie:
        other: Lady Grote looks at it through her veil, and then without. "Is it worth anything, ducky? No? Then I've never seen it."
        Passenger list: '"A hundred and twenty!" She has to be patted on the back. "Not since the Armistice."'
        Open window: '"Through that? It took two porters to get him through the door."'
        Telegram: '"They''re my shares now, ducky. Why would I want them going down?"'
        Invitation: '"Oh, he''d go. He''d go down a well for a pork pie."'
      Quill:
        other: Dr Quill examines it, and then your tongue. "It is not medical. You, however, should give up butter."
        Invitation: '"*Pork pie*," says Dr Quill, and sits down. "Then it was a monster."'
        Passenger list: '"This is fiction. Give it to Miss Merridew."'
        Stowage plan: '"The steam bath is mine. It would not close on him. We tried with straps."'
      Pym:
        other: Mr Pym reads it twice. "I'm so sorry, I don't... Ought I to? I could try to."
        Telegram: '"But one would only buy back by noon if one expected them to go *up* again. And why should they, with him... Sorry."'
        Passenger list: Mr Pym goes pink. "I may have had my foot under your scales. He makes me. It's charged by the kilo, you see."
      Bellandi:
        other: Signor Bellandi looks it over for a mention of himself, and hands it back.
        Stowage plan: He kisses his fingers at the swan. By gestures you learn that it has cushions, and a lid, and would carry a tenor of any size.
        Passenger list: He finds Sir Barnaby's weight, and then his own, and is for some time inconsolable.
      Merridew:
        other: '"Oh, that *is* good," says Miss Merridew. "I had one in *Death Among the Doilies*. It meant nothing at all."'
        Diet chart: Miss Merridew reads the number, and reads it again. "Really? He carries it well." She has dropped a stitch.
        Twenty kilos short: '"How untidy," says Miss Merridew. "One does so rely on official figures."'
        Wrong figure: '"That is the sort of thing I put in the last chapter, dear. Are we there already?"'
        Passenger list: '"Yes, that''s the one I copied. You have such a trustworthy hand."'
  # What each says when wrongly accused.
  protests:
    <<: *hidden
    start:
      Dulcie: '"Me?" says Lady Grote. "I''ve had eleven years and a marble staircase, ducky. Why would I wait for an airship?"'
      Quill: '"I do not lose patients," says Dr Quill. "I reduce them."'
      Pym: '"Oh," says Mr Pym. "Was it? I''m so sorry." He holds out his wrists.'
      Bellandi: Signor Bellandi denies it for four minutes, with a repeat.
  # The first that still applies. `hint` below and a suspect's goodwill both read it.
  next_step:
    <<: *hidden
    type: text
    formula: >-
      if("Barograph" not in held, "This ship records every kilo. Look at the bridge.",
      if("Empty phial" not in held, "Somebody has been in the galley.",
      if("Diet chart" not in held, "That phial has a name on it. Show it to her.",
      if("Twenty kilos short" not in held, "Compare what the ship lost with what the doctor wrote down.",
      if("Stowage plan" not in held, "Something fell. See what is missing from the hold.",
      if("Odd drone" not in held, "Who aboard calls people Ducky? Show her the score.",
      if("Snoring freight" not in held, "Compare that drone with what is stowed there.",
      if("Wrong figure" not in held, "Twenty kilos short of the man, but not of your list. Compare them.",
      "Each of them has told you what he weighed. One of them believed the list."))))))))

# Plain chat's own case book, for a player who has switched the interface off.
panels:
  - {type: text, variable: clock}
  - {type: bar, variable: left}
  - type: map
    variable: place
    travel: search
    places:
      Bridge: {icon: 🧭, at: [0, 1], links: [Promenade]}
      Promenade: {icon: 🌅, at: [1, 1], links: [Cabin, Saloon, Hold]}
      Cabin: {icon: 🛏️, at: [0, 0]}
      Saloon: {icon: 🎹, at: [1, 0], links: [Galley]}
      Galley: {icon: 🥧, at: [2, 0]}
      Hold: {icon: 📦, at: [2, 1]}
  - type: relationships
    variable: goodwill
    name: Suspects
    actions: [question, show, accuse]
    tiers: {Guarded: 0, Thawing: 1, Confiding: 2}
    show_value: false
  - {type: grid, variable: evidence, columns: 3, actions: [take, compare, proof]}

images:
  halcyon: {source: art/halcyon.svg, name: The Halcyon above the Atlantic at sunrise, ai: false}
backgrounds:
  sky: {source: art/sky.svg, default: true, opacity: 0.35, ai: false}
speakers:
  captain: {name: Captain Aldana, portrait: art/captain.svg}
  dulcie: {name: Lady Grote, portrait: art/dulcie.svg}
  quill: {name: Dr Quill, portrait: art/quill.svg}
  pym: {name: Mr Pym, portrait: art/pym.svg}
  bellandi: {name: Signor Bellandi, portrait: art/bellandi.svg}
  merridew: {name: Miss Merridew, portrait: art/merridew.svg}

audio:
  tracks:
    air: {type: ambient, sound: "builtin:wind", volume: 0.25, ai: false}
    ticking: {type: ambient, sound: "builtin:clock", volume: 0.35, ai: false}
    piano: {type: bgm, sound: "builtin:calm", volume: 0.45, ai: false}
    strings: {type: bgm, sound: "builtin:tension", volume: 0.45, ai: false}
    found: {type: sfx, sound: "builtin:coin", volume: 0.4, ai: false}
    idea: {type: sfx, sound: "builtin:chime", volume: 0.6, ai: false}
    caught: {type: sfx, sound: "builtin:sting", volume: 0.4, ai: false}
    bell: {type: sfx, sound: "builtin:bell", volume: 0.6, ai: false}
  music:
    - {track: air}
    - {track: ticking, if: left <= 60 and stage == "inquiry"}
    - {track: piano, fade: 3}
    - {track: strings, if: 'stage in ["where", "proof"]', priority: 1, fade: 2}

# The case book offers exactly these, with these choices, so it can never do more than plain chat.
actions:
  search: {label: Search (20 min), if: inquiring, choose: unsearched}
  question: {label: Question, if: inquiring, choose: suspects}
  take: {label: Use a clue, if: inquiring and not in_hand, choose: held}
  show: {label: Show it to (10 min), if: &holding inquiring and in_hand, choose: alibis}
  compare: {label: Compare it with, if: *holding, choose: "held - [in_hand]"}
  put_down: {label: "Put down: {{in_hand}}", if: *holding}
  hint: {label: Ask for a hint (15 min), if: inquiring}
  accuse: {label: Accuse, if: stage == "inquiry", choose: suspects}
  where: {label: Say where Sir Barnaby is, if: stage == "where", choose: whereabouts}
  proof: {label: Give your proof, if: stage == "proof", choose: held}
  withdraw: {label: Think again, if: &undecided 'stage in ["where", "proof"]'}
  silence: {label: Name nobody, if: stage == "inquiry" and minutes >= 300}
  arrest: {label: Hand her over, if: stage == "verdict"}
  mercy: {label: Let him sleep a little longer, if: stage == "verdict" and knows_why}

rules:
  begin:
    when: story starts
    then: [evidence += clues.list, held += clues.list.name, witness = opening, emit: question]

  # ---- Buttons, and the case book. ----

  search_button: {when: action search, then: [heading = choice, emit: search]}
  question_button: {when: action question, then: [witness = choice, emit: question]}
  take_button: {when: action take, then: [in_hand = choice]}
  put_down_button: {when: action put_down, then: [in_hand = ""]}
  show_button:
    when: action show
    then: [witness = choice, "cited = [in_hand]", in_hand = "", emit: show]
  compare_button:
    when: action compare
    then: ["cited = [in_hand, choice]", in_hand = "", emit: compare]
  accuse_button: {when: action accuse, then: [named = choice, emit: accuse]}
  where_button: {when: action where, then: [guess = choice, emit: where]}
  proof_button: {when: action proof, then: ["cited = [choice]", emit: proof]}

  # ---- Typed words. These rules note a verb, a person, a place and clues, and `heard` acts on them. ----

  forget:
    when: player says anything
    priority: 1
    then: [verb = "", named = "", heading = "", guess = "", "cited = []", musing = false]
  musing_words:
    when: player says "?", "don't", "do not", "won't", "will not", "never", "refuse"
    then: [musing = true]
  # Of two verbs, the later in this list wins.
  search_verb:
    when: player says "search*", "examine", "inspect", "look", "explore", "check", "go", "visit"
    then: [verb = "search"]
  show_verb: {when: player says "show" or "confront" or "explain" or "about the", then: [verb = "show"]}
  compare_verb: {when: player says "compare" or "combine" or "connect", then: [verb = "compare"]}
  accuse_verb: {when: player says "accuse", then: [verb = "accuse"]}
  hint_verb: {when: player says "hint", then: [verb = "hint"]}
  arrest_verb: {when: player says "hand her over" or "arrest her", then: [verb = "arrest"]}
  mercy_verb: {when: player says "let him sleep" or "let her go", then: [verb = "mercy"]}
  silence_verb: {when: player says "name nobody", then: [verb = "silence"]}

  # A name counts at the start, or after a word such as "ask", so that gossip fetches nobody.
  dulcie_name:
    when: player says '/(^|\b(ask|to|question|interview|visit|show|confront|accuse) )(lady grote|dulcie|the widow|the wife)\b/i'
    then: [named = "Dulcie"]
  quill_name:
    when: player says '/(^|\b(ask|to|question|interview|visit|show|confront|accuse) )((dr\.? )?quill|(the )?doctor)\b/i'
    then: [named = "Quill"]
  pym_name:
    when: player says '/(^|\b(ask|to|question|interview|visit|show|confront|accuse) )((mr\.? )?pym|the secretary)\b/i'
    then: [named = "Pym"]
  bellandi_name:
    when: player says '/(^|\b(ask|to|question|interview|visit|show|confront|accuse) )((signor )?bellandi|the tenor)\b/i'
    then: [named = "Bellandi"]
  merridew_name:
    when: player says '/(^|\b(ask|to|question|interview|visit|show|confront|accuse) )((miss )?merridew|the novelist)\b/i'
    then: [named = "Merridew"]

  bridge_word: {when: player says "bridge" or "wireless", then: [heading = "Bridge"]}
  cabin_word: {when: 'player says "/\bcabin\b(?! boy)/i"', then: [heading = "Cabin"]}
  saloon_word: {when: player says "saloon" or "dining room", then: [heading = "Saloon"]}
  galley_word: {when: player says "galley" or "kitchen", then: [heading = "Galley"]}
  hold_word: {when: player says "the hold" or "search hold" or "cargo", then: [heading = "Hold"]}

  list_word: {when: player says "list", then: [cited += clues.list.name]}
  barograph_word: {when: player says "barograph", then: [cited += clues.barograph.name]}
  telegram_word: {when: player says "telegram", then: [cited += clues.telegram.name]}
  window_word: {when: player says "window" or "slipper", then: [cited += clues.window.name]}
  resignation_word: {when: player says "resign*", then: [cited += clues.resignation.name]}
  glass_word: {when: player says "glass", then: [cited += clues.glass.name]}
  invitation_word: {when: player says "invitation", then: [cited += clues.invitation.name]}
  phial_word: {when: player says "phial" or "vial" or "drops", then: [cited += clues.phial.name]}
  score_word: {when: player says "score*" or "poker", then: [cited += clues.score.name]}
  plan_word: {when: player says "stowage" or "plan" or "crates", then: [cited += clues.plan.name]}
  alarm_word: {when: player says "alarm" or "the clock", then: [cited += clues.alarm.name]}
  drone_word: {when: player says "drone", then: [cited += clues.drone.name]}
  chart_word: {when: player says "chart", then: [cited += clues.chart.name]}
  letters_word: {when: player says "recipe" or "letters", then: [cited += clues.letters.name]}
  note_word: {when: player says "admirer*" or "the note", then: [cited += clues.note.name]}
  sum_word: {when: player says "sum", then: [cited += clues.sum.name]}
  short_word: {when: player says "kilos short" or "twenty kilos" or "20 kilos", then: [cited += clues.short.name]}
  dummy_word: {when: player says "dummy", then: [cited += clues.dummy.name]}
  supper_word: {when: player says "supper", then: [cited += clues.supper.name]}
  snore_word: {when: player says "snoring", then: [cited += clues.snore.name]}
  market_word: {when: player says "brief death", then: [cited += clues.market.name]}
  figure_word: {when: player says "wrong figure" or "wrong weight", then: [cited += clues.figure.name]}

  sea_word: {when: player says "Atlantic" or "sea" or "ocean", then: [guess = "In the Atlantic"]}
  crew_word: {when: player says "crew", then: [guess = "Among the crew"]}
  car_word: {when: player says "car", then: [guess = "In the motor car"]}
  swan_word: {when: player says "swan", then: [guess = "In the swan"]}
  bath_word: {when: player says "bath", then: [guess = "In the steam bath"]}

  heard:
    when: player says anything
    priority: -1
    # Naming a clue that has not been found does nothing.
    then: [cited -= cited - held, emit: heard]
  search_words:
    when: event heard
    if: inquiring and verb == "search" and heading in unsearched and not named and not musing
    then: [emit: search]
  question_words:
    when: event heard
    if: inquiring and named and verb != "accuse"
    then: [witness = named, emit: question]
  show_words:
    when: event heard
    if: inquiring and verb == "show" and (named or witness) and len(cited) == 1
    then: [emit: show]
  compare_words:
    when: event heard
    if: inquiring and verb == "compare" and len(cited) == 2
    then: [emit: compare]
  hint_words: {when: event heard, if: inquiring and verb == "hint", then: [emit: hint]}
  accuse_words:
    when: event heard
    if: stage == "inquiry" and verb == "accuse" and named and not musing
    then: [emit: accuse]
  where_words:
    when: event heard
    if: stage == "where" and guess in whereabouts and not musing
    then: [emit: where]
  proof_words:
    when: event heard
    if: stage == "proof" and len(cited) == 1 and not musing
    then: [emit: proof]
  arrest_words:
    when: event heard
    if: stage == "verdict" and verb == "arrest" and not musing
    then: [emit: arrest]
  mercy_words:
    when: event heard
    if: stage == "verdict" and knows_why and verb == "mercy" and not musing
    then: [emit: mercy]
  silence_words:
    when: event heard
    if: stage == "inquiry" and minutes >= 300 and verb == "silence" and not musing
    then: [emit: silence]

  # ---- Searching. ----

  searching:
    when: event search
    then:
      - minutes += 20
      - place = heading
      - unsearched -= heading
      - places[heading].searched = true
      - witness = ""
      - play: found
  bridge:
    when: event search
    if: heading == "Bridge"
    then:
      - evidence += [clues.barograph, clues.telegram]
      - held += [clues.barograph.name, clues.telegram.name]
      - style: story
        notify: |
          **The bridge.** An airship notices everything. The **barograph** has drawn the night in violet ink, and at two o'clock the line hops.

          "A hundred and twenty kilos, exactly," says the helmsman. "And she's dragged her tail since one. I've had to lean on her all night."

          On the wireless spike is a **telegram** to a London broker, left in the tray at nine last evening with the right money and no name. SELL GROTE SHARES SHORT. BUY BACK BY NOON RIO TIME WITHOUT FAIL. ON NO ACCOUNT LATER.
  cabin:
    when: event search
    if: heading == "Cabin"
    then:
      - evidence += [clues.window, clues.resignation]
      - held += [clues.window.name, clues.resignation.name]
      - style: story
        notify: |
          **The cabin.** A rusk lies on the carpet, where it was thrown. The bed has not been slept in.

          On the sill of the **open window** stands one slipper, pointing out to sea. You have never seen a slipper look so arranged. You try your own shoulders in the opening, and get them back with difficulty.

          On the pillow is a **resignation**: *Sir, I can bear it no longer. Sorry.* The writer lost his nerve before the signature, but not before noting the time, 1.30 a.m., and attaching a carbon copy.
  saloon:
    when: event search
    if: heading == "Saloon"
    then:
      - evidence += [clues.glass, clues.invitation]
      - held += [clues.glass.name, clues.invitation.name]
      - style: story
        notify: |
          **The saloon.** Six champagne glasses stand on the aluminium piano, and one is a **cracked glass**. "Went with the scream," says the steward. You flick its neighbour, and hunt along the keys until you find the note. Top C. It is a good deal to ask of a falling grocer.

          Sir Barnaby's napkin is still in its ring, and rolled inside it is an **invitation**. PORK PIE. ONE O'CLOCK. GO AFT AND TELL NO DOCTOR. One corner is damp, as if somebody's mouth had watered.
  galley:
    when: event search
    if: heading == "Galley"
    then:
      - evidence += [clues.phial, clues.score]
      - held += [clues.phial.name, clues.score.name]
      - style: story
        notify: |
          **The galley.** The chef is in mourning for a pork pie and nine eclairs. Behind the place where the pie was, you find an **empty phial**: *Dr Quill's sleeping drops. The whole bottle gives eighteen hours.*

          At the crew's table three riggers are staring at a **score card**. Between half past one and four they lost 900 pesetas and an accordion to a player entered as *Ducky*. They would rather not say who. They have given their word, having nothing else left.
  hold:
    when: event search
    if: heading == "Hold"
    then:
      - evidence += [clues.plan, clues.alarm]
      - held += [clues.plan.name, clues.alarm.name]
      - whereabouts += ["In the motor car", "In the swan", "In the steam bath"]
      - style: story
        title: The hold
        image: art/hold.svg
        notify: |
          By day the engines drown everything back here. The big freight hangs overhead on electric hoists, and only the Captain may lower it in flight. Your **stowage plan** has a motor car at frame 7, a stage swan at frame 9 and a steam bath at frame 11. It also has four crates of marmalade, 30 kilos each, on a trolley by the hatch. The trolley is empty.

          Lashed to a girder is an **alarm clock**, set for two. A string runs from its key to the bolt of the hatch.

  # ---- Statements. Each one mentions Sir Barnaby's weight, and that is the puzzle. ----

  dulcie:
    when: event question
    if: witness == "Dulcie"
    once: true
    then:
      - minutes += 10
      - alibis.Dulcie = "Asleep in her own cabin from eleven, and never stirred."
      - suspects.Dulcie.quote = "A hundred and forty kilos of husband, and not so much as a note."
      - style: story
        title: Lady Grote
        image: art/dulcie.svg
        notify: |
          She is in full mourning, and on her second kipper.

          "I always pack black, ducky, he's got that sort of neck. No, I never heard a thing. Separate cabins, on account of the snoring. I was tucked up by eleven and I never stirred." She yawns until the veil goes in. "A hundred and forty kilos of husband, and not so much as a note. It's ever so quiet. I don't like it as much as I'd planned."
  quill:
    when: event question
    if: witness == "Quill"
    once: true
    then:
      - minutes += 10
      - alibis.Quill = "In her cabin all night, with her medical bag locked beside her."
      - suspects.Quill.quote = "His weight is a medical secret. I took it myself, every night."
      - style: story
        title: Dr Quill
        image: art/quill.svg
        notify: |
          She is breakfasting on hot water, and leaving some.

          "At ten I gave him his rusk. He dismissed me, as from Rio. I then retired, with my bag locked beside me, and neither of us went out. His weight is a medical secret. I took it myself, every night." There is a speck of something on her cuff, and she covers it. "A year on my system, and he *gained*. Science has lost a great deal."
  pym:
    when: event question
    if: witness == "Pym"
    once: true
    then:
      - minutes += 10
      - alibis.Pym = "Typing in his cabin until three. Never went near Sir Barnaby."
      - suspects.Pym.quote = "I help him out of the bath. One comes to know all hundred and forty."
      - style: story
        title: Mr Pym
        image: art/pym.svg
        notify: |
          He stands up when you come in, and hits the luggage rack, and begs its pardon.

          "I was typing. Until three. I never went near his cabin, why should I, I was perfectly... It's the shares, you see, they've halved since London heard, and I keep thinking that he'll be so angry. Push him? Oh, I couldn't. I mean in kilos. I help him out of the bath. One comes to know all hundred and forty."
  bellandi:
    when: event question
    if: witness == "Bellandi"
    once: true
    then:
      - minutes += 10
      - alibis.Bellandi = "In bed, resting his voice. Has not made a sound since dinner."
      - suspects.Bellandi.quote = "WE SHARE A TAILOR. HE IS NINE KILOS MORE THAN BELLANDI."
      - style: story
        title: Signor Bellandi
        image: art/bellandi.svg
        notify: |
          He points to his throat, which is wearing two scarves, and takes up a slate.

          BELLANDI SINGS TONIGHT. SINCE DINNER HE IS IN BED AND MAKES NO SOUND.

          You mention that at dinner he offered to throw Sir Barnaby into the sea. He wipes the slate.

          A FIGURE OF SPEECH. WHO COULD LIFT HIM? WE SHARE A TAILOR. HE IS NINE KILOS MORE THAN BELLANDI. Then, smaller: THE SCREAM. PEOPLE LIKED IT?
  merridew:
    when: event question
    if: witness == "Merridew"
    once: true
    then:
      - minutes += 10
      - alibis.Merridew = "On the bridge at two, taking cocoa with the Captain."
      - suspects.Merridew.quote = "I never met him. I only know what I copied from your list."
      - style: story
        title: Miss Merridew
        image: art/merridew.svg
        notify: |
          She has saved you a chair, and moves her knitting off it.

          "A real one, at my age! I'm afraid I am no use as a suspect. At two I was on the bridge, having cocoa with the Captain and asking about valves. And I never met him. I only know what I copied from your list, when you were so kind on Tuesday. I collect names, you know." The needles tick. "Do look into the secretary. It's never the secretary, so it is about time."

  # ---- Breaking alibis. A rule that answers the clue sets `landed`, and the next hop checks it. ----

  showing: {when: event show, priority: 1, then: [minutes += 10, landed = false, emit: shown]}
  dulcie_breaks:
    when: event show
    if: witness == "Dulcie" and "Score card" in cited
    once: true
    then:
      - landed = true
      - suspects.Dulcie.broken = true
      - suspects.Dulcie.lie = alibis.Dulcie
      - alibis.Dulcie = "In the hold from half past one, fleecing the riggers at poker."
      - evidence += clues.drone
      - held += clues.drone.name
      - play: caught
      - style: story
        title: Lady Grote's alibi breaks
        image: art/dulcie.svg
        notify: |
          "Well, a girl likes money of her own." Something under the sofa lets out a chord. "All right. Half one till four, down the back, on a trunk at frame 9. We heard a bang at two, and I raised.

          "And you want that engine seen to, the one right overhead. Such an **odd drone**. A long rumble, then a little whistle, all night long." She dabs one eye, surprised. "I don't know why, it made me feel quite at home."
  quill_breaks:
    when: event show
    if: witness == "Quill" and "Empty phial" in cited
    once: true
    then:
      - landed = true
      - suspects.Quill.broken = true
      - suspects.Quill.lie = alibis.Quill
      - alibis.Quill = "In the linen cupboard with nine eclairs. Her bag lay open in the saloon."
      - evidence += clues.chart
      - held += clues.chart.name
      - play: caught
      - style: story
        title: Dr Quill's alibi breaks
        image: art/quill.svg
        notify: |
          She looks at the phial. You look at her cuff. It is chocolate.

          "Nine," she says at last. "In the linen cupboard, from eleven until midnight. I have not had a pastry since 1919. I left my bag in the saloon, where anybody might open it." She unlocks it now, and hands you a **diet chart** like a general giving up a sword. "Since I have no secrets, why should he? Last night, 140 kilos."
  pym_breaks:
    when: event show
    if: witness == "Pym" and "Resignation" in cited
    once: true
    then:
      - landed = true
      - suspects.Pym.broken = true
      - suspects.Pym.lie = alibis.Pym
      - alibis.Pym = "Went to resign at half past one. The cabin was already empty."
      - evidence += clues.letters
      - held += clues.letters.name
      - play: caught
      - style: story
        title: Mr Pym's alibi breaks
        image: art/pym.svg
        notify: |
          "It was the carbon, wasn't it? I went in at half past one. I'd rehearsed. And he wasn't there, and the window was open already, with the slipper. Half an hour *before* he screamed. I thought it best not to make a fuss.

          "It was these that did it." He gives you a bundle of **recipe letters**, postmarked Ludlow. "From the cook's daughter. Grote's Original was her mother's, and he paid five shillings for it. She's written every year for thirty years. He has me make them into spills."
  bellandi_breaks:
    when: event show
    if: witness == "Bellandi" and "Cracked glass" in cited
    once: true
    then:
      - landed = true
      - suspects.Bellandi.broken = true
      - suspects.Bellandi.lie = alibis.Bellandi
      - alibis.Bellandi = "In the saloon at two. The scream was his, and paid for."
      - evidence += clues.note
      - held += clues.note.name
      - play: caught
      - style: story
        title: Signor Bellandi's alibi breaks
        image: art/bellandi.svg
        notify: |
          You remark that the scream was thought to be a little flat.

          "FLAT?" The slate goes one way and a scarf the other. "It was a C like a spear! From the chest! At two in the morning, with no orchestra!" He hears himself, and subsides. From over his heart he draws an **admirer's note**: fifty pounds for one death cry, in the saloon, at two precisely. "Bellandi thought it was for a lady who could not sleep."
  merridew_breaks:
    when: event show
    if: witness == "Merridew" and "Alarm clock" in cited
    once: true
    then:
      - landed = true
      - suspects.Merridew.broken = true
      - suspects.Merridew.lie = alibis.Merridew
      - alibis.Merridew = "The hatch opened by clockwork, so two o'clock clears nobody."
      - evidence += clues.sum
      - held += clues.sum.name
      - play: caught
      - style: story
        title: Miss Merridew's alibi breaks
        image: art/merridew.svg
        notify: |
          "Clockwork! Then it doesn't matter where anybody was at two, and I am a suspect after all. How nice. At one I was in bed with a hot bottle, and it won't speak for me.

          "Now, let us be methodical." She turns over her knitting pattern and does you a **helpful sum**. "One millionaire, 120 kilos, to the ounce. And that is just what the ship lost, so the poor man certainly fell. I should start from there, dear."
  recipe:
    when: event show
    if: witness == "Merridew" and "Recipe letters" in cited
    once: true
    then:
      - landed = true
      - knows_why = true
      - style: story
        title: Miss Merridew
        image: art/merridew.svg
        notify: |
          The needles stop.

          "Ludlow is quite a large place," she says. She squares the bundle, without reading it, and reties the tape. "I believe I did hear of the woman. She cut the peel by hand, very fine, and sang while she did it. She died in the infirmary, with his advertisement on the wall outside. There are a good many old cooks in that infirmary. It needs a roof."
  no_break:
    when: event shown
    if: not landed
    then:
      - line = if(cited[0] in remarks[witness], remarks[witness][cited[0]], remarks[witness].other)
      - {notify: "*{{cited.0}}.* {{line}}", style: story}

  # ---- Conclusions. `not (cited - [...])` holds when both cited clues are in the list. ----

  comparing: {when: event compare, priority: 1, then: [landed = false, emit: compared]}
  short:
    when: event compare
    if: not (cited - ["Diet chart", "Barograph"])
    once: true
    then:
      - landed = true
      - evidence += clues.short
      - held += clues.short.name
      - style: story
        notify: |
          The doctor says 140. The ship says 120, and the ship has no reason to lie. A man may lose a slipper on the way to the window, but the fall is **twenty kilos short**. Whatever went into the Atlantic, it was not Sir Barnaby.
  dummy:
    when: event compare
    if: ("Stowage plan" in cited and not (cited - ["Stowage plan", "Barograph", "Alarm clock", "Twenty kilos short"]))
    once: true
    then:
      - landed = true
      - evidence += clues.dummy
      - held += clues.dummy.name
      - style: story
        notify: |
          Four thirties. You check it, being a purser. It was a **dummy load**: somebody tipped a trolley on to the hatch, so that at two o'clock the ship would seem to lose a man. Sir Barnaby has been impersonated by his own marmalade.
  supper:
    when: event compare
    if: ("Invitation" in cited and not (cited - ["Invitation", "Empty phial", "Barograph"]) and "Empty phial" in held)
    once: true
    then:
      - landed = true
      - evidence += clues.supper
      - held += clues.supper.name
      - style: story
        notify: |
          Nobody aboard could have carried him, and nobody had to. At one o'clock he tiptoed aft, climbed into wherever the pie was, and ate a **drugged supper**. After that it needed one finger, on the button of a hoist.
  snore:
    when: event compare
    if: not (cited - ["Odd drone", "Stowage plan"])
    once: true
    then:
      - landed = true
      - evidence += clues.snore
      - held += clues.snore.name
      - style: story
        notify: |
          You run your finger along to frame 9. There is no engine there. There is a swan, and it has been making a noise that reminds Lady Grote of home. You have never before had to enter **snoring freight**.
  market:
    when: event compare
    if: ("Telegram" in cited and not (cited - ["Telegram", "Twenty kilos short", "Dummy load", "Drugged supper", "Snoring freight"]))
    once: true
    then:
      - landed = true
      - evidence += clues.market
      - held += clues.market.name
      - style: story
        notify: |
          *On no account later.* The shares fall when he dies, and they will rise when he is found. Somebody is making a fortune out of a **brief death**, and has gone to some trouble not to hurt him.
  figure:
    when: event compare
    if: >-
      not (cited - ["Twenty kilos short", "Passenger list", "Dummy load"])
      or not (cited - ["Diet chart", "Dummy load", "Helpful sum"]) and "Diet chart" in cited
      or not (cited - ["Twenty kilos short", "Helpful sum"])
    once: true
    then:
      - landed = true
      - evidence += clues.figure
      - held += clues.figure.name
      - style: story
        notify: |
          Why 120? It was all so careful, and there was plenty more marmalade. Because 120 is what it says on your list. The culprit worked from the **wrong figure**, and anyone who knew the man would have known better.

          You think back over what each of them has told you about his weight.
  # Near misses cost nothing, and point the way.
  false_list:
    when: event compare
    if: not (cited - ["Passenger list", "Diet chart"])
    then:
      - landed = true
      - style: story
        notify: |
          Your list says 120, and the doctor says 140. Somebody had a foot under your scales at Seville. It is mortifying, but which figure did the ship feel?
  true_list:
    when: event compare
    if: not (cited - ["Passenger list", "Barograph"])
    then:
      - landed = true
      - style: story
        notify: |
          120 and 120. It agrees to the ounce, after three days of meals. You have never known a passenger to do that, and would like a second opinion.
  postmark:
    when: event compare
    if: not (cited - ["Passenger list", "Recipe letters"])
    then:
      - landed = true
      - style: story
        notify: |
          London, Vienna, Penge, Parma, Ludlow. It proves nothing, but somebody might care to see these letters.
  no_conclusion:
    when: event compared
    if: not landed
    then:
      - minutes += 5
      - style: story
        notify: |
          *{{cited.0}}* and *{{cited.1}}*. You weigh one against the other for five minutes, and {{random::learn nothing new::end where you began::add only a headache to what you had}}.
    else: [play: idea]

  # ---- Help, and the clock. ----

  hint:
    when: [action hint, event hint]
    then:
      - minutes += 15
      - witness = ""
      - style: story
        title: Captain Aldana
        image: art/captain.svg
        notify: |
          She hears you out without taking her eyes from the horizon. "{{next_step}}"
  confidence:
    when: goodwill changes
    if: inquiring and witness and goodwill[witness] == 2 and event.old[witness] < 2
    times: 2
    then:
      - style: story
        notify: |
          It is a pleasant few minutes, and it clears your head. *{{next_step}}*
  coast:
    when: minutes >= 180
    once: true
    if: minutes < 240
    then: [notify: Ten o'clock. Brazil is a green line on the horizon.]
  last_hour:
    when: minutes >= 240
    once: true
    then: [{notify: One hour to Rio. The cabin boy has started to say his goodbyes., style: warning}]
  noon:
    when: minutes >= 300
    priority: -1
    then: [emit: noon]
  mooring:
    when: event noon
    then:
      - witness = ""
      - play: bell
      - style: story
        title: Captain Aldana
        image: art/captain.svg
        notify: |
          The Sugarloaf slides past the windows, and the engines drop to a mutter. On the field below stands a very small police van.

          "That is all the time there is," says the Captain. "Accuse somebody, or name nobody."

  # ---- The accusation: who, where, and on what proof. Nothing is judged until all three are given. ----

  accuse:
    when: event accuse
    then:
      - accused = named
      - charge = [suspects[accused].name]
      - witness = ""
      - stage = "where"
      - style: story
        notify: |
          You have the passengers gathered in the saloon, and murmur a name to the Captain: {{charge.0}}.

          "Before you say it aloud," she says, "where is Sir Barnaby now?"
  where:
    when: event where
    then:
      - charge += guess
      - stage = "proof"
      - style: story
        notify: |
          "{{guess}}," the Captain repeats, with no expression. "And which one piece of evidence points to {{charge.0}}, and to nobody else?"
  withdraw:
    when: [action withdraw, player says "think again" or "withdraw"]
    if: *undecided
    then:
      - stage = "inquiry"
      - charge = []
      - {notify: You tell the passengers that it was a lifeboat drill., style: story}
  proof:
    when: event proof
    then:
      - charge += cited[0]
      - stage = "closed"
      - emit: judged
        with:
          who: accused == "Merridew"
          where: charge[1] == "In the swan"
          proof: >-
            cited[0] in ["Wrong figure", "Helpful sum"]
            or cited[0] == "Passenger list" and "Twenty kilos short" in held

  solved:
    when: event judged
    if: event.who and event.where and event.proof
    then:
      - stage = "verdict"
      - play: idea
      - instruct: Miss Merridew has confessed that she hid Sir Barnaby, asleep, in the swan. She waits calmly to hear what the player will do.
      - style: story
        title: Miss Merridew
        image: art/merridew.svg
        notify: |
          "His wife knew what he weighed," you say. "So did his doctor, the man who gets him out of the bath, and the man who shares his tailor. Any of them would have added twenty kilos. Only one person here had to look him up."

          Miss Merridew finishes her row.

          "Forty books," she says, "and I have never once been let down by research. He is in the swan, Captain, with a rug over him. He stole my mother's marmalade, and I thought that he might be dead for one morning, to pay for it. I should have owned up before they took the boy. My broker needs until noon." She looks at you over her spectacles. "But it is your last chapter, dear."

          {{if knows_why}}You think of the infirmary roof.{{else}}Had you got that story out of her sooner, and in private, you might have been tempted. The Captain is waiting.{{/if}}

  # ---- Endings. ----

  full_weight:
    when: [action arrest, event arrest]
    then:
      - stage = "closed"
      - withdraw: solved
      - style: story
        title: Frame 9
        image: art/hold.svg
        notify: |
          The swan comes down, and the lid goes up. Sir Barnaby lies among the cushions with pastry on his chest. Lady Grote hits him with her hat, and then bursts into tears on him. London is told at once, and the shares go up like a lark.

          Miss Merridew gets eight months, in a cell with a view, and writes the best book of her life. The purser in it is very clever, and is murdered on page nine.

          You present Sir Barnaby with a bill for twenty kilos' excess.
      - end: Full Weight. You found the man, the culprit and the proof.
  until_lunch:
    when: [action mercy, event mercy]
    then:
      - stage = "closed"
      - withdraw: solved
      - style: story
        title: Frame 9
        image: art/hold.svg
        notify: |
          You observe that it is dangerous to lower freight before the ship is moored. The Captain looks at you for some time, and agrees that it is very dangerous.

          Sir Barnaby is found at ten past twelve. Since he would have to tell a court about the pie, and the court would tell Dr Quill, he says that he walks in his sleep. Nobody is arrested. Mr Pym resigns, aloud.

          That winter the infirmary at Ludlow gets a new roof. Every January afterwards you receive one jar, with no label, the peel cut very fine.
      - end: Dead Until Lunch. You solved the case, and let it balance.
  not_proven:
    when: event judged
    if: event.who and event.where and not event.proof
    then:
      - style: story
        notify: |
          The swan is lowered, and there he is, snoring. It is a sensation. Then you turn to Miss Merridew, and produce your proof: *{{charge.2}}*.

          "It would do for chapter six, dear," she says gently, "but not for a jury." The police carry her bag down the steps for her.

          A postcard reaches you at Seville. *So nearly. Ask yourself who could have made that particular mistake.*
      - end: Not Proven. You had the man and the culprit, but not the proof.
  unclaimed:
    when: event judged
    if: event.who and not event.where
    then:
      - style: story
        notify: |
          "{{charge.1}}?" says Miss Merridew. "And I put him there? With my wrists?" A search is made, as far as one can be, and the police apologise to her in two languages.

          You are writing your resignation that evening when the news comes from the opera house. In the first act of *Lohengrin*, a part of the scenery sat up and asked for breakfast. By then she is on a boat to Montevideo.
      - end: Unclaimed Freight. You named the culprit, but lost the millionaire.
  wrong_party:
    when: event judged
    if: not event.who and event.where
    then:
      - line = protests[accused]
      - style: story
        notify: |
          {{line}}

          But the swan is lowered, and there he is, and after that nobody listens. Sir Barnaby remembers only a pie. {{charge.0}} spends three weeks in a Brazilian gaol before a typed confession arrives, unsigned, and beautifully plotted.

          The line thanks you for recovering its passenger, and stops the damages out of your pay.
      - end: The Wrong Party. You found the millionaire, and accused an innocent.
  overboard:
    when: event judged
    if: not event.who and not event.where
    then:
      - line = protests[accused]
      - style: story
        notify: |
          {{line}}

          The police are perfectly satisfied until that evening, when Sir Barnaby turns up alive, in a place that you had not thought of, and cannot be got to blame {{charge.0}} at all. Somebody has made a fortune. It is not you.

          You now weigh parcels at Seville station.
      - end: Overboard. You had neither the culprit nor the man.
  nobody:
    when: [action silence, event silence]
    then:
      - stage = "closed"
      - style: story
        notify: |
          Five passengers go down the steps into the sunshine, and one of them is humming. The cabin boy follows, between two policemen, with his stamp album.

          He is let out by teatime, for reasons that nobody will explain to you. The Captain never mentions it. She never pours your coffee again, either.
      - end: Nothing to Declare. Rio came, and you had no name.
