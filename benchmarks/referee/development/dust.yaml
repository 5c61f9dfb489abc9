- before: {place: saloon}
  say: Call him a cheat.
  reply: The chair goes over and so do you. His fist arrives twice more before the barman hauls him
    off. When you spit, there is a piece of tooth in it, and your left eye is already closing.
  changes: {health: down}
- before: {place: canyon}
  say: Make a run for the rocks.
  reply: Bullets kick up grit on both sides of you. One plucks at your hat brim. Then you are behind
    the boulder, patting yourself all over and finding, to your surprise, no holes at all.
  changes: {}
- before: {place: church}
  say: Let the preacher see to my arm.
  reply: He was an army surgeon before he found God. The ball comes out with a clink, the needle goes
    in and out, and by evening the throbbing has eased and you can make a fist again.
  changes: {health: up}
- before: {place: saloon}
  say: Get a room.
  reply: The landlady wants three dollars, in advance, and bites each one. She says it will be ready
    by sundown, when the last occupant has been carried out. The piano player starts up again.
  changes: {dollars: down}
- before: {place: jail}
  say: I claim the bounty.
  reply: The deputy compares the poster with the man, upside down and right way up. Then he unlocks
    the drawer and lays fifty dollars on the desk, and you fold them into your boot.
  changes: {dollars: up}
- before: {place: stable}
  say: What would you take for the roan?
  reply: '"Ninety dollars, and I''d cry all night," says the ostler. The roan looks at you over the
    half door and goes on chewing. Neither of them seems to expect that you have it.'
  changes: {}
- before: {place: jail}
  say: I stand between the mob and the prisoner.
  reply: They look at you, and at each other, and one by one recall business elsewhere. Hattie lowers
    the shotgun. She pours coffee into her own cup, the one without the crack, and slides it across.
    "Had you figured wrong," she says.
  changes: {respect: up}
- before: {place: stable}
  say: I kick the old dog out of my way.
  reply: It yelps and drags itself under the trough. Hattie has stopped in the doorway with her saddle
    on her hip. She looks at you the way she might look at something on her boot. "Big man," she says,
    and turns her back.
  changes: {respect: down}
- before: {place: jail}
  say: Ask Hattie when the stage is due.
  reply: '"Thursday, if the creek''s down." Hattie goes on sorting posters into two piles. A fly walks
    round the rim of the inkwell. Across the street someone is beating a rug outside the saloon.'
  changes: {}
- before: {place: saloon}
  say: I need to see about my horse.
  reply: You push out through the swing doors and round the back. It is dim in here, and smells of hay
    and liniment. Your mare puts her head out of the end stall and blows at you.
  changes: {place: stable}
- before: {place: stable}
  say: Ride out after the tracks.
  reply: They lead west for two hours. Red walls rise on either side until the sky is only a ribbon,
    and your hoofbeats come back to you from the cliffs. Somewhere ahead a stone rattles down.
  changes: {place: canyon}
- before: {place: church}
  say: I think about heading to the canyon.
  reply: It is a half day's ride, and the light is going. You stay in the back pew with your hat on
    your knee, while the widow Ames practises the same hymn for the fifth time.
  changes: {}
- before: {place: canyon}
  say: Search the dead man's saddlebags.
  reply: Beans, a razor, a letter too wet to read. At the bottom, wrapped in a sock, is a brass compass,
    and the needle still swings true. It goes in your vest.
  changes: {kit: gained}
- before: {place: canyon}
  say: Ford the river.
  reply: Halfway over, the mare stumbles. You keep your seat, but the strap of your canteen parts, and
    you watch it bob away round the bend toward Mexico. You come up the far bank swearing.
  changes: {kit: lost}
- before: {place: church}
  say: Give my blanket to the shivering boy.
  reply: He vanishes into it up to the ears. His mother starts to say that they can't, and then looks
    at him and doesn't. You tell her to keep it.
  changes: {kit: lost}
- before: {place: saloon}
  say: Clean my revolver.
  reply: You lay the parts out on a napkin, oil each one and put them together again. The cylinder ticks
    round sweetly. Back in the holster it goes. Nobody at the bar has so much as turned his head.
  changes: {}
- before: {place: saloon}
  say: Keep the whiskey coming. It's on the judge.
  reply: After the sixth glass the piano sounds wonderful. After the eighth there are two of them. You
    rise to propose a toast, find that the floor has been hung at an angle, and address the spittoon
    as Mother.
  changes: {drunk: true}
- before: {place: stable, drunk: true}
  say: Stick my head in the trough.
  reply: The cold goes through your skull like a nail. Three duckings and a pot of the ostler's coffee
    later, the world has stopped turning and your tongue is your own again. You are horribly sober.
  changes: {drunk: false}
- before: {place: saloon, drunk: true}
  say: Sing.
  reply: You give them all eleven verses, hanging on to the bar, some of them twice. A cowhand weeps.
    The barman quietly moves the mirror out of your reach.
  changes: {}
- before: {place: stable}
  say: Buy a shovel.
  reply: The ostler has one with most of a handle. Two dollars change hands, and you walk off down the
    row of stalls with the shovel over your shoulder.
  changes: {dollars: down, kit: gained}
- before: {place: canyon}
  say: Climb down to the ledge.
  reply: The root holds until it is most needed. You drop fifteen feet, and something in your ankle
    goes with a noise like a green stick. Your revolver skitters over the edge and is not heard to land.
  changes: {health: down, kit: lost}
- before: {place: church}
  say: Go and tell Hattie that I was the one who broke the window.
  reply: You find her at her desk by the cells, and say it with your hat off. She hears you out. "Most
    would have let the Mexican boy take the blame," she says, and for once she offers you the good chair.
  changes: {place: jail, respect: up}
- before: {place: saloon}
  say: Listen to the old prospector.
  reply: He was shot twice at Shiloh, he says, and robbed of four hundred dollars in Abilene, and once
    lay drunk for a week in a church. He shows you the scars. You nod in the right places.
  changes: {}
- before: {place: jail}
  say: I hide under the desk when the shooting starts.
  reply: It is over in a minute. Hattie comes back in, reloading, and finds you by your boots. "I called
    for you twice," she says. She unpins the tin star from your shirt and drops it in the drawer.
  changes: {respect: down}
- before: {place: saloon}
  say: Bet ten on my pair of eights.
  reply: The drummer turns over three queens, one at a time, apologising for each. He draws the pot
    toward him with both arms, your ten dollars on top.
  changes: {dollars: down}
- before: {place: canyon}
  say: Reach into the crevice.
  reply: Something in there is quicker than you. The knife-edged shale lays your palm open to the bone
    as you snatch it back, and blood patters on the sand. A lizard looks out.
  changes: {health: down}
- before: {place: stable}
  say: Sleep in the loft.
  reply: You are gone before the hay has stopped rustling, and stay gone for eleven hours. In the morning
    the bruises have turned yellow and your ribs let you take a whole breath.
  changes: {health: up}
- before: {place: jail}
  say: Try to take the rifle from the rack.
  reply: It is chained through the trigger guard, and the key is on somebody else's belt. You give it
    a rattle for form's sake and leave it where it is.
  changes: {}
- before: {place: canyon}
  say: Head back to town for a drink.
  reply: It is dark by the time you tie up. Inside there is smoke, lamplight and a bad piano. You put
    a dollar on the bar and get one small beer for it.
  changes: {place: saloon, dollars: down}
- before: {place: church}
  say: Accept the widow's gift.
  reply: 'She presses it on you with both hands: her husband''s harmonica, worn bright at the corners.
    "It should be with someone who''s going somewhere." You button it into your shirt.'
  changes: {kit: gained}
