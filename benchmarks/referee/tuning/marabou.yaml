# Model-labelled: a language model wrote these turns and their labels.

- before: {scene: terrace}
  say: I look at the sea.
  reply: >-
    The Mediterranean is doing its best, all sequins and little white sails. From the ballroom
    behind you comes the sound of a piano being tuned. A waiter remarks that the casino opens at
    nine, and that the kitchens have had a delivery of lobsters. Far out, a steam yacht is making
    for Monte Carlo, where, according to the same waiter, an American lost forty thousand francs on
    Tuesday and was found next morning trying to sell his trousers. He tells you this with quiet
    civic pride, flicks a crumb from the cloth, and drifts away.
  changes: {}

- before: {scene: lobby}
  say: What would it cost to learn the Countess's room number?
  reply: >-
    The concierge gazes into the middle distance. "Such a thing is quite impossible, monsieur. It
    would be impossible for anything under two hundred francs." He aligns a pen with the edge of the
    register and waits, with the patience of his profession, to see what you will do.
  changes: {}

- before: {scene: casino}
  say: Three hundred on black.
  reply: >-
    The ball skips, dithers, flirts with twenty-six and settles down for life in nineteen.
    "*Rouge*," says the croupier, as though breaking news of a distant cousin's death. His little
    rake comes out across the baize and takes your stake away with it.
  changes: {francs: down}

- before: {scene: lobby}
  say: I tip the bellboy and ask what he's heard.
  reply: >-
    The twenty-franc note disappears into his glove. "The Countess dines at eight and her maid goes
    to the pictures on Thursdays," he says, hardly moving his lips. "And the dog bites." Then he is
    off across the marble with somebody's hatboxes.
  changes: {francs: down}

- before: {scene: casino}
  say: Ask the cashier for credit.
  reply: >-
    The cashier consults a small black book, and then your shoes. "The house would be delighted to
    advance monsieur five thousand francs," he says, "on receipt of a letter from monsieur's bank."
    There is no such letter, nor any such bank. The grille slides shut.
  changes: {}

- before: {scene: lobby}
  say: Take the stairs up and let myself into the Countess's rooms.
  reply: >-
    Third floor, end of the corridor; the lock puts up only a token resistance. You close the door
    behind you and stand, unseen and unheard, in a dusk of violet scent and cabin trunks. On the far
    wall hangs a very bad seascape, slightly crooked.
  changes: {scene: suite}

- before: {scene: lobby}
  say: I go and try my luck at the tables.
  reply: >-
    The gaming room receives you with its usual cathedral hush. You find a place at the roulette,
    and in a quarter of an hour, by a system of your own devising, are two hundred and fifty francs
    poorer. The croupier invites you to continue.
  changes: {scene: casino, francs: down}

- before: {scene: lobby}
  say: I need some air.
  reply: >-
    You step out through the French windows, and the noise of the lobby closes behind you. The night
    smells of mimosa and low tide. You have the whole long balustrade to yourself, apart from the
    stacked parasols and a moon like a slice of lemon.
  changes: {scene: terrace}

- before: {scene: lobby}
  say: I nod to the Inspector as I pass his chair.
  reply: >-
    Brassac is asleep, or as near as makes no difference, with yesterday's *Figaro* spread over his
    waistcoat. His moustache rises and falls. Your nod is wasted on him, and you settle on the next
    sofa along, beneath the lobby's largest palm.
  changes: {}

- before: {scene: ballroom, disguised: true}
  say: I offer the Inspector a canapé.
  reply: >-
    Brassac takes one, and with his other hand takes your wig. The false nose goes with it. You
    stand revealed before the whole dance floor. "Now why," he says, chewing, "should a guest of
    this hotel wish to pass for a waiter, on the very night the emeralds are worn?"
  changes: {disguised: false, suspicion: up}

- before: {scene: lobby}
  say: '"Dreadful about the bracelet, Inspector. And from a hatbox, too."'
  reply: >-
    "Dreadful," says Brassac. He stirs his coffee for some time. "It is curious, monsieur. I have
    told nobody about the hatbox." He takes out a small notebook, writes what is unmistakably your
    name, and draws a line beneath it.
  changes: {suspicion: up}

- before: {scene: terrace}
  say: I reach for my cigarette case.
  reply: >-
    It comes out of your pocket with a set of lockpicks attached, and they fall tinkling on the
    flagstones at Inspector Brassac's feet. He watches you gather them up. "For the pipe, no doubt,"
    he says. His eyes have become small and very wide awake. He asks, in the most idle way
    imaginable, how long you propose to stay at the Marabou, and whether you were by any chance at
    Biarritz last September. Below, on the promenade, a band has started up. It seems a long way
    off, in a happier country.
  changes: {suspicion: up}

- before: {scene: kitchens}
  say: Put on the waiter's things.
  reply: >-
    Behind the flour sacks you effect the transformation: white jacket, black tie, hair flattened
    with a dab of butter. A napkin over the arm completes it. In the bottom of a saucepan you see a
    man who has been carrying soup for twenty years.
  changes: {disguised: true}

- before: {scene: ballroom}
  say: Slip through the service door.
  reply: >-
    One moment it's all chandeliers; the next, steam, copper and profanity. Twenty cooks are doing
    violent things to six hundred quail, and none of them has a glance to spare. You flatten
    yourself beside the ranges as a tureen goes by at head height. The chef, a vast man on a small
    stool, conducts the whole affair with a ladle. Along the far wall you make out a wine lift, a
    door to the yard and a row of hooks on which the waiters leave their spare jackets. Somebody
    drops a pan, and is compared to several animals.
  changes: {scene: kitchens}

- before: {scene: terrace, disguised: true}
  say: Get rid of the beard and the colonel's coat.
  reply: >-
    The whiskers come away with a noise like a stamp leaving an envelope. You drop them over the
    balustrade, send the coat and medals after them, and straighten your own cuffs. There is nobody
    about. It's a relief to be yourself again, whoever that is.
  changes: {disguised: false}

- before: {scene: suite, disguised: true}
  say: Try the safe.
  reply: >-
    You tug your borrowed porter's cap lower and put an ear to the door. Left, right, left again.
    The tumblers keep their counsel. After ten minutes you have learned only that it is a Swiss safe
    and that the Countess's carpet needs beating. Nobody comes.
  changes: {}

- before: {scene: lobby}
  say: I go in and pay the band to play Odile's favourite waltz.
  reply: >-
    You cross the ballroom floor and fold fifty francs into the bandleader's palm. At the first
    three notes Odile turns round, her hand at her throat. "My father used to play this," she
    whispers when she reaches you. Her eyes are shining. "Oh, you dear man. Dance with me."
  changes: {scene: ballroom, francs: down, affection: up}

- before: {scene: casino}
  say: I turn over my cards.
  reply: >-
    A five and a four. There is a respectful murmur round the baccarat table, and the Belgian closes
    his eyes. Six hundred comes sliding toward you on the croupier's paddle, and you tuck it away
    with the air of one to whom this happens daily. The shoe passes to the left. Under the
    green-shaded lamps the faces rearrange themselves into indifference, and a dowager who has not
    been seen to blink since the Armistice moves her chair a little nearer to yours, in case it
    should be catching. Will you play on?
  changes: {francs: up}

- before: {scene: terrace}
  say: Buy all the flower girl's camellias for Odile.
  reply: >-
    It costs you eighty francs, basket included. Odile looks at the white heap in her lap and laughs
    until she has to wipe her eyes. "You absurd man. You remembered." She tucks one behind her ear,
    and then leans over and kisses your cheek.
  changes: {francs: down, affection: up}

- before: {scene: terrace}
  say: I put my jacket round her shoulders for a minute.
  reply: >-
    Odile had been pretending not to shiver. She draws the lapels together under her chin and looks
    at you sidelong, with something new in the look. "You notice things," she says softly. By and by
    her head comes to rest against your arm.
  changes: {affection: up}

- before: {scene: lobby}
  say: Sneak downstairs and dress as a cook.
  reply: >-
    The back stairs let you out among the stockpots. A set of whites is airing by the bread ovens,
    and in a moment you are buttoned into them, with the tall hat pulled to your eyebrows. "You, new
    boy!" roars the chef. "Onions!" A sack of them is kicked in your direction. From your corner you
    have a fine view of the dumbwaiter, which goes up, if the labels on the bell board are to be
    believed, directly to the Countess's suite. It looks just about large enough for a man who has
    skipped lunch.
  changes: {scene: kitchens, disguised: true}

- before: {scene: terrace}
  say: I remind Odile, in front of her friends, that she owes me a hundred.
  reply: >-
    The table falls silent. Odile opens her bag, counts out the notes one by one and pushes them
    into your hand without touching it. Her face is scarlet. "There. I had thought you were a
    gentleman," she says, "but I'm often wrong about men."
  changes: {affection: down, francs: up}

- before: {scene: lobby}
  say: Slip the night porter a hundred to forget he saw me.
  reply: >-
    The porter pockets it with a bow. Only then do you notice the shoes protruding from behind the
    potted palm, and above them, Inspector Brassac. "A handsome tip," he observes. "I ask myself
    what a man has done, that he pays so much to have it forgotten."
  changes: {francs: down, suspicion: up}

- before: {scene: lobby}
  say: I was playing bridge with the Bishop all evening. Ask him.
  reply: >-
    Brassac does, then and there, and the Bishop confirms it with some bitterness, recalling every
    trick. The Inspector's face sags. "Until two in the morning. Then it could not have been you."
    He crosses something out. "My apologies, monsieur. One has to ask."
  changes: {suspicion: down}

- before: {scene: ballroom}
  say: I tell Odile the second song was the best, the one she wrote herself.
  reply: >-
    She stops with one glove half off. "Nobody knows I wrote that." The professional smile goes, and
    a much smaller, more lopsided one takes its place. "They always ask for the one about the
    parrot." She moves her wrap from the chair beside her, and pats the seat.
  changes: {affection: up}

- before: {scene: ballroom}
  say: I say that singing isn't really work.
  reply: >-
    "No," Odile agrees. "Six nights a week since I was fourteen, it's hardly anything." Two spots of
    colour have appeared on her cheekbones. She removes her hand from your sleeve, as one might from
    a wet railing, and turns to talk to the trombonist. The band returns from its interval and
    launches into a foxtrot. All around you couples are rising, in a rustle of beads and shirt
    fronts, and you are left with two glasses, a dish of salted almonds and an excellent view of the
    back of her neck.
  changes: {affection: down}

- before: {scene: casino}
  say: I just watch the wheel.
  reply: >-
    A Belgian in a tight collar puts a thousand francs on red and loses it. He does this four more
    times. Beside him an old lady in mittens wins steadily, and drops the plaques into her knitting
    bag. Your own hands stay in your pockets.
  changes: {}

- before: {scene: kitchens}
  say: Is there a spare uniform anywhere?
  reply: >-
    There is one, hanging behind the pastry station: a waiter's jacket, just your size. It would
    make a perfect disguise. Unfortunately the pastry chef is standing directly in front of it, with
    a knife, and shows no sign of moving before dawn. You remain in your own dinner jacket.
  changes: {}

- before: {scene: terrace}
  say: Good morning, Odile. Is that chair free?
  reply: >-
    "It seems to be," says Odile, and goes on buttering her toast. She asks whether you know what
    time the post goes; you believe it is ten. A gull walks along the balustrade. It is, in every
    respect, a morning like the others.
  changes: {}

- before: {scene: ballroom}
  say: Ask the pianist when Odile sings.
  reply: >-
    "Mademoiselle Varenne? Not until eleven. She's in Nice for the afternoon." He plays a mournful
    chord. "She adores white camellias, if that's what you're getting at, and she can't forgive a
    man who talks during the slow numbers. I've seen her throw a shoe."
  changes: {}
