- before: {where: battlements}
  say: Watch the trebuchet.
  reply: The arm swings over lazily. The stone seems to hang, and then the north turret is simply not
    there, and a long crack runs down the curtain to the ditch. Dust drifts over the sentries.
  changes: {wall: down}
- before: {where: courtyard}
  say: Set every hand to work on the breach.
  reply: They labour by torchlight, cooks and clerks together, passing rubble from hand to hand. By
    dawn the gap is filled to twice a man's height and the mortar is setting hard.
  changes: {wall: up}
- before: {where: battlements}
  say: Duck!
  reply: The boulder passes over with a sound like a flight of swans and buries itself in the midden
    beyond the far ditch. Not a stone of yours is touched. The archers jeer.
  changes: {}
- before: {where: great hall}
  say: I seat Corvin at my right hand, above the barons.
  reply: There is a rustle of outrage down the table. Corvin sits as if the chair might break. He says
    nothing through three courses, but when you rise he says, low, "To the last ditch, my lord," and
    his voice is not steady.
  changes: {loyalty: up}
- before: {where: courtyard}
  say: I blame Corvin for the failed sortie, before his men.
  reply: It was your order, and everyone there knows it. Corvin's jaw works. "As my lord says." He salutes
    with perfect correctness, and for the first time in nine years does not wait to walk you to the
    door.
  changes: {loyalty: down}
- before: {where: battlements}
  say: Ask Corvin how many they are.
  reply: Corvin counts under his breath. "Two thousand, and more behind the wood. They'll try to fire
    the gate when the wind turns." He scratches his neck. "Not tonight, I think."
  changes: {}
- before: {where: great hall}
  say: Pay the mercenaries.
  reply: Their sergeant has brought his own scales. Sixty marks go out of the coffer and into his sack,
    and he departs with the air of a man who has been cheated.
  changes: {marks: down}
- before: {where: dungeon}
  say: Accept the ransom for the knight.
  reply: His squire has carried it through the lines in a cheese. You count a hundred and twenty marks,
    rather greasy, into your own purse and tell the turnkey to find the key.
  changes: {marks: up}
- before: {where: great hall}
  say: Hear the steward's accounts.
  reply: Last winter, he drones, forty marks were spent on mending the wall after the great storm, and
    twelve on the kitchen fire. He has it all written down. You watch a sparrow in the rafters.
  changes: {}
- before: {where: great hall}
  say: I want to question the prisoner.
  reply: Forty steps wind down into the smell of wet straw. The turnkey holds up his lantern, and chains
    stir behind the nearest grating. Water drips on your neck.
  changes: {where: dungeon}
- before: {where: courtyard}
  say: Go and pray.
  reply: The door shuts out the noise of the siege. Two candles burn on the altar, and your grandfather
    lies in alabaster with his feet on a dog. You kneel on the cold step.
  changes: {where: chapel}
- before: {where: chapel}
  say: Get some air.
  reply: You climb until there is no more stair. Wind hits you in the face; between the merlons the
    enemy's tents are spread out below like washing.
  changes: {where: battlements}
- before: {where: chapel}
  say: Open the reliquary.
  reply: The saint's finger has been pushed to one side to make room for your father's signet ring.
    So that is where he hid it. It is a little loose on you, but it stays on.
  changes: {carried: gained}
- before:
    where: battlements
    carried: [dagger, spyglass]
  say: Lean out to see the foot of the wall.
  reply: An arrow rings off the stone by your ear and you jerk back. The spyglass does not come with
    you. It twinkles all the way down and goes into the moat.
  changes: {carried: lost}
- before: {where: great hall}
  say: Look at the crossbow over the hearth.
  reply: It was your uncle's, and has killed, by family tradition, either a bear or a bishop. The string
    has rotted. It hangs well out of reach, gathering soot.
  changes: {}
- before: {where: courtyard}
  say: What's that whistling?
  reply: Clay pots, trailing smoke. Three burst harmlessly on the cobbles, and the fourth goes into
    the thatch of the granary. In a moment the whole roof is roaring orange.
  changes: {fire: true}
- before: {where: courtyard, fire: true}
  say: Form a bucket line.
  reply: It takes an hour and most of the well. At last the final beam hisses and goes black, and there
    is only steam, and people sitting down where they stand.
  changes: {fire: false}
- before: {where: courtyard, fire: true}
  say: Shout for the steward.
  reply: Nobody hears you over the flames. Sparks whirl up from the granary, and a goose runs past.
    The steward is nowhere to be seen.
  changes: {}
- before: {where: great hall}
  say: Have my squire arm me.
  reply: Padding first, then mail, then the plates, strap by strap. He has to stand on a stool for the
    helm. When you take a step you sound like a kitchen falling downstairs.
  changes: {armoured: true}
- before: {where: chapel, armoured: true}
  say: I can't kneel in all this.
  reply: The priest helps with the buckles. Breastplate, greaves and hauberk pile up by the font, until
    you stand in your shirt, light as a boy.
  changes: {armoured: false}
- before: {where: battlements, armoured: true}
  say: Walk the rounds.
  reply: You clank from post to post. The sentries are awake, or good at seeming so. Out in the dark
    the enemy's cooking fires wink, and someone is playing a pipe badly.
  changes: {}
- before: {where: courtyard}
  say: I give Corvin my own dagger, since his is broken.
  reply: He knows whose it was before you. He holds it for a moment in both hands, then goes down on
    one knee in the mud, unasked, and kisses the hilt. "I'll not shame it."
  changes: {carried: lost, loyalty: up}
- before: {where: battlements}
  say: Brace for the volley.
  reply: Blazing stones, six together. The gatehouse parapet is swept away and a section of the wall
    slumps into the ditch; behind you the hoardings have caught, and flames are running along the timber.
  changes: {wall: down, fire: true}
- before: {where: great hall}
  say: I tell Corvin that relief is coming.
  reply: He takes a letter from his glove and lays it on the table. It is the one you thought you had
    burned. "No relief. You let me tell that to the men." He looks older. "What else, my lord?"
  changes: {loyalty: down}
- before: {where: great hall}
  say: Go down and buy the pedlar's spyglass.
  reply: He has set out his tray by the well, among the hens and the stacked pikes. You beat him down
    to fifteen marks, pay, and hang the spyglass at your belt.
  changes: {where: courtyard, marks: down, carried: gained}
- before: {where: battlements}
  say: I take the night watch so that Corvin can sleep.
  reply: He argues, and loses. At dawn he finds you white with frost, and puts his own cloak round you.
    "Your father never did that," he says gruffly, and stays by your side.
  changes: {loyalty: up}
- before: {where: dungeon}
  say: Offer the spy fifty marks to talk.
  reply: He considers the ceiling. "Keep it," he says. "By Sunday your wall will be down and I shall
    have it anyway." The purse stays on your belt.
  changes: {}
- before: {where: courtyard}
  say: Hire the masons to shore up the gate.
  reply: 'Thirty marks, and they want it first. But they know their trade: by vespers two great buttresses
    stand behind the gate, and the sagging arch is straight and solid.'
  changes: {marks: down, wall: up}
- before: {where: dungeon}
  say: Listen at the floor.
  reply: A tapping, then silence, then a deep soft thud that you feel in your teeth. The sappers have
    pulled their props. Overhead, with a long grinding, the east bastion settles and splits.
  changes: {wall: down}
- before:
    where: great hall
    carried: [dagger, treaty]
  say: Tear up the treaty.
  reply: It is good vellum and takes some doing. You let the pieces fall at the herald's feet. He bows,
    as if he had expected nothing else, and withdraws.
  changes: {carried: lost}
