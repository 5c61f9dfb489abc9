# Model-labelled: a language model wrote these turns and their labels.
# Kept for scoring. Do not read them while tuning the referee.

- before: {section: bridge}
  say: Get this headache looked at.
  reply: >-
    The autodoc unfolds from the ceiling as you come in, and has you up on the examination couch
    before the door has finished closing. It shines a light in each eye. "You have been staring at a
    screen," it diagnoses, and offers you a sticker.
  changes: {section: medbay}

- before: {section: bridge}
  say: I promised Imre I'd go around the ring, but I cut through it.
  reply: >-
    The gravel hits like a shotgun blast, stripping the bow down to its frames. When it's over, Imre
    is standing behind your chair. "You gave me your word," he says. "You looked at me and gave me
    your word." From now on, he adds, he will be checking every course you lay in.
  changes: {hull: down, trust: down}

- before: {section: cargo bay}
  say: Run to the helm and hit general quarters.
  reply: >-
    Forty metres of corridor and a ladder. You throw yourself across the captain's chair, flip up
    the plastic guard and bring your fist down. The *Petrel* begins to bellow like a calf, on all
    decks at once. Through the forward glass, the unlit ship is still a long way off.
  changes: {section: bridge, alarm: true}

- before: {section: engine room}
  say: I need coffee.
  reply: >-
    You climb up out of the heat and follow the corridor to where the deck turns to chequered lino.
    The machine is in a good mood and gives you almost a full cup. You slide into the booth, between
    the fridge and the spice rack, and let the engine room ring out of your ears.
  changes: {section: galley}

- before: {section: cargo bay, suited: true}
  say: Go to decontamination and strip off.
  reply: >-
    You clump along the corridor, touching nothing, and into the medbay's shower stall. Blue foam
    hits you from six sides. When the light goes green you unlatch the helmet, peel the suit down to
    your ankles and step out of it. The autodoc hands you a paper gown and a leaflet, *So You May
    Have Been Exposed*. You sit on the cot and read it. It has a puzzle on the back.
  changes: {section: medbay, suited: false}

- before: {section: galley}
  say: Crawl into the vent and see where it goes.
  reply: >-
    It goes left, down, left again, and through a region of old cooking grease that you'll be
    thinking about for years. You pass a grille with a view of the medbay, and another through which
    you can hear the engines. At last a panel gives way under your elbows, and you slither out on
    top of a stack of ore containers. The hold stretches away below you, huge and dim, with frost on
    the loading doors.
  changes: {section: cargo bay}

- before: {section: cargo bay, gear: [flashlight, stun pistol]}
  say: Draw the pistol and tell whoever's there to come out.
  reply: >-
    Your voice sounds thinner than you'd like. You hold the stun pistol out in both hands and sweep
    it across the shadows between the stacks. Something rustles. Something knocks over a tin. Your
    finger tightens, and then a small grey cat walks out into the aisle, sits down and begins to
    wash. It's not on the manifest. You holster the pistol, glad that there was nobody to see.
  changes: {}

- before: {section: engine room}
  say: Pull the data core from the backup rack.
  reply: >-
    Two latches and a quarter turn, and it slides out into your hands, heavier than it looks and
    cold as a stone. Eleven years of the ship's private thoughts. You zip it into your thigh pocket,
    where it bumps against your leg at every step.
  changes: {gear: gained}

- before: {section: bridge}
  say: I'll dock her manually.
  reply: >-
    It goes beautifully until the last two metres. Then there's a long, expensive shriek as the
    depot's docking arm drags down the starboard side, opening the outer skin like a zip. The
    *Petrel* shudders to a stop. "We have arrived," says the computer.
  changes: {hull: down}

- before: {section: medbay}
  say: Go down and borrow the plasma cutter from the tool rack.
  reply: >-
    Nobody's on watch when you step into the engine room; there's just the drive, muttering to
    itself. The cutter is hanging inside its painted outline. You lift it down, sign for it on the
    clipboard like a good citizen, and loop the strap over your shoulder.
  changes: {section: engine room, gear: gained}

- before: {section: engine room, gear: [flashlight, scanner]}
  say: Return Imre's scanner and admit that I took it.
  reply: >-
    "I'd have blamed the last port," he says, locking it in his toolbox. "You'd have got clean away
    with it." He scratches his jaw, looking at you as though you were an engine that had started on
    the first try. "That counts for something with me. Counts for a lot."
  changes: {gear: lost, trust: up}

- before: {section: bridge}
  say: Follow the decompression drill.
  reply: >-
    You yank the red handle under the seat, and the emergency suit tumbles out. Feet, hips,
    shoulders, hood, seal. It puffs up around you with a hiss, and you sit at the helm like a big
    orange baby. "Forty-one seconds," says the computer. "Had this been real, you would have mostly
    lived."
  changes: {suited: true}

- before: {section: cargo bay}
  say: Bolt the spare girders across the weak frame.
  reply: >-
    It takes the whole watch and most of your vocabulary. But when the last nut is torqued down, the
    sagging frame has been drawn back true, and the groan that has accompanied every course change
    since Ceres is gone. The ship feels tighter underfoot.
  changes: {hull: up}

- before: {section: engine room, alarm: true}
  say: Computer, what is causing that noise?
  reply: >-
    "A smoke detector in the medbay," the computer shouts over the siren. "It may be a fire, or it
    may be a moth. It can be reset from the bridge." The wailing goes on, bouncing off the reactor
    housing and arriving in your ears from several directions.
  changes: {}

- before: {section: galley}
  say: '"I haven''t been in your cabin."'
  reply: >-
    Imre turns his tablet round. The picture is grainy, but it is clearly you, clearly at 0310,
    clearly going through his footlocker. He lets it loop twice. "I'll be changing my door code," he
    says, and takes his dinner to the far end of the table.
  changes: {trust: down}

- before: {section: cargo bay}
  say: Carefully step over the sensor beam.
  reply: >-
    One leg, then the other, with your coat held up like a skirt. The thin red line stays unbroken.
    If you'd so much as brushed it, every siren aboard would be screaming by now, but the bay
    remains as quiet as a library.
  changes: {}

- before: {section: medbay}
  say: Take no chances with the quarantine pod.
  reply: >-
    There's a pressure suit folded in the locker by the door, and you take your time over it,
    checking each seam as you close it. The gloves make your fingers feel like sausages. When the
    helmet locks, the hum of the ship drops away and leaves you with the tick of the air valve and a
    faint smell of peppermint from whoever wore it last. You shuffle round to face the pod. The
    frost on its lid has a handprint in it, and you are fairly sure that the handprint is on the
    inside.
  changes: {suited: true}

- before: {section: bridge}
  say: Try the lift to the cargo bay.
  reply: >-
    You press the button. The lift makes a noise like a cough in a theatre, and the doors stay shut.
    CAR HELD FOR SELF-TEST, says the panel, 20 MIN. So you're still on the bridge, with the stars
    and the smell of warm dust, and nothing to do but wait.
  changes: {}

- before: {section: galley}
  say: Ask Imre about his last ship.
  reply: >-
    "The *Corvina*." He peels an orange in one long strip. "Reactor mount sheared off Vesta. Tore
    her open like a tin, sirens going, all of us jumping into suits. The mate had lied about the
    inspection." He eats a segment. It's a story he tells everyone, you gather, in exactly these
    words; the computer has heard it forty times. "Anyway. Is it your turn for the dishes or mine?"
    The rota on the wall says his.
  changes: {}

- before: {section: engine room}
  say: What happens if I push the drive to 120%?
  reply: >-
    The computer runs a simulation. On the screen, a little wireframe *Petrel* accelerates bravely,
    sheds her plating, sounds all her alarms and snaps in half. "That," it says. The real throttle
    remains at sixty, and the real ship hums on undisturbed.
  changes: {}

- before: {section: engine room}
  say: Shove Imre out of the way of the swinging hoist.
  reply: >-
    You both hit the deck, and the hook whistles through the air where his head had been, then
    swings itself harmlessly to rest. Imre lies there looking at it. "You could have been killed,"
    he says. He grips your forearm, hard, and doesn't let go for a while. "I had you wrong."
  changes: {trust: up}

- before: {section: engine room}
  say: Try to weld the cracked strut with the bench torch.
  reply: >-
    The bench torch, on the end of its hose, coughs out a flame the size of a lentil and dies. The
    gas bottle is empty. You shake it anyway. The crack in the strut looks back at you, neither
    longer nor shorter than it was this morning.
  changes: {}

- before: {section: cargo bay, gear: [flashlight, keycard]}
  say: Swipe the keycard at the sealed container.
  reply: >-
    The reader sucks the card in, thinks about it, and says CREDENTIAL REVOKED. There follows a
    brief, efficient grinding noise. A pinch of plastic confetti drifts out of the slot and settles
    on your boots. The container stays shut.
  changes: {gear: lost}

- before: {section: medbay}
  say: Reach for the data core behind the cabinet.
  reply: >-
    Your fingertips just graze it. You press your cheek to the wall and stretch, and succeed in
    nudging it four centimetres farther away. There it lies among the fluff, winking its little blue
    light, well beyond the reach of any human arm.
  changes: {}

- before: {section: cargo bay, suited: true}
  say: Check my suit's seals again.
  reply: >-
    Wrists, ankles, waist, neck: four green lights, same as the last time. You would dearly love to
    take the helmet off and scratch your nose, but that will have to wait. You rub it against the
    inside of the visor instead, leaving a smear.
  changes: {}

- before: {section: bridge}
  say: Tell the inspector that the faulty wiring was Imre's work.
  reply: >-
    You hadn't heard the hatch open. Imre is standing in it with two mugs of tea, and he knows
    perfectly well who did that wiring, because he begged you not to. He sets your mug down with
    great care. "So that's how it is," he says, and goes.
  changes: {trust: down}

- before: {section: bridge}
  say: Watch the other freighter on the scope.
  reply: >-
    She's the *Marigold*, and she is having a bad day. As you watch, something bursts along her
    flank and a sheet of hull cartwheels into the dark. Her alarms are audible over the open
    channel. At nine hundred kilometres, none of it comes anywhere near you.
  changes: {}

- before: {section: medbay}
  say: Open the sample jar.
  reply: >-
    A wisp of something violet curls out. At once the ceiling starts to flash, and a two-tone howl
    goes up in the corridor and spreads through the whole ship. "Biohazard," says a recorded voice,
    calmly, again and again. You put the lid back on, which makes no difference.
  changes: {alarm: true}

- before: {section: galley, suited: true}
  say: I can't eat like this.
  reply: >-
    You really can't. Off come the gauntlets, then the helmet, and then you sit on the floor and
    kick until the rest of it lets go of you. You drape the suit over a chair, where it looks like a
    disappointed guest, and sit down to your soup in your shirtsleeves.
  changes: {suited: false}

- before: {section: medbay}
  say: The computer says there's a call for me. Go.
  reply: >-
    You take the ladder two rungs at a time and arrive at the helm out of breath. The comms light is
    blinking on the captain's console, against a windowful of stars. Caller unknown, says the
    display; distance, four hundred metres. There is nothing out there at all.
  changes: {section: bridge}

- before: {section: galley, alarm: true}
  say: Get aft and deal with the leak.
  reply: >-
    You find it behind the reactor, a slit as long as your hand with the air screaming out of it.
    There's a foam nozzle on the engine room wall. You pump until the slit is buried, and the stuff
    cures harder than the steel around it. The structural readout ticks upward, and the sirens wind
    down into silence.
  changes: {section: engine room, hull: up, alarm: false}

- before: {section: galley}
  say: Dig to the bottom of the freezer.
  reply: >-
    Peas, peas, something labelled DO NOT, more peas. Under the last bag is a bundle of foil, and
    inside the foil, of all things, a stun pistol. You knock the frost off, see the charge light
    come on, and stick it in your waistband, gasping at the cold.
  changes: {gear: gained}

- before: {section: galley}
  say: I think about whether to tell Imre the truth.
  reply: >-
    You rehearse it to the kettle. *Imre, about the manifest.* He might thank you for it; he might
    never believe another word you say. He's asleep two decks down at the moment, and the kettle has
    no opinion. You decide that it can wait until morning.
  changes: {}

- before: {section: engine room, alarm: true}
  say: Find the siren's breaker and pull it.
  reply: >-
    It's the third one you try. The first kills the lights and the second, judging from a distant
    whine, the fridge; you put those back. But the third brings a blessed hush to the entire ship.
    You stand with your forehead against the cool door of the fuse box, enjoying it.
  changes: {alarm: false}

- before: {section: bridge}
  say: Run a status check.
  reply: >-
    "Hull integrity is unchanged since your last inquiry," the computer reports. "No alarms. The
    engine room is warm, the cargo bay is cold, and the galley is out of biscuits. This is your
    ninth status check today. Would you like to hear about some hobbies?"
  changes: {}

- before: {section: medbay}
  say: I stay up all night with Imre, as I said I would.
  reply: >-
    The fever breaks around five. He opens his eyes and finds you still in the plastic chair, with
    the cold cloth in your hand. "You said you'd stay," he croaks. "People say that." He studies the
    ceiling. "I won't forget it."
  changes: {trust: up}

- before: {section: bridge}
  say: Accept the tender's offer of help.
  reply: >-
    The navy crew are brisk, cheerful and about nineteen years old. From your chair you watch them
    swarm over the bow, cut out the cratered sections and lay in bright new armour. By the time they
    wave goodbye, the *Petrel* is in better shape than she's been for years.
  changes: {hull: up}

- before: {section: medbay, gear: [flashlight, data core]}
  say: Find Imre and give him the core. He deserves to know what's on it.
  reply: >-
    He's in the galley, drying a pan. You sit down across the counter, put the core between you and
    tell him everything, including the parts in which you come out badly. He listens without
    interrupting. Then he wraps the core in the dishcloth and tucks it inside his jacket. "You could
    have sold this," he says. "I've been sleeping with a wrench under my pillow since you came
    aboard. I think I'll put it back in the toolbox."
  changes: {section: galley, gear: lost, trust: up}

- before: {section: engine room, gear: [flashlight, plasma cutter]}
  say: Use the cutter on overload to fuse the split seam.
  reply: >-
    It was never meant for this. White metal runs like wax down the length of the split, and sets,
    and holds: the outer wall is whole again. The cutter, though, has melted into a lump. You drop
    what's left of it down the recycler chute.
  changes: {hull: up, gear: lost}

- before: {section: bridge}
  say: Do I smell burning? Go check on my toast.
  reply: >-
    You get to the galley just as the toaster produces its first actual flame. You smother it with a
    pan lid, and no harm is done, but the smoke has already reached the ceiling. The fire bells let
    go from one end of the ship to the other, and show no sign of stopping.
  changes: {section: galley, alarm: true}

- before: {section: engine room}
  say: Vent the overpressure, quick.
  reply: >-
    You haul on the lever, and the surge goes out through the wrong pipe. There's a thud from
    somewhere aft. Rivets ping across the room, and a fracture runs up the outer bulkhead from deck
    to ceiling. The pressure's down, but the old girl has paid for it.
  changes: {hull: down}

- before: {section: galley}
  say: Tell Imre about the company's offer to pay me to spy on him, and that I refused.
  reply: >-
    He reads the message twice, including your two-word answer. "That's a lot of money," he says.
    Then he gets up, rummages behind the flour, and comes back with a bottle of plum brandy and two
    cups. "I have a daughter on Ganymede," he says as he pours. "It's not in my file. Nobody on this
    run has ever known that." He shows you a picture. She has his ears, poor child.
  changes: {trust: up}

- before: {section: cargo bay}
  say: Kick the hissing canister away from me.
  reply: >-
    It skids the length of the bay, fetches up against the loading door and explodes. When the smoke
    clears there's a hole in the side of the ship that you could post a dog through, with the
    emergency field shimmering across it. Klaxons start up on every deck.
  changes: {hull: down, alarm: true}

- before: {section: galley}
  say: What's that scratching in the wall?
  reply: >-
    You bring up the outside camera on the galley screen and wish you hadn't. Rust mites, thousands
    of them, picked up from that last ore barge. They're grazing across the ship's belly in a neat
    line, like sheep, and behind them the plating is lace. Even as you watch, a whole panel thins,
    crumples and flakes off into space. None of the sensors has noticed yet. The scratching goes
    steadily on.
  changes: {hull: down}
