# Model-labelled: a language model wrote these turns and their labels.

- before: {section: engine room}
  say: I lean over the rail for a better look.
  reply: >-
    Your flashlight slips out of your sweaty fingers, bounces once on the catwalk and drops into the
    coolant sump. It glows green down there for a second or two, rather beautifully, and then fizzes
    and dissolves. You didn't see much, either.
  changes: {gear: lost}

- before: {section: bridge}
  say: I tell the company the delay was my decision, not Imre's.
  reply: >-
    The dispatcher notes it against your name and signs off. Behind you, Imre has stopped pretending
    to fix the chair. "That would have been my licence," he says slowly. "Nobody's ever done that."
    He clears his throat. "You need anything, you come to me."
  changes: {trust: up}

- before: {section: cargo bay, gear: [flashlight, scanner]}
  say: Scan the crate.
  reply: >-
    You pass the scanner along the lid and it chirps to itself. Machine parts, says the manifest.
    The readout says thirty-seven degrees, and something that rises and falls about twelve times a
    minute. You clip the scanner back on your belt, very quietly. The stencil on the side gives a
    consignee on Callisto and the words THIS WAY UP, with the arrow pointing at the floor. Six small
    holes have been drilled along one edge. It occurs to you that you ought to tell Imre about this,
    sooner or later.
  changes: {}

- before: {section: bridge}
  say: I tell the pirate to get lost.
  reply: >-
    He answers with the railgun. The slug goes in through the dorsal tank and out through the keel,
    and the deck jumps under your seat. Sirens erupt all over the ship. On the monitor, shreds of
    the *Petrel* are spreading in a glittering cloud.
  changes: {hull: down, alarm: true}

- before: {section: bridge}
  say: Go fetch the scanner.
  reply: >-
    It's a short walk to the medbay, where the lights flicker on over the one narrow cot. The
    scanner is in its cradle, fully charged for once. You hook it on your belt and linger a moment,
    reading the expiry dates on the shelves with mounting concern. The burn gel is older than you
    are. The antibiotics were made by a company that has since been the subject of a documentary. On
    the back of the door, a poster of a smiling cartoon kidney reminds all crew to drink water.
  changes: {section: medbay, gear: gained}

- before: {section: cargo bay}
  say: Release the clamps on the big container.
  reply: >-
    Wrong order. The forward clamp lets go first, and nine tonnes of ore swing round on the other
    like a gate. You are well clear; the outer wall is not. It takes the blow with a boom, and two
    of the ship's ribs are left visibly buckled.
  changes: {hull: down}

- before: {section: galley}
  say: I read the old log.
  reply: >-
    The previous mate had terrible spelling and worse luck. *Day 12, holed by gravel, lost a fifth
    of the plating. Day 13, alarm rang all night, slept in my suit.* That was nine years ago. Around
    you the ship ticks along peacefully, smelling of toast.
  changes: {}

- before: {section: bridge}
  say: Answer the hail.
  reply: >-
    The face on the screen is mostly beard. "Freighter *Petrel*, cut your engines and open your
    cargo bay, or I'll put a slug through your hull and sort through what spills out." His ship
    hangs six kilometres off, gun ports open. For now, he is waiting. "You have five minutes," he
    adds, and reaches for something out of frame that turns out to be a sandwich. The computer notes
    quietly that his weapon is a mining railgun, that it is probably loaded, and that the nearest
    patrol is six days away. The channel stays open. What do you tell him?
  changes: {}

- before: {section: engine room}
  say: I definitely checked the filters.
  reply: >-
    Imre says nothing. He slides out the filter tray and holds it up, furred with a month of grey
    muck, the inspection seal unbroken. "Definitely," he repeats. He takes the maintenance sheet off
    its hook and starts rechecking every line that has your initials on it. There are a good many of
    them. The pumps thud, a valve sighs somewhere overhead, and he works his way down the page with
    a stub of pencil, never once glancing in your direction. You have been shouted at by experts,
    and on the whole you preferred it.
  changes: {trust: down}

- before: {section: cargo bay, alarm: true}
  say: Slap a patch on the breach and seal it.
  reply: >-
    The escaping air snatches the plate from your hands and slams it into place. You run sealant
    round the edge until the whistle thins and stops, and the wall is sound again. Pressure climbs.
    A moment later the siren, having nothing left to say, cuts out.
  changes: {hull: up, alarm: false}

- before: {section: bridge, alarm: true}
  say: I hit the mute button.
  reply: >-
    You hit it, and then you hit it harder. OVERRIDE REQUIRES CAPTAIN'S CODE, says the screen, and
    the klaxon goes on sawing through your skull just as before. The captain, of course, got off at
    Ceres and took the code with her.
  changes: {}

- before: {section: bridge, alarm: true}
  say: Enter the reset code.
  reply: >-
    Seven, seven, one, four. The klaxon dies in the middle of a howl, and the red strobes give way
    to ordinary tired white. The silence is so sudden that your ears ring with it. Somewhere behind
    the panelling, a fan ticks.
  changes: {alarm: false}

- before: {section: engine room}
  say: Imre, what's that gauge for?
  reply: >-
    "Coolant return," Imre says, without looking up from his clipboard. "If it ever goes into the
    red, the alarm goes off and we have about four minutes before the hull starts cracking. It has
    never gone into the red." The needle sits placidly in the green.
  changes: {}

- before: {section: cargo bay}
  say: Suit up.
  reply: >-
    Legs first, then the wriggle, then the arms. The thing smells of rubber and other people. You
    lower the helmet, twist until the collar clicks, and feel the cool push of air across your face.
    Your own breathing is suddenly the loudest thing aboard.
  changes: {suited: true}

- before: {section: galley}
  say: Imre, it was me who burned out the pump. I'm sorry.
  reply: >-
    He looks at you for a long moment over his noodles. "I knew that," he says. "I wanted to see if
    you'd say it. Last three mates didn't." He pushes the good chilli sauce across the table, the
    one he keeps locked up, and his shoulders come down an inch.
  changes: {trust: up}

- before: {section: medbay}
  say: Look under the cot.
  reply: >-
    Dust, a sock, and something flat taped to the underside of the frame. You peel it loose. It's a
    keycard, with the captain's photograph scowling out of one corner. You slide it into your breast
    pocket and button the flap. Getting up, you notice that someone has scratched a row of tally
    marks into the paint, low down, where only a person lying on the floor would see them. You count
    sixty-one. The steriliser finishes its cycle with a polite ding, and the room is quiet again.
  changes: {gear: gained}

- before: {section: cargo bay}
  say: I check the pressure suits on the rack.
  reply: >-
    Three suits hang in a row with their heads bowed. You read the gauges without taking any down:
    two are full, and the third has a tag on it saying NO in grease pencil. Good to know, should you
    ever have to put one on in a hurry.
  changes: {}

- before: {section: cargo bay}
  say: Get into a suit and grab the cutter.
  reply: >-
    You are sealed in within ninety seconds, a personal best, with the visor fogging and clearing as
    you pant. The plasma cutter comes off its wall bracket with a clack. You sling it across your
    chest and turn to face the jammed container.
  changes: {suited: true, gear: gained}

- before: {section: medbay, suited: true}
  say: Get me out of this thing.
  reply: >-
    You crack the neck ring and lift the helmet off, then fight your way out of the rest one limb at
    a time. It ends up in a heap by the cot. Standing there in damp long johns, you feel about forty
    kilos lighter.
  changes: {suited: false}

- before: {section: galley}
  say: Oh no, I promised to help Imre at six. I run down there.
  reply: >-
    You skid into the engine room three hours late. The injector is already back in, a two-person
    job, and Imre is sitting on the deck, grey with exhaustion. "I waited," he says. "Don't bother
    promising next time. I'll plan on doing it alone."
  changes: {section: engine room, trust: down}

- before: {section: cargo bay}
  say: I head up front.
  reply: >-
    The lift takes its usual age. When the doors part, the stars are spread across the forward
    windows and the consoles are blinking to themselves. You drop into the pilot's seat, glad to be
    out of the cold of the cargo bay, and put your feet up.
  changes: {section: bridge}

- before: {section: bridge}
  say: Hard to port!
  reply: >-
    The *Petrel* rolls like a tired cow. A lump of ice the size of a church slides past the forward
    glass, close enough to count its craters, and then it is behind you. The damage board stays
    green from end to end. You remember to breathe.
  changes: {}

- before: {section: medbay}
  say: Try to open the locker and get the stun pistol.
  reply: >-
    You can see it through the wire glass, snug in its foam. You try the default code, then the
    ship's registry number, then a firm kick. The locker is unmoved by all three, and the pistol
    stays exactly where it is.
  changes: {}

- before: {section: galley}
  say: Computer, where's the plasma cutter?
  reply: >-
    "The plasma cutter is in the engine room, on the second rack," the computer says, "where it has
    been since you last asked. The scanner is in the medbay. Your coffee is in front of you." The
    galley fridge shudders and resumes its hum.
  changes: {}

- before: {section: cargo bay}
  say: Pry at the customs seal.
  reply: >-
    The seal snaps. For half a second you think you've got away with it; then every light in the bay
    turns red and a siren starts whooping from bow to stern. "Tampering detected," the computer
    announces over the din, with what sounds like satisfaction.
  changes: {alarm: true}

- before: {section: bridge}
  say: I go down to the hold, suit up and take the cutter.
  reply: >-
    Five minutes later you are among the containers, stamping your feet into the boots of a pressure
    suit. Zip, collar, helmet, green light. The plasma cutter is lying on a crate where somebody
    left it, and you tether it to your wrist. Ready as you will ever be.
  changes: {section: cargo bay, suited: true, gear: gained}

- before: {section: bridge}
  say: Take us straight through the debris.
  reply: >-
    For a minute it sounds like hail on a tin roof. Then something larger arrives, and the whole
    ship rings. On the aft camera, a strip of plating as long as a bus peels away and goes twinkling
    off behind you. The autopilot holds its course.
  changes: {hull: down}

- before: {section: galley, gear: [flashlight, stun pistol]}
  say: I hand Imre the pistol. "You should know I've been carrying this."
  reply: >-
    He turns it over, checks the charge and puts it away in his own overalls. "You could have kept
    quiet, and I'd never have known," he says. For the first time since Ceres, he sits down with his
    back to you. "All right. Partners, then."
  changes: {gear: lost, trust: up}

- before: {section: galley}
  say: Go see what that knocking is.
  reply: >-
    You follow the sound aft, down two ladders and through a hatch that is warm to the touch. The
    reactor towers over you, throbbing, wrapped in its pipes. The knocking turns out to be
    somebody's mug, dancing on top of the main drive housing.
  changes: {section: engine room}

- before: {section: bridge}
  say: Send the repair drones out.
  reply: >-
    Four drones scuttle out over the ship's skin, and you watch their sparks on the monitor for most
    of an hour. One after another, the gashes along the port side are covered and sealed. Three
    amber panels on the structural board turn green again. The computer reads out each weld as it
    passes inspection, in the tone of someone calling bingo. Beyond the glass, Jupiter is a small
    striped bead that never seems to get any larger. When the last seam has cooled, the drones file
    back into their hutch, the lame one bringing up the rear.
  changes: {hull: up}
