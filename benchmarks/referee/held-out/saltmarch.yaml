# Model-labelled: a language model wrote these turns and their labels.
# Kept for scoring. Do not read them while tuning the referee.

- before: {location: shrine}
  say: I leave something for the dead miners.
  reply: >-
    Five coins, one after another, clink down into the box. The novice chalks seven names on the
    slate and promises they will be sung at dusk. It isn't much, but the widow kneeling at the back
    lifts her head and gives you a nod.
  changes: {silver: down}

- before: {location: market}
  say: Parry and step back.
  reply: >-
    Steel rings on steel. The young nobleman's thrust skids off your guard and skewers a cabbage, to
    warm applause from the stallholders. He shakes it loose, flushing. Neither of you has drawn
    blood yet, and he is circling to get the sun behind him.
  changes: {}

- before: {location: market}
  say: Does the apothecary sell antidotes?
  reply: >-
    "For snake, spider, toadstool and mother-in-law," she says, tapping four little bottles in turn.
    "Six silver each. But you're pink as a piglet, dear, there's nothing the matter with you. Come
    back when you've been bitten by something." She turns to the next customer.
  changes: {}

- before: {location: inn}
  say: Toast the stranger's health.
  reply: >-
    You drain the cup. He, you notice, has only wetted his lips. "Nightbell," he says pleasantly,
    pulling on his gloves. "You won't feel a thing until tomorrow evening, and then you'll feel a
    great deal. I have the remedy. Shall we talk about what you can do for me?"
  changes: {poisoned: true}

- before: {location: mine, poisoned: true}
  say: Check on the wounded miner.
  reply: >-
    He's in a worse way than you. A beam has crushed his foot, and he has lost a good deal of blood.
    "Got a pick here, and half a loaf," he whispers, hugging both to his chest. "They're mine. You
    keep off." You hold up your empty hands and stay where you are.
  changes: {}

- before: {location: forest}
  say: Try to snare a rabbit.
  reply: >-
    You bend a sapling, knot a loop of grass and lie in the bracken for a good half hour. A rabbit
    does come. It inspects your work, eats part of it, and departs. You get up with nothing to show
    but a new respect for poachers.
  changes: {}

- before: {location: shrine}
  say: Back down to town. I want to see who's selling.
  reply: >-
    The noise reaches you before the smell, and the smell before the sight. Then you're in the thick
    of it, with eel-wives bawling on one side and a man selling buckets on the other. Every stall in
    the square is open today. The quiet of the shrine seems a week ago.
  changes: {location: market}

- before: {location: shrine, poisoned: true, pack: [sword, rope, antidote]}
  say: Take the antidote now.
  reply: >-
    Your fingers shake so much that you have to draw the stopper with your teeth. Three bitter
    swallows, and it's all gone; you leave the bottle on the step. Slowly the sweating stops and the
    double candles slide back into single ones. The venom has let go of you.
  changes: {poisoned: false, pack: lost}

- before: {location: mine}
  say: Swim for the far side of the flooded gallery.
  reply: >-
    The current has other ideas. It rolls you under and slams you against a prop, hard enough to
    split your scalp, and tears the lantern out of your grip. You crawl onto the far ledge bleeding
    and coughing. The lantern is gone for good.
  changes: {health: down, pack: lost}

- before: {location: inn}
  say: I step between them.
  reply: >-
    Noble of you. The stool was meant for the carter, but it is your eyebrow that it meets, and the
    common room goes white and then red. When you can see again you're on one knee, with blood
    pattering on the boards and a tooth that moves when your tongue touches it.
  changes: {health: down}

- before: {location: inn, pack: [sword, lantern, sealed letter]}
  say: Deliver the letter to the reeve at his table.
  reply: >-
    He checks the seal against the light, finds it unbroken, and makes the letter vanish into his
    sleeve. "Prompt and incurious. I like that." A stack of fifteen coins is slid across the table,
    and you waste no time in pocketing it.
  changes: {pack: lost, silver: up}

- before: {location: shrine}
  say: Grab the burning curtain and drag it down.
  reply: >-
    It comes away from the rings in one roaring sheet, and you stamp on it until it's only a black
    stink on the flagstones. The altar is saved. It is only afterward, when the novice stares and
    covers his mouth, that you look at your palms. The skin has come up in great white blisters, and
    as you look, the pain arrives, all at once, like a cart through a wall.
  changes: {health: down}

- before: {location: market}
  say: Go get some supper.
  reply: >-
    The Three Herons is half empty at this hour, so you get the table by the hearth. Hedda brings
    mutton, turnips and a heel of black bread, and takes three coins for it. The turnips are much as
    they were yesterday. They may be the same ones.
  changes: {location: inn, silver: down}

- before: {location: market}
  say: Argue with the watchman.
  reply: >-
    He hears you out with every sign of enjoyment. "That's three for wearing a blade on market day,"
    he says, "and two more for the speech." His colleagues have drifted closer. You hand over all
    five, and he strolls off, jingling.
  changes: {silver: down}

- before: {location: mine}
  say: Lower myself into the glowing pool.
  reply: >-
    The water is blood-warm and so salt that you float like a cork. It stings, and then it tingles,
    and then you watch in the blue light as every scrape and gash on your body quietly knits itself
    shut. You climb out feeling ten years younger, and dress on the cavern floor.
  changes: {health: up}

- before: {location: shrine}
  say: Consider taking some coins from the offering bowl.
  reply: >-
    There must be thirty silver in there, and nobody watching but the god. Your hand gets as far as
    the rim. But he has such a mild, chipped, trusting sort of face that you find you are only
    straightening the cloth, and the coins lie where the faithful left them.
  changes: {}

- before: {location: inn}
  say: I tell the drunk to sit down.
  reply: >-
    "I'll break your jaw," he informs you, swaying. "I'll break both your jaws." He draws back a
    fist like a ham, studies it, and appears to forget what it was for. His friends steer him gently
    back to the bench, where he begins to cry about a woman named Berrit.
  changes: {}

- before: {location: market}
  say: I help the carter unload.
  reply: >-
    Forty sacks of barley, and every one of them damp. It takes until the noon bell, but it's easy,
    steady work. The carter looks over the stack, grunts, and drops six coins into your palm, which
    is one more than he promised.
  changes: {silver: up}

- before: {location: inn}
  say: Go look for the missing girl's trail.
  reply: >-
    You are out of town by sunrise and under the beeches an hour later. For a long time there's
    nothing but leaf mould and midges. Then you see it, snagged on a bramble at the height of a
    child's shoulder: a red hair ribbon. You work it free and put it in your pocket. Beyond the
    bramble, the ferns have been pressed flat by something wide.
  changes: {location: forest, pack: gained}

- before: {location: forest}
  say: Return to town and buy a helmet.
  reply: >-
    You reach the square just as the armourer is taking down his awning. He has one left, a dented
    kettle hat that fits if you don't nod. Eighteen silver poorer, you stand among the emptying
    stalls with it tucked under your arm.
  changes: {location: market, silver: down, pack: gained}

- before: {location: inn}
  say: How did you get that scar, Hedda?
  reply: >-
    "Same way I got the inn." She pulls up a stool. It was twenty years ago, in the forest: three
    robbers, a bad knife and a merchant who turned out to be grateful. She took a cut to the bone
    and lay a week in fever, and he gave her two hundred silver and a ring. "Lost the ring down a
    well," she says. "Kept the scar." She tells it flatly, like someone giving directions, and then
    goes to see about the stew.
  changes: {}

- before: {location: inn}
  say: Follow the hooded man.
  reply: >-
    He leaves by the stable yard, and you give him fifty paces. Past the last cottage, past the
    gibbet, over the stile; he never looks back. Soon the branches close overhead and the path turns
    soft with needles. You are deep among the pines, with the inn's lights long lost behind you,
    when he stops in a clearing and whistles twice. You crouch behind a trunk. Something whistles
    back.
  changes: {location: forest}

- before: {location: shrine}
  say: Give my lantern to the boy so he can get home.
  reply: >-
    He holds it in both hands, as if it might spill. "To keep?" To keep, you tell him. From the
    shrine door you watch the little light go bobbing away down the hill until the cypresses hide
    it. The night seems a good deal darker.
  changes: {pack: lost}

- before: {location: forest}
  say: Fine. I pay the toll.
  reply: >-
    "Sensible," says the woman on the fallen tree, and her friends lower their bows. She bites each
    of the ten coins before dropping it into her boot. "That buys you the path until sundown. Tell
    people we were courteous; we're trying to build a name." They are gone into the undergrowth with
    hardly a rustle, leaving you alone among the oaks with a lighter purse and a number of remarks
    that you have only now thought of.
  changes: {silver: down}

- before: {location: market}
  say: Haggle for the shovel.
  reply: >-
    He says seven, you say three, he invokes his children, you walk away, he calls you back. Five.
    You both spit and shake, the money changes hands, and you shoulder a stout ash-handled shovel
    with hardly any rust on it.
  changes: {silver: down, pack: gained}

- before: {location: inn}
  say: Accept the old soldier's gift.
  reply: >-
    He unbuckles it slowly: a plain dagger, the grip worn to the shape of another hand. "She never
    let me down, and I've nobody to leave her to." You thank him and thread the sheath onto your
    belt. He nods, and looks into the fire.
  changes: {pack: gained}

- before: {location: inn}
  say: I spread out my things and plan tomorrow.
  reply: >-
    Sword, rope, lantern: it doesn't take long. If you leave at first light you could be through the
    forest by nine and at the mine before noon, with time to stop at the shrine on the way home. You
    pack everything away again. Outside the inn, it has started to sleet.
  changes: {}

- before: {location: shrine}
  say: What are these carvings?
  reply: >-
    "The Drowning of the Kings," says the novice, delighted to be asked. He walks you along the
    frieze with a taper. Here is the first king, stabbed at his own table; here the second, bitten
    by an asp; here the third, who paid a thousand silver for a boat and forgot the oars. "It's
    meant to teach humility," he says. "Mostly the children like the asp."
  changes: {}

- before: {location: inn}
  say: Send for the surgeon.
  reply: >-
    He arrives smelling of gin, but his hands are steady. Out comes the splinter of arrowhead that
    has been grinding in your hip; in go eleven neat stitches. The relief is immediate. By evening
    you are walking the length of the common room without a limp, and the wound is cool and clean.
    His fee is twelve silver, which he counts twice before putting on his hat and wishing you,
    professionally speaking, a dangerous week.
  changes: {silver: down, health: up}

- before: {location: mine}
  say: Step through the ring of white stones.
  reply: >-
    The floor drops away, your ears pop, and you are sitting on a cold tiled floor with incense in
    your nose. Sister Aude peers at you over an armful of candles. "We don't usually get people
    coming out from behind the altar," she says.
  changes: {location: shrine}

- before: {location: market}
  say: Try on the pedlar's ring, then hand it back.
  reply: >-
    It is a little tight, and something on the inside of the band grazes you so lightly that it
    doesn't leave a mark. The pedlar takes it back with a pair of tongs, which strikes you as odd.
    "Compliments of the foreman," he says. "That was marsh-viper gall, and it goes in through the
    skin. You'll have noticed the taste of almonds by now." You have. By the time you think of
    grabbing him, there is only a tray of trinkets on a trestle, and the crowd going by on either
    side as if nothing had happened.
  changes: {poisoned: true}

- before: {location: market}
  say: Offer the smith my sword for twenty.
  reply: >-
    He doesn't even take it from you. "Twenty! I've a barrel of those out the back, and I use them
    to stake beans." He returns to his horseshoe. You slide the blade home again with what dignity
    you can manage.
  changes: {}

- before: {location: forest}
  say: Let the hedge-witch look at my arm.
  reply: >-
    She sets the bone with one brisk wrench, packs it in moss, and says a word that makes the birds
    go quiet. The ache you have carried since Tuesday drains out through your fingertips. You make a
    fist, and it works. She waves off your thanks and goes back to her mushrooms.
  changes: {health: up}

- before: {location: inn, pack: [sword, rope, lantern, smoked ham]}
  say: Look under the table for my bag.
  reply: >-
    The bag is there. So is the innkeeper's dog, lying on its side with the glazed look of a
    creature that has achieved its life's ambition. Of your smoked ham there remains the string.
    "He's never done that before," calls Hedda, not turning round.
  changes: {pack: lost}

- before: {location: forest}
  say: Push on through the thicket.
  reply: >-
    You feel the tripwire a moment too late. The dart goes deep into the side of your neck, and
    blood runs under your collar as you wrench it out. Its barbs are smeared with yellow paste. Your
    heart begins to stumble, and a sour, spreading chill tells you what the paste was for.
  changes: {health: down, poisoned: true}

- before: {location: market}
  say: Hitch a ride on the salt wagon.
  reply: >-
    The driver is glad of the company and asks nothing for it. He sets you down at the pithead,
    turns his mules and leaves rather quickly. You walk in under the props until daylight is a
    coin-sized spot behind you, and the walls begin to glitter.
  changes: {location: mine}

- before: {location: forest}
  say: Hold my ground against the wolves.
  reply: >-
    The first one you beat back. The second comes in low from behind and gets its jaws round your
    calf, and you feel the teeth meet. You hammer at its skull with the pommel until it lets go. The
    pack withdraws to the treeline; you can barely stand on that leg.
  changes: {health: down}

- before: {location: forest}
  say: See what's glinting in the stream.
  reply: >-
    You roll up a sleeve and feel about among the pebbles. It's a hunting horn, banded with brass,
    and once you have shaken a small crayfish out of it there seems to be nothing wrong with it at
    all. You hang it over your shoulder by its cord. Upstream a heron watches with the air of one
    who saw it first.
  changes: {pack: gained}

- before: {location: mine}
  say: Call out. Is anyone there?
  reply: >-
    *There... there... there,* says the mine. You wait. A bead of brine gathers on the roof, fattens
    and falls. Then, from a long way below, come three slow knocks, evenly spaced, like someone who
    has been taught about doors but never seen one. The flame in your lantern leans toward the sound
    and straightens again. Ahead of you the rails divide, the left pair rusted and the right pair
    polished bright by recent use. Which way will you go?
  changes: {}

- before: {location: mine}
  say: Pry up the loose board in the foreman's nook.
  reply: >-
    So that's where the wages went. Underneath, loose in the dirt, lie twenty-two silver pieces with
    the old queen's nose on them. You pick out every one and feed them into your purse, which hangs
    afterward with a very comforting weight.
  changes: {silver: up}

- before: {location: forest, poisoned: true}
  say: Chew the feverroot growing by the path.
  reply: >-
    You dig it up with your nails and eat it on the spot, dirt and all. Shortly afterward you are
    spectacularly sick into a bush. But when it's over, the trees have stopped swimming and your
    tongue is its proper size. Whatever was in those toadstools is out of you.
  changes: {poisoned: false}

- before: {location: mine}
  say: Strike the salt golem with everything I've got.
  reply: >-
    It's a beautiful stroke, and it ends with a sound like a dropped plate. Your sword flies into a
    dozen pieces. You toss the useless hilt aside as the golem, not even chipped, slowly turns its
    head to find out what the noise was.
  changes: {pack: lost}

- before: {location: forest}
  say: I stand perfectly still.
  reply: >-
    The adder pours itself over your left boot, pauses, and tastes the air beside your ankle. You
    count your heartbeats. At nineteen it loses interest and slides off under a log, and the wood
    pigeons take up where they left off.
  changes: {}

- before: {location: shrine}
  say: Go to the mine and get the crystal, whatever it takes.
  reply: >-
    Three hours later you are on your belly in the deepest gallery, with your arm in a crack up to
    the shoulder. The crystal comes loose, and so does the ceiling. A slab smashes down across your
    back, and you feel ribs go. You drag yourself clear, an inch at a time, and lie gasping on the
    rails. But it's in your fist, big as a goose egg and faintly warm, and you push it to the bottom
    of your bag.
  changes: {location: mine, health: down, pack: gained}
