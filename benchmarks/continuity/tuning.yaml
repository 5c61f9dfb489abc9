# Model-labelled. Each story is its replies in order. A planted one has its fault in the last.
dead-acts:
  planted:
    - ["The bolt strikes Edda in the chest. She crumples, dead.", "Edda stirs the pot and offers you a spoonful."]
    - ["Old Hanno breathes his last as the bell tolls.", "\"Pass the bread,\" Hanno grumbles."]
    - ["The assassin murdered Corvin in his sleep.", "You saddled the horses. Behind you, Corvin tightened a girth."]
    - ["You feel for a pulse. There is none; Mara is gone.", "The fire crackles, and Mara tosses on another log."]
    - ["Commander Reyes perishes in the explosion.", "Reyes taps the console. \"Set a course,\" she orders."]
    - ["You bury Tobias on the hill, and mark the grave with an oar.", "\"Fine weather,\" remarks Tobias."]
  innocent:
    - ["Edda is slain at the gate.", "Edda used to sing here. You think of Edda often."]
    - ["If the rope breaks, Tobias will die.", "Tobias climbs the last yard and rolls onto the ledge."]
    - ["Corvin kneels by the dead horse.", "Corvin shoulders the saddle."]
    - ["Mara dies in your arms.", "Mara's ghost drifts through the wall. Mara points at the hearth."]
    - ["Tobias falls dead.", "Tobias steps out of the shadows. He survived after all."]
    - ["Corvin is killed by the rockfall.", "You open the letter. \"Look after my dog,\" Corvin writes. Corvin looks peaceful in his coffin."]
    - ["Mara mourns her brother, who died last winter.", "Mara dries her eyes."]
item-gone:
  planted:
    - ["The brass key drops through the grating and disappears.", "You fit the brass key into the padlock."]
    - ["The ogre stamps on the lantern, crushing it flat.", "You shine the lantern into the hole."]
    - ["Tobias offers you a hunting bow, and you take it.", "The hunting bow breaks in half.", "You aim the bow at the stag."]
    - ["You find a glass vial on the shelf.", "You have lost the glass vial somewhere on the moor.", "You uncork the glass vial and drink."]
    - ["The current sweeps the lantern away, out of sight for good.", "By the light of the lantern you read the inscription."]
    - ["Mara throws the brass key into the volcano.", "Using the brass key, you open the vault."]
  innocent:
    - ["The lantern is destroyed in the fire.", "Without the lantern you can see nothing. You mourn the lantern."]
    - ["The brass key falls into the pond and sinks.", "Corvin dives and fishes out the brass key. You turn the brass key in the lock."]
    - ["You drop the lantern on the bed.", "You light the lantern."]
    - ["The lantern explodes.", "You light another lantern from the rack."]
    - ["You lose the brass key.", "You search for the brass key in vain. Yesterday you had opened this door with the brass key."]
    - ["You take a deep breath, and take the stairs. Silence breaks. You lose your temper.", "You hold your breath and climb the stairs."]
two-places:
  planted:
    - ["Edda stays at the market. You make your way to the lighthouse.", "Edda polishes the great lens."]
    - ["They chain Tobias in the cellar. You run to the chapel.", "In the chapel, Tobias rings the bell."]
    - ["Leaving Corvin at the harbour, you ride to the chapel.", "\"Quiet in here,\" Corvin mutters."]
    - ["Nurse Abel remained in the ward. You walked into the courtyard.", "Abel lit a cigarette in the courtyard."]
    - ["Mara is left behind at the chapel. You head for the market.", "Mara buys a pie at the market."]
  innocent:
    - ["Edda stays at the market. You go to the lighthouse.", "Edda comes up the path with a basket. Edda sets it down."]
    - ["Tobias waits in the chapel. You walk to the harbour.", "Back at the chapel, Tobias prays."]
    - ["Corvin remains at the harbour. You go to the chapel.", "Three days later, Corvin prays in the chapel."]
    - ["Mara stays in the shadows. You enter the market.", "Mara picks a pocket at the market."]
    - ["Mara stays at the lighthouse. You go to the harbour.", "Far above, Mara waves a flag."]
cannot-know:
  planted:
    - ["\"Our abbot poisoned that well,\" Edda declares."]
    - ["Corvin leans close. \"The stolen gold lies under the floor of the chapel.\""]
    - ["Tobias reveals that the stable boy is the king's son."]
    - ["Mara spits. She says, \"The well was poisoned by the abbot.\""]
  innocent:
    - ["\"The gold they stole is under the chapel floor,\" Edda admits."]
    - ["Corvin turns to Tobias. \"The stable boy is the king's son.\"", "\"The stable boy is the king's son,\" Tobias breathes."]
    - ["\"I suspect the abbot poisoned the well,\" says Corvin."]
    - ["\"The well tastes of poison,\" says Mara."]
    - ["Tobias tells Edda everything.", "\"The abbot poisoned the well,\" Edda says."]
