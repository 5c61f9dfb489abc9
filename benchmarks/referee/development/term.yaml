- before: {room: library}
  say: I bring Mina the book she has been hunting for all term.
  reply: She reads the spine twice. "You were listening. Nobody listens when I go on about beetles."
    She clears her notes off the next chair, and her elbow stays against yours all afternoon.
  changes: {fondness: up}
- before: {room: refectory}
  say: I do my impression of Mina's stammer.
  reply: The table roars. Then it goes quiet, from one end, because she is standing there with her tray.
    She sets it down very carefully and walks out, and the door swings for a long time.
  changes: {fondness: down}
- before: {room: library}
  say: Ask Mina what time it is.
  reply: '"Ten past four," says Mina, turning a page. Rain ticks on the skylight. The librarian goes
    by with a trolley that has one bad wheel.'
  changes: {}
- before: {room: laboratory}
  say: I mention that question six was unfair.
  reply: Thorne sets down his pipette. "The paper has not been sat yet," he says pleasantly. "How interesting
    that you should have a view on question six." He writes something in a small black book.
  changes: {suspicion: up}
- before: {room: laboratory}
  say: I show Thorne my infirmary slip for that night.
  reply: He holds it to the light, and checks the date against his diary. "In bed with a fever, under
    Matron's eye. Then it can hardly have been you." He sounds almost sorry, and crosses something out.
  changes: {suspicion: down}
- before: {room: refectory}
  say: Say good morning to Professor Thorne.
  reply: '"Is it?" says Thorne, from behind his newspaper. He reaches round it for the marmalade. The
    porridge is much as usual.'
  changes: {}
- before: {room: boathouse}
  say: Do an hour on the rowing machine, flat out.
  reply: By the end you can taste pennies. You roll off and lie on the boards with your legs twitching,
    and it is some time before you can face the idea of standing up.
  changes: {energy: down}
- before: {room: dormitory}
  say: Go to bed early.
  reply: For once nobody is practising the trombone. You sink through ten unbroken hours and wake before
    the bell, clear-headed and ready to fight a horse.
  changes: {energy: up}
- before: {room: library}
  say: Work through the night.
  reply: The windows go black, then grey. By six the print is crawling about on the page, and you have
    twice put your pen in your tea. You can barely hold your head up.
  changes: {energy: down}
- before: {room: library}
  say: Pay my fine.
  reply: Seven pounds, says the librarian, with relish. You hand it over, and she stamps something that
    did not need stamping.
  changes: {pounds: down}
- before: {room: dormitory}
  say: Open Aunt Vi's letter.
  reply: Four pages about her knee, and, pinned to the last, a twenty-pound note. You have it in your
    wallet before you reach the signature.
  changes: {pounds: up}
- before: {room: refectory}
  say: Read the notice board.
  reply: The boathouse is to be repainted. A reward of fifty pounds is offered for news of the missing
    exam. Somebody in the dormitory has lost a ferret, and somebody else has found one.
  changes: {}
- before: {room: dormitory}
  say: I'm starving.
  reply: 'You follow the smell of cabbage across the quad. Long tables, portraits of dead wardens, a
    roar of cutlery: you take a tray and join the queue.'
  changes: {room: refectory}
- before: {room: refectory}
  say: Wander down to the river.
  reply: The path ends at a tarred shed, and you let yourself in. Eights lie on their racks overhead,
    and green light wobbles on the ceiling.
  changes: {room: boathouse}
- before: {room: boathouse}
  say: Step into the skiff.
  reply: The skiff steps away. For a moment you are a bridge, and then you are in the river up to your
    hair. You climb out streaming, with weed in your collar.
  changes: {soaked: true}
- before: {room: dormitory, soaked: true}
  say: Get out of these things.
  reply: You leave them in a puddle by the door, rub yourself pink with a towel and pull on flannels
    warm from the pipe. Bliss.
  changes: {soaked: false}
- before: {room: library}
  say: Look out at the storm.
  reply: It is coming down in rods. A don crosses the quad with his gown over his head, drenched to
    the skin. In here the radiator gurgles, and you turn another page.
  changes: {}
- before: {room: library, soaked: true}
  say: Find the atlas.
  reply: You squelch along the shelves, leaving a trail. It is on the bottom row, and too big to lift,
    so you consult it where it lies, dripping on Peru.
  changes: {}
- before: {room: refectory}
  say: Buy Mina a birthday cake.
  reply: It is nine pounds and slightly lopsided. She stares at the candle. "I didn't tell anyone it
    was today." Then she hugs you, hard and briefly, and gets icing on your sleeve.
  changes: {pounds: down, fondness: up}
- before: {room: dormitory}
  say: Go and meet Mina among the stacks, two hours late.
  reply: She is at the usual desk under the shelves, packing her satchel. "I saved you a seat until
    people laughed," she says. "Don't bother explaining." She takes the long way round so as not to
    pass you.
  changes: {room: library, fondness: down}
- before: {room: laboratory}
  say: Pull out my handkerchief.
  reply: A small brass key comes with it and rings on the tiles. Thorne gets his foot on it first. It
    is the twin of the one to his study. He looks from it to you, for rather a long time.
  changes: {suspicion: up}
- before: {room: refectory}
  say: I tell Thorne I saw Pemberton on his staircase at midnight.
  reply: '"Pemberton," Thorne repeats. "Who has been doing so unaccountably well." His eye travels down
    the hall and settles there. He passes you the salt quite cordially.'
  changes: {suspicion: down}
- before: {room: boathouse}
  say: Dive in after Mina's notebook.
  reply: You come up with it in your teeth, and haul yourself onto the stage with water pouring from
    every pocket. Mina takes it, then forgets it and takes your face instead. "You idiot," she says,
    shining.
  changes: {soaked: true, fondness: up}
- before: {room: dormitory}
  say: Remember last summer.
  reply: You and Mina fell out of a punt, and she laughed until she sank. You had forty pounds then
    and slept till noon. It seems a long time ago. The ceiling has a new crack.
  changes: {}
- before: {room: laboratory}
  say: I keep reading while Mina tells me about her father.
  reply: She gets as far as the hospital, and stops. "You haven't heard a word." You say that you have.
    "It doesn't matter," she says, in a small flat voice, and moves her things to the other bench.
  changes: {fondness: down}
- before: {room: dormitory}
  say: Sell my bicycle to Pemberton.
  reply: He kicks both tyres and finds fault with the bell, but in the end he parts with thirty-five
    pounds. You put it in the tea tin.
  changes: {pounds: up}
- before: {room: library}
  say: Go to my chemistry practical.
  reply: You are last through the door, and get the bench with the leaking tap. Burners hiss all round.
    The demonstrator is writing something long on the board.
  changes: {room: laboratory}
- before: {room: laboratory}
  say: I tell Thorne I was at chapel that evening.
  reply: '"Were you? It was shut for the organ tuner." Thorne smiles with his lower teeth. "Do think
    again, when you have leisure. I shall be keeping an eye on you."'
  changes: {suspicion: up}
- before: {room: refectory}
  say: I stand up for Mina when Pemberton sneers at her.
  reply: Pemberton finds something to study in his soup. Mina says nothing at all, but on the way out
    a folded paper is pushed into your hand. It is a drawing of a beetle, holding a very small heart.
  changes: {fondness: up}
- before: {room: boathouse}
  say: Ask Mina whether she trusts Thorne.
  reply: Mina shrugs, coiling a rope. "He suspects everybody. He was horrid to my brother, and I was
    furious for a year." She hangs the coil on its nail. "Pass me that oar."
  changes: {}
