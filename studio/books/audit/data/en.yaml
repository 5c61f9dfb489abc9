# Whole words in any case. `*` stands for any ending. Keys that end in `_patterns` hold patterns.
hedges: [seemed, seemingly, perhaps, maybe, somehow, somewhat, apparently, presumably, possibly, sort of, kind of, appeared to, almost as if, in a way, more or less, vaguely]
transitions: [however, meanwhile, suddenly, moreover, furthermore, nevertheless, nonetheless, all of a sudden, just then, at that moment, in that moment, and with that, without warning, before long]
tired: [took a deep breath, let out a breath, eyes widened, raised an eyebrow, jaw tightened, clenched his jaw, clenched her jaw, swallowed hard, heart raced, furrowed, chuckled, couldn't help but, could not help but, for a long moment, something shifted, nodded slowly]
stock: [a testament to, tapestry of, rich tapestry, delve*, delving, symphony of, kaleidoscope of, palpable, unwavering, indomitable, newfound, myriad, intricate dance, beacon of hope, shiver down her spine, shiver down his spine, shivers down, barely above a whisper, breath she didn't know, breath he didn't know, breath I didn't know, little did she know, little did he know, little did they know, a mix of emotions, sense of purpose, thick with tension, hung heavy in the air, whatever lay ahead, only just begun, nothing would ever be the same, steeled herself, steeled himself]
sensitive: [fuck*, motherfuck*, cunt, cunts, retard, retards, faggot, faggots, tranny, whore, whores]
sermons: [the moral of the story, the lesson was clear, it goes to show, we must all remember, what truly matters in life, the true meaning of]
jargon: [character arc, core motivation, narrative tension, plot point, story beat, inciting incident, state change, information boundary, next pressure, reader question]
crowds: [everyone gasped, the crowd gasped, everyone was stunned, everyone was shocked, jaws dropped, a collective gasp, you could hear a pin drop]
meta: [in this chapter, in the next chapter, in the previous chapter, in the last chapter, our protagonist, the protagonist, to be continued]
task_patterns:
  - '^\W{0,4}(?:(?:sure|certainly|of course|okay)[,!.] )?here(?:[''’]s| is) (?:the|your|a|my) (?:\w+ ){0,2}(?:chapter|draft|revision|rewrite)(?: \w+)?(?::|[.!]\W{0,4}$| (?:you|as) (?:asked|requested))'
  - '^\W{0,4}(?:(?:sure|certainly|of course|okay)[,!.] )?here(?:[''’]s| is) chapter \w+'
  - '\bas an? (?:ai|large) language model\b'
  - '^\W{0,4}word count\W{1,5}(?:about |approximately )?\d'
  - '^\W{0,4}(?:let me know if|would you like me to|i hope (?:you enjoy|this))\b.{0,60}\b(?:this chapter|next chapter|this draft|revisions?|continue the story)\b'
  - '^\W{0,4}(?:(?:i[''’]m sorry|i apologi[sz]e), but )?i (?:can[''’]?t|cannot|am unable to) (?:assist with (?:that|this) request|fulfill? (?:that|this) request|generate (?:that|this) content|write this chapter)'
  - '\[(?:insert|placeholder|rest of (?:the )?chapter|continue the)\b[^\]\n]{0,60}\]'
# The first group is the name.
speaker_patterns:
  - '(?-i:\b([A-Z][a-z]{2,20}) (?:said|asked|replied|whispered|shouted|answered)\b)'
  - '(?-i:[,?!]["”’] (?:said|asked|replied|whispered|shouted|answered) ([A-Z][a-z]{2,20})\b)'
name_patterns:
  - '(?-i:(?<=[a-z,;] )([A-Z][a-z]{2,20})\b)'
not_names: [she, they, you, who, someone, somebody, nobody, everyone, one, then, and, but, mrs, miss, sir, madam, lord, lady, captain, doctor, king, queen, god, mother, father, mum, mom, dad, aunt, uncle, the, monday, tuesday, wednesday, thursday, friday, saturday, sunday, january, february, march, april, may, june, july, august, september, october, november, december, christmas, english, french, earth]
feelings:
  fear: [afraid, fear, feared, terror, terrified, dread, panic*, frightened, anxious]
  anger: [angry, anger, angrily, rage, fury, furious*, resent*, seethed]
  grief: [grief, griev*, wept, sobbed, sorrow*, mourn*, despair*, sad, sadness]
  joy: [joy, joyful, glad, laughed, delight*, happy, happiness, relief, relieved]
  tenderness: [tenderly, tenderness, fond, fondly, loved, longing, affection*]
  shame: [shame, ashamed, guilt, guilty, embarrass*, regret*]
