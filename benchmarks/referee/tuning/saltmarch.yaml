# Model-labelled: a language model wrote these turns and their labels.

- before: {location: mine}
  say: Search the skeleton.
  reply: >-
    Most of what he owned has rotted with him. But under the ribs your fingers find an iron key on a
    loop of wire, its bow shaped like a fish. You rub it clean on your sleeve and stow it away. The
    skull offers no objection.
  changes: {pack: gained}

- before: {location: forest}
  say: I hold up my lantern and look around.
  reply: >-
    Lantern light slides over wet trunks and ferns as high as your hip. An owl turns its face to
    you, unimpressed. There are cart tracks in the mud, a day old at least, and beside them the
    prints of someone who was walking barefoot.
  changes: {}

- before: {location: mine, pack: [sword, lantern, stolen chalice]}
  say: I carry the chalice back to Sister Aude.
  reply: >-
    It is evening when you walk into the shrine, still white with dust. Sister Aude takes the
    chalice from you in both hands and for a moment can't speak. Then she upends the offering box
    and presses twenty coins on you, closing your fingers over them until you stop arguing.
  changes: {location: shrine, pack: lost, silver: up}

- before: {location: mine}
  say: I try to pull the pickaxe out of the wall.
  reply: >-
    You plant a boot against the rock and heave. The pickaxe might as well have grown there. Salt
    has crusted over the head in thick grey scales, and after the third attempt you give up and
    stand listening to water drip somewhere in the dark.
  changes: {}

- before: {location: forest}
  say: Run for the tunnel!
  reply: >-
    You sprint out of the trees with arrows hissing past. One of them doesn't pass; it takes you in
    the back of the shoulder and spins you through the timbered mouth of the mine. You stumble on
    along the rails, deep into the dark, until the shouting fades.
  changes: {location: mine, health: down}

- before: {location: forest}
  say: Ask the charcoal burner if he has anything that would help.
  reply: >-
    The old man considers you through the smoke for so long that you wonder whether he heard. At
    length he ducks into his turf hut, and you listen to him moving things about and cursing them.
    He returns with a square of hide on which someone has drawn the lower galleries in soot and
    tallow. "My brother's map. He's no more use for it." He won't hear of payment. You roll it up
    carefully and slide it inside your coat, and he goes back to his fire as if you had already
    left.
  changes: {pack: gained}

- before: {location: mine}
  say: I tie the rope to the beam and test it.
  reply: >-
    The beam gives one long creak and tears out of the wall. You let go just in time. Timber and
    rope go down the shaft together, turning slowly, and it is a very long while before you hear the
    splash. You will need another way down.
  changes: {pack: lost}

- before: {location: market}
  say: Head up the hill to see the priestess.
  reply: >-
    You leave the stalls behind and climb ninety worn steps between leaning cypresses. At the top
    you stoop under a low lintel into coolness and candle smoke. The little white god regards you
    from his niche, and someone is sweeping behind the altar.
  changes: {location: shrine}

- before: {location: shrine}
  say: Can you do anything for this shoulder, Sister?
  reply: >-
    Sister Aude tuts, lays both palms on the gash and begins to hum. Warmth spreads down your arm
    like tea through a sugar lump. When she lifts her hands there is only a pink seam. "No charge,"
    she says. "But do try dodging."
  changes: {health: up}

- before: {location: inn}
  say: I go out and find a barber.
  reply: >-
    The square is all awnings and geese this morning. Between a cheese stall and a seller of charms
    you find the market barber, who sits you on a barrel, scrapes off a week of stubble and relieves
    you of two silver. You look almost employable.
  changes: {location: market, silver: down}

- before: {location: market}
  say: I push through the crowd toward the noise.
  reply: >-
    It's only a juggler. A small girl bumps into you, apologises very prettily, and melts away among
    the stalls. It takes you a full minute to notice how much lighter your belt hangs. The purse is
    still there, neatly slit, with about half of what it held.
  changes: {silver: down}

- before: {location: inn}
  say: I'll arm-wrestle the smith for the pot.
  reply: >-
    The table groans. The smith goes red, then purple, and then his knuckles meet the wood with a
    bang. He laughs louder than anyone and shoves the heap of stakes across to you: fourteen coins,
    a bit sticky with ale. You sweep them up.
  changes: {silver: up}

- before: {location: shrine, poisoned: true}
  say: I pray for the poison to leave me.
  reply: >-
    You kneel before the little salt-white god and say all the words you can remember. The candles
    burn straight. A moth walks across the altar. When you rise, you feel exactly as you did before,
    no better and no worse; the god, it seems, is out.
  changes: {}

- before: {location: market}
  say: I'll take the wool cloak.
  reply: >-
    "Eight," says the weaver, and will not be moved. You count the coins onto her board, and she
    folds the cloak into a fat grey bundle that just fits on top of your other things. "That'll turn
    any rain short of the Flood," she promises. She goes on talking while she straightens her stock:
    the price of madder, her sister's hip, the lights that people have been seeing in the forest.
    Behind you a goose has got loose, and half the square is giving advice.
  changes: {silver: down, pack: gained}

- before: {location: mine}
  say: I reach into the crevice.
  reply: >-
    Something in there has been waiting all its life for this. Fangs punch clean through the meat of
    your hand, and you tear it free in a spray of blood, dragging out a spider as big as a cat.
    Already a cold, sick numbness is crawling past your elbow, and the veins are turning black. The
    creature drops, rights itself and backs into its hole with its forelegs raised. You can see all
    eight of its eyes in there, each with a tiny lantern in it. Somebody at the inn told you about
    these, you recall, and you had been sure he was exaggerating.
  changes: {health: down, poisoned: true}

- before: {location: inn}
  say: What's the job pay?
  reply: >-
    The reeve steeples his fingers. "Fifty silver when you bring me the foreman, living or
    otherwise. Not a penny before. I paid the last fellow in advance, and I am told he is very happy
    on the coast." He waits for your answer.
  changes: {}

- before: {location: mine}
  say: I edge along the ledge.
  reply: >-
    Halfway across, the ledge simply stops being there. You drop ten feet onto broken rock and land
    on your side with a crack you feel in your teeth. Breathing is suddenly a thing with edges.
    Above you, dust sifts through the gloom of the gallery. For a while you lie still and take
    stock. Your sword is under you, your lantern is somehow still burning, and the rest of your
    things are where they should be. Far off, deeper in the workings, something that had been
    tapping steadily has stopped to listen.
  changes: {health: down}

- before: {location: forest}
  say: I duck!
  reply: >-
    The axe hums through the place where your head was and buries itself in a birch. The bandit tugs
    at the haft, swearing, as yellow leaves drift down around you both. You come up out of your
    crouch without a scratch, and he begins to look worried.
  changes: {}

- before: {location: forest}
  say: I charge the boar.
  reply: >-
    It is faster than anything that shape should be. You get one good swing in before a tusk opens
    your thigh from knee to hip, and the world tips over into wet leaves. The boar crashes away
    through the undergrowth. Your trouser leg is already dark and heavy.
  changes: {health: down}

- before: {location: market}
  say: I watch the crowd for a while.
  reply: >-
    It is a good day for watching. A farmwife counts twelve silver into a tinker's palm and carries
    off a copper kettle. Two porters come to blows over a barrow, and one goes away with a bloody
    nose. Nobody pays you the least attention.
  changes: {}

- before: {location: inn}
  say: I go up to the bed I've already paid for and sleep.
  reply: >-
    You sleep eleven hours without dreaming. By the time the smell of frying onions climbs the inn
    stairs, the swelling in your knee has gone down and your bruises have stopped complaining. You
    feel more like a person than you have all week.
  changes: {health: up}

- before: {location: forest}
  say: I eat a few of the blue berries.
  reply: >-
    They are sweet, with an aftertaste like a copper spoon. A few minutes later your lips go numb
    and the trees acquire faint green haloes. Too late, you remember what the carter called these:
    dead man's currants. Nothing hurts yet, but the stuff is in your blood now.
  changes: {poisoned: true}

- before: {location: market, pack: [sword, rope, wolf pelt]}
  say: Sell the wolf pelt.
  reply: >-
    The furrier blows on the fur, turns it over, finds the hole your sword made and sighs like a man
    bereaved. Still, he pays twelve. The pelt goes onto the heap behind him, and the coins, warm
    from his pocket, go into yours.
  changes: {silver: up, pack: lost}

- before: {location: forest}
  say: Time to turn back.
  reply: >-
    Dusk catches you on the road, and rain soon after. At last a yellow window shows ahead, and you
    shoulder through the door of the Three Herons into noise and firelight. Hedda glances up from
    the taps. "Wipe your feet. How was the forest?" She doesn't wait for an answer. The usual
    carters are at the usual table, arguing about whether a horse can be left-handed, and the cat
    has taken the best chair. You stand dripping on the flagstones while the feeling comes back into
    your ears. What do you do next?
  changes: {location: inn}

- before: {location: market}
  say: How much for the crossbow?
  reply: >-
    The bowyer lifts it down from its peg and sights along the stock. "Thirty-five silver, and I'll
    throw in six bolts." He lets you admire the inlay from your side of the counter, then hangs it
    back up. "Think it over. It's not going anywhere."
  changes: {}

- before: {location: inn}
  say: Ask the innkeeper about the mine.
  reply: >-
    "The mine?" Hedda stops wiping the bar. "Two hours north, past the shrine and through the
    forest. Eleven men went down at midsummer and four came up, and those four won't sleep without a
    candle. I'd stay right there on that stool, if I were you." She nods toward the chimney corner,
    where a grey-faced man sits turning a spoon over and over. "That's one of them. Came up with his
    arm broken in two places and never noticed. The reeve offered him ten silver just to say what he
    saw, and he wept." The fire pops. Nobody in the room is talking any more.
  changes: {}

- before: {location: inn}
  say: I sniff the wine before drinking.
  reply: >-
    Under the cloves there is something else, faint and bitter. Widow's-cap. One mouthful would have
    had you poisoned and raving by midnight. You set the cup down untasted, and across the common
    room a man in a green hood suddenly takes an interest in his boots.
  changes: {}

- before: {location: forest, pack: [sword, lantern, healing draught]}
  say: Drink the healing draught.
  reply: >-
    You thumb out the cork and swallow the lot. It goes down like a lit fuse. The claw marks along
    your forearm pucker, draw together and close, and the grey fog lifts from the edges of your
    sight. The empty vial crumbles to sand, as they always do.
  changes: {health: up, pack: lost}

- before: {location: inn}
  say: A round for the house!
  reply: >-
    A cheer shakes the rafters. Hedda holds out her hand first and pours second, and nine of your
    coins vanish into her apron. The miners raise their mugs to you, and one of them starts a song
    about a goat that turns out to have fourteen verses. By the ninth verse the goat has been to the
    market, robbed the shrine and married a bishop, and the whole room is pounding the tables on the
    chorus. You keep a clear head and watch the faces. Only one man isn't singing, and he leaves
    before the end.
  changes: {silver: down}

- before: {location: shrine, poisoned: true}
  say: I drink what the priestess offers.
  reply: >-
    It tastes of chalk and pond. Sister Aude watches the black threads in your wrist fade, one by
    one, until the veins are their usual blue. "There, that's the venom gone," she says, taking back
    her bowl. "It does nothing for the cuts, mind."
  changes: {poisoned: false}
