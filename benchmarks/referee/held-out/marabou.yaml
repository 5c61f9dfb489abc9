# Model-labelled: a language model wrote these turns and their labels.
# Kept for scoring. Do not read them while tuning the referee.

- before: {scene: casino}
  say: Ask the Belgian to pay what he owes me.
  reply: >-
    "But of course! Four hundred, was it not? Tomorrow, my dear fellow, without fail, the moment the
    banks open." He presses your hand warmly in both of his. When he has gone you look in it, just
    in case, but there's nothing there.
  changes: {}

- before: {scene: casino}
  say: Quietly pay off Odile's gambling debt.
  reply: >-
    Six hundred francs; the cashier tears the note of hand in two. You had meant her never to know,
    but she is standing just behind you. "Nobody has ever done a thing for me without making a
    speech," she says unsteadily, and slips her arm through yours and keeps it there.
  changes: {francs: down, affection: up}

- before: {scene: lobby}
  say: Look in the jeweller's showcase.
  reply: >-
    There is a diamond clip at twelve thousand francs, a cigarette holder at eight hundred, and a
    small enamel swallow, at three hundred and fifty, that Odile would certainly adore. The
    assistant begins to glide toward you. You give him the smile of a man who is only looking, and
    he glides back.
  changes: {}

- before: {scene: lobby}
  say: Try the lift to the Countess's floor.
  reply: >-
    "Third floor is by key only, monsieur," says the lift boy, without unkindness. "The Countess has
    taken the whole suite and doesn't care to be arrived at." The gate rattles shut, and he ascends
    alone, leaving you among the lobby's ferns.
  changes: {}

- before: {scene: suite}
  say: Go through the dressing table.
  reply: >-
    Powder, hairpins, a bill from a clairvoyant, and eleven left-hand gloves. There is a purse,
    which raises your hopes, but it contains only a tram ticket and a tooth. You put everything back
    exactly as it was, down to the angle of the hairbrush. On the bed the Countess's Pekinese opens
    one eye, considers whether you are worth the trouble of a bark, and closes it again. Downstairs,
    faintly, the ballroom band has begun a tango.
  changes: {}

- before: {scene: terrace}
  say: '"Of course I remember, Odette."'
  reply: >-
    There is a silence in which one could park a motor car. "Odile," she says. She gathers up her
    gloves, her book and her sunshade. "It's on the posters, if you should need it again." Her heels
    can be heard for quite a long way.
  changes: {affection: down}

- before: {scene: kitchens}
  say: Ride up in the dumbwaiter.
  reply: >-
    It's a slow journey, with your knees in your ears and a strong smell of haddock. You count the
    floors by the cracks of light. At the third you ease up the hatch and unfold yourself onto an
    Aubusson carpet. Monogrammed trunks, a four-poster, a portrait of the late Count looking as if
    he had been warned: there's no doubt whose rooms these are. Nobody is at home, and nobody saw
    you go.
  changes: {scene: suite}

- before: {scene: suite, disguised: true}
  say: Run for it, and lose the maid's outfit on the way.
  reply: >-
    The cap goes on the third landing, the wig on the second, and the dress down a laundry chute.
    You stroll out into the lobby in your own clothes, breathing through your nose. Brassac is at
    the foot of the stairs. He reaches out, and from your shoulder he lifts a single long, blonde,
    artificial hair. "A blonde maid has just been seen leaving the Countess's rooms," he remarks. He
    folds it into an envelope, and writes your name on the front.
  changes: {scene: lobby, disguised: false, suspicion: up}

- before: {scene: suite}
  say: Hide behind the curtains!
  reply: >-
    The door opens. It is only the chambermaid, who turns down the bed, tries on one of the
    Countess's hats, and makes a face at herself in the glass. Had it been Brassac, he would have
    seen your shoes at once. She goes out humming, and you are alone again.
  changes: {}

- before: {scene: terrace}
  say: Sell the Major my cufflinks.
  reply: >-
    He breathes on them, rubs them on his sleeve, and asks if they really belonged to the Tsar. You
    say that you have never liked to boast of it. He pays two hundred on the spot, in warm, folded
    notes, and goes off to show his wife.
  changes: {francs: up}

- before: {scene: lobby}
  say: Bring Odile's lost kitten back to her.
  reply: >-
    "Biscuit!" She comes across the marble in her stockinged feet and gathers him out of your arms,
    scolding and weeping. Then she takes in the cobwebs in your hair. "You went behind the boiler.
    In that suit. For my horrid little cat." She has looked at you in various ways this week, mostly
    as one looks at a menu, but never until now like this. "You may call me Odile," she says.
  changes: {affection: up}

- before: {scene: terrace}
  say: Do my impression of the Countess ordering an egg.
  reply: >-
    Odile shrieks, claps a hand over her mouth, and slides halfway under the table. "Stop, stop, I
    have to sing tonight!" She surfaces with her mascara ruined. "Nobody has made me laugh like that
    since Paris. I believe I'm beginning to like you dreadfully."
  changes: {affection: up}

- before: {scene: ballroom}
  say: Dance with the heiress, though I'd promised this one to Odile.
  reply: >-
    The heiress dances like a pleasant wardrobe. Over her shoulder, at each turn, you see Odile
    standing at the edge of the floor where you asked her to wait. On the third turn she has stopped
    smiling. On the fourth she is dropping your carnation into an ice bucket.
  changes: {affection: down}

- before: {scene: lobby}
  say: Ask the Inspector if he has the time.
  reply: >-
    "Ten past four," says Brassac, and returns to his crossword. You thank him. He asks whether you
    know a river in Portugal, five letters; you don't, and no more does he. The revolving door goes
    round, admitting a woman with a parrot.
  changes: {}

- before: {scene: terrace}
  say: Write Odile a note.
  reply: >-
    You get as far as *My dear Odile* and a really good comma. The second draft would melt a stone;
    the third would get your face slapped. In the end you tear up all three and let the breeze have
    them. She is at her dressmaker's, and will never know what she missed.
  changes: {}

- before: {scene: lobby}
  say: Tell Brassac that it was Odile I saw on the third floor.
  reply: >-
    The Inspector's eyebrows go up. "The singer! Yes, that would explain much. It appears I have
    been watching the wrong person, monsieur." Then you see her, by the newspaper stand, near enough
    to have heard every word. She has gone quite white. "You coward," she says.
  changes: {affection: down, suspicion: down}

- before: {scene: lobby}
  say: Hire a costume and go in to the masked ball.
  reply: >-
    The cloakroom woman takes seventy-five francs and turns you into Harlequin, from the black mask
    down to the slippers. Thus extinguished, you pass through the great doors and into the thick of
    the dance. Shepherdesses and Napoleons whirl by on every side, and not one of them has the least
    idea who you are.
  changes: {scene: ballroom, disguised: true, francs: down}

- before: {scene: casino}
  say: Relieve the loud American of his bankroll.
  reply: >-
    He is explaining the French to a Frenchman, and needs both hands for it. You brush past with a
    murmured apology. Not a soul sees a thing, and behind a pillar you find that you are the better
    by seven hundred francs.
  changes: {francs: up}

- before: {scene: kitchens}
  say: See where the passage behind the wine racks leads.
  reply: >-
    Up eleven steps, it turns out, to a door covered in green baize. You open it a crack, then all
    the way, and stroll through. Roulette wheels are ticking on either hand, and someone is calling
    for bets. So that is how the sandwiches get to the gamblers so fast.
  changes: {scene: casino}

- before: {scene: kitchens}
  say: Back away from the chef.
  reply: >-
    You back into a trolley, and the trolley into a tower of Limoges. It takes a surprisingly long
    time to finish falling. In the hush that follows, the chef names a figure, and stands over you
    with folded arms while you empty three hundred francs out of your wallet onto the chopping
    block. A scullion is already sweeping up. "And now," says the chef, "monsieur will stand very
    still."
  changes: {francs: down}

- before: {scene: ballroom}
  say: Ask the Major what tonight's fancy dress theme is.
  reply: >-
    "Versailles, God help us," says the Major. "Wigs and masks. They've a trunkful in the lobby for
    anyone who hasn't brought his own. You could go as a cardinal, and your own mother wouldn't know
    you." He looks over your ordinary grey flannels with envy.
  changes: {}

- before: {scene: casino}
  say: I've seen enough. Leave.
  reply: >-
    You go out with your money still in your pocket, which makes the doorman look at you twice. A
    corridor of mirrors delivers you to the front hall, where the night clerk is dozing under the
    room keys and the revolving door stands still. You sink into an armchair facing the reception
    desk.
  changes: {scene: lobby}

- before: {scene: terrace}
  say: Ask the Inspector what he's doing in the flower bed.
  reply: >-
    He is pouring plaster into a footprint beneath the Countess's balcony. "A size forty-three," he
    says, "with a nick in the left heel." He straightens up, and his gaze travels along the damp
    flagstones, over the trail that you have just left in coming to speak to him, each print with
    its neat little nick, and so by degrees up to your face. It stays there. "Do not leave the
    hotel, monsieur," he says.
  changes: {suspicion: up}

- before: {scene: lobby}
  say: Become Father Anselme in the telephone booth.
  reply: >-
    It is cramped, but you have changed in worse. The cassock goes on over everything; then the
    steel spectacles, the grey eyebrows, the stoop. An elderly priest emerges into the lobby,
    blinking benevolently, and a passing child is made to curtsey to him.
  changes: {disguised: true}

- before: {scene: lobby}
  say: Go out to meet Odile. I'm only an hour late.
  reply: >-
    She's at the far table by the balustrade, with the sun going down behind her and two melted ices
    in front. "It was my birthday," she says as you sit. "The waiters have been so kind." She moves
    her chair a little away from yours and looks at the sea.
  changes: {scene: terrace, affection: down}

- before: {scene: terrace}
  say: Bet the Major that the blue yacht wins.
  reply: >-
    The blue yacht leads handsomely round the first buoy, and then, for reasons of its own, sets off
    for Corsica. The Major lowers his field glasses and holds out a hand without a word. You put a
    hundred and fifty into it.
  changes: {francs: down}

- before: {scene: kitchens, disguised: true}
  say: Wash off the make-up and change back.
  reply: >-
    The scullery tap takes off the plumber's grime, and his nose with it. You roll up the overalls,
    push them behind the potatoes, and put on your own coat. The face in the side of the fish kettle
    is once more the one in your passport.
  changes: {disguised: false}

- before: {scene: kitchens, disguised: true}
  say: Keep my head down and polish the spoons.
  reply: >-
    There are four hundred of them. In your apron and false moustache you attract no more notice
    than the sink. Two waiters go by, discussing a scene on the terrace and a tip of fifty francs
    that one of them nearly got. You start on the forks.
  changes: {}

- before: {scene: lobby}
  say: Any post for me?
  reply: >-
    One envelope, postmarked Marseille, addressed in your old partner's dreadful hand. There's no
    letter inside, only five hundred-franc notes and a pressed flower: your share of the Lyon
    business, at last. You transfer the notes to your breast pocket.
  changes: {francs: up}

- before: {scene: ballroom}
  say: Go below and buy the pastry cook's silence.
  reply: >-
    You find him down among the ovens, piping cream into swans. He doesn't stop while you explain,
    but he does hold open the pocket of his apron, and you put a hundred and twenty francs in it. "I
    saw nobody," he says. "I am an artist."
  changes: {scene: kitchens, francs: down}

- before: {scene: terrace}
  say: Go in and put ten on my birthday.
  reply: >-
    You walk straight through to the roulette table and drop the coin on seventeen without even
    sitting down. Seventeen it is. The croupier pushes three hundred and fifty francs across the
    cloth, and several people near you ask, in low voices, when you were born.
  changes: {scene: casino, francs: up}

- before: {scene: suite}
  say: Someone's coming. Raid the wardrobe.
  reply: >-
    There is no time to be particular. You dive among the Countess's things and come up in a
    floor-length sable, a turban and a mourning veil as thick as a meat safe. A lorgnette, snatched
    from the night table, completes the picture. The cheval glass shows you a tall, bereaved
    noblewoman whom nobody would dare to question. You arrange yourself on the chaise longue with
    your shoes tucked well under, and wait. The footsteps come along the corridor, pause outside the
    door for the length of a held breath, and go on toward the linen room.
  changes: {disguised: true}

- before: {scene: terrace, disguised: true}
  say: Take off the disguise and tell Odile who I really am.
  reply: >-
    Wig, spectacles and whiskers go onto the table, one after another, and you tell her the lot. She
    is quiet for a moment. "You've put your neck in my hands," she says wonderingly. "No one ever
    trusted me with anything." She touches your bare face. "I like this one much better."
  changes: {disguised: false, affection: up}

- before: {scene: terrace}
  say: Read the newspaper.
  reply: >-
    The franc is steady and the government is not. On page three, a man in Deauville has been
    arrested while disguised as a nun, having aroused the suspicions of the police by his pipe. On
    page five, an actress has broken with her fiancé, who forgot her birthday and then lost her
    dowry at the casino. You fold the paper, reflecting that there is a great deal of amateurism
    about, and tilt your face to the sun.
  changes: {}

- before: {scene: ballroom}
  say: Eavesdrop on the two dowagers.
  reply: >-
    "They say that Inspector never forgets a face," says the one in mauve. "They say he followed a
    man for eleven years." "They say the singer threw over a duke," says the one in grey, who is
    deaf. Neither has noticed you, and presently they move on to the subject of their livers.
  changes: {}

- before: {scene: casino}
  say: Point out to Brassac what's sticking out of the Baron's pocket.
  reply: >-
    It is the corner of a jeweller's case. Brassac stiffens like a setter. "The Baron! Who has
    debts, and the room next door!" He wrings your hand. "And to think I have wasted three days on
    you, monsieur. I am ashamed." He sets off between the tables.
  changes: {suspicion: down}

- before: {scene: lobby}
  say: Pay the porter to lend me his uniform.
  reply: >-
    Sixty francs, and he wants it back by six. The exchange is made behind a wall of trunks. The
    trousers are short, but with the cap pulled down and the brass buttons done up you're simply
    part of the furniture, and a guest at once asks you about trains.
  changes: {francs: down, disguised: true}

- before: {scene: ballroom}
  say: Start clapping loudly to drown out the heckler.
  reply: >-
    You are on your feet alone for three awful seconds, and then the room joins in and the heckler
    is swamped. Odile finishes the song. Afterward she finds you by the pillar, still trembling a
    little. "I saw who stood up first," she says, and holds your hand against her cheek.
  changes: {affection: up}

- before: {scene: terrace}
  say: Follow the music.
  reply: >-
    It leads you in through two sets of doors and out onto half an acre of parquet. Three
    chandeliers are blazing, sixty couples are going round beneath them, and the band is attacking a
    charleston. You find a gilt chair by the wall and sit down on it.
  changes: {scene: ballroom}

- before: {scene: ballroom}
  say: Stay right beside the Inspector when the lights go out.
  reply: >-
    There is a scream, and when the lights return a tiara is missing on the far side of the room.
    Brassac looks down. He has been gripping your arm the entire time. "So it is somebody else," he
    says slowly, and lets go, and even smooths your sleeve.
  changes: {suspicion: down}

- before: {scene: lobby}
  say: Tell the Inspector I've never been to Vienna.
  reply: >-
    "No?" says Brassac. With the tip of his umbrella he turns your valise a little toward the light,
    so that you can both admire the label of the Hotel Imperial, Vienna, where the Archduchess lost
    her pearls. "How these things get stuck on," he says, and does not smile.
  changes: {suspicion: up}

- before: {scene: lobby}
  say: Settle my account for the week.
  reply: >-
    The bill is presented on a salver, folded, like something that has died. Room, baths,
    "sundries", and an item for the use of the view. You count out four hundred and ten francs, and
    the clerk stamps it PAID with what you feel to be surprise.
  changes: {francs: down}

- before: {scene: casino}
  say: Try to get a seat at the high table.
  reply: >-
    A velvet rope is lowered an inch, politely, in front of your waistcoat. The table is full,
    monsieur, and the least stake is two thousand. Perhaps later in the evening. You remain on the
    carpet with the other spectators, your money unrisked and your pride only lightly creased.
  changes: {}

- before: {scene: suite}
  say: Out the window and down the drainpipe.
  reply: >-
    Three floors go by rather quickly, and you land on the terrace between two tables, on your feet,
    like a gentleman. One of the tables is occupied. Inspector Brassac looks at you, then up at the
    Countess's open window, where the curtain is still moving, and then at you again. "The stairs
    were crowded?" he asks. He has put down his spoon, and his ice is melting unregarded.
  changes: {scene: terrace, suspicion: up}
