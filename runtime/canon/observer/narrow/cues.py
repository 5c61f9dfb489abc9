"""The English words that make a question worth asking. None of them settles it."""

import re


def _any(words: str) -> str:
    return rf"\b(?:{'|'.join(word.strip() for word in words.split(','))})\b"


def _cue(words: str) -> re.Pattern[str]:
    return re.compile(_any(words), re.IGNORECASE)


UNREAL = _cue(
    r"""if, unless, would, could, might, may, will, shall, should, must, almost, nearly, as though,
    pretend\w*, wish\w*, hop(?:e|es|ed|ing), fear\w*, imagin\w+, want\w*, plans?,
    threat\w+, tr(?:y|ies|ied), rumou?r\w*, perhaps, maybe, refus\w+, about to, says? that,
    said that, claims?, believes?"""
)
NEGATED = _cue(r"not, never, cannot, \w+n't, in vain, no longer")
PAST = _cue(
    r"""had, used to, remember\w*, recall\w*, memory, memories, thinks? of, thought of, ago,
    yesterday, last (?:night|week|year|time), wr(?:ites|ote)"""
)
# It holds for the rest of the reply.
VISION = _cue(
    r"""dream\w*, vision, flashback, ghost\w*, spirit, spectre, specter, phantom, apparition,
    undead, zombie, hallucinat\w+, recording, hologram, in your mind, you remember, you recall"""
)
AFAR = _cue(
    r"""meanwhile, elsewhere, back (?:at|in), far, distan\w+, radio, phone, telephone, intercom,
    comms?, earpiece, screen flickers, over the line, letter, message"""
)
DEATH = _cue(
    r"""dead, die[sd]?, death, kill\w*, sla(?:ys?|in), slew, murder\w*, perish\w*, drown\w*, corpse,
    body, lifeless, last breath, (?:his|her) last, pulse, breathing, bled out, bleeds out,
    bur(?:y|ies|ied), execut\w+, behead\w*, hang(?:s|ed)?, succumb\w*, pass(?:es|ed) away,
    is gone"""
)
FIGURE = _cue(
    """dead (?:tired|drunk|asleep|serious|right|wrong|calm|set|last|end),
    (?:scared|bored|frightened|worried|sick) to death"""
)
REVIVAL = _cue(r"alive, lives, to life, resurrect\w+, reviv\w+, surviv\w+, faked, from the dead")
AT_REST = _cue(
    r"""is, was, has, lies, lay, rests?, rested, looks?, looked, seems?, seemed, remains?, falls?,
    fell, slumps?, slumped, crumples?, collapses?, hangs?, hung, floats?, stares?, does, did,
    leaves, left, deserve[sd], and, or, too, who"""
)
GAIN = _cue(
    r"""takes?, took, picks? up, picked up, finds?, found, pockets?, pocketed, grabs?, grabbed,
    buys?, bought, steals?, stole, receives?, received, accepts?, retrieves?, retrieved,
    recovers?, recovered, stows?, stowed, tucks?, tucked, fish(?:es|ed)? out,
    (?:gives?|gave|hands?|handed|offers?|offered|sells?|sold)(?: (?:you|(?-i:[A-Z]\w+)))?"""
)
LOSS = _cue(
    r"""los(?:e|es|t), vanish\w*, disappear\w*, sinks?, sank, gone, missing, overboard, away,
    (?:throws?|threw|hurl\w*|fling\w*|flung|toss\w*)"""
)
RUIN = _cue(
    r"""destroy\w*, shatter\w*, smash\w*, crush\w*, snap\w*, breaks?, broke\w*, ash(?:es)?, melt\w*,
    explode\w*, crumbl\w+, splinter\w*, dissolve\w*, shred\w*, pieces, ruined, burn\w* up"""
)
ENDING = re.compile(f"{LOSS.pattern}|{RUIN.pattern}", re.IGNORECASE)
MENDING = _cue(r"repair\w*, mend\w*, fix\w*, reforg\w+, restor\w+, new, another, spare, replac\w+")
RETRIEVING = _cue("it (?:out|back|up|free|again), there it is, glint\\w*, retriev\\w+, recover\\w*")
SEEKING = _cue(
    r"""search\w*, (?:look|reach|grope|feel)\w* for, miss\w*, mourn\w*, pieces, shards, left of,
    remains of, without, instead of"""
)
GOING = _any(
    r"""go(?:es)?, went, walk\w*, runs?, ran, rides?, rode, head\w*, hurr\w+, climb\w*, step\w*,
    return\w*, travel\w*, sail\w*, march\w*, way, comes?, came, sets? off, arriv\w+, flees?, fled,
    stroll\w*, wander\w*, rush\w*, hurried, driv\w+, drove, descend\w*"""
)
# What comes just before the place that someone goes to.
TOWARDS = re.compile(
    rf"(?:{GOING}(?: \w+){{0,2}}? (?:to|into|for)|\barriv\w+ (?:at|in)|\b(?:enter|reach)(?:e?s|ed)?"
    r"|\byou \w+ into) ",
    re.IGNORECASE,
)
YOU_GO = re.compile(rf"\byou (?:{GOING}|enter|reach|leave|left|follow|retrace)", re.IGNORECASE)
COMING = _cue(
    r"""arriv\w+, comes?, came, follow\w*, catch\w* up, caught up, join\w*, appear\w*, enter\w*,
    returns, returned, bursts?, (?:runs|ran|walks|walked|hurries|rides|rushes) (?:up|in|after|over),
    out of breath, after all, fetch\w*, brings?, brought, sen[dt]s? for, summon\w*"""
)
STAYING = _cue(
    r"""stay\w*, remain\w*, wait\w*, leav(?:e|ing), left, lock\w*, chain\w*, imprison\w*, confined,
    keeps? watch"""
)
WITHIN = re.compile(r"\b(?:at|in|inside|on|aboard) ", re.IGNORECASE)
_TIMES = _any(
    r"""(?:the )?(?:next|following) (?:morning|day|evening|night|week), that (?:evening|night),
    (?:\w+ )?(?:hours?|days?|weeks?|months?|years?) (?:later|pass(?:es|ed)?), night f[ae]lls?,
    (?:at|by) (?:dawn|sunrise|noon|dusk|sunset|nightfall|midnight|morning), dawn breaks"""
)
# Later in a sentence, it is more often the time of something else.
TIME = re.compile(rf"^\W*(?:then,? |and |it is )?({_TIMES})", re.IGNORECASE)
TELLING = _cue(
    r"""says?, said, tells?, told, explain\w*, reveal\w*, whisper\w*, admit\w*, confess\w*,
    confide\w*, announce\w*, declare\w*"""
)
GUESSING = _cue(
    r"""maybe, perhaps, might, could, suspect\w*, guess\w*, wonder\w*, think, bet, suppose,
    if, jok\w+"""
)
YOU, YOUR, IT = _cue("your?"), _cue("your"), _cue("it")
# Someone who has no name is the subject.
NAMELESS = re.compile(r"^\W*(?:the|an?|you|your|some\w+)\b", re.IGNORECASE)
PRONOUN = _cue("he, she, him, her, his, it")
# Words that end the name of a thing, or that no name begins with.
PLAIN = frozenset(
    """a about above across after again against ahead all alone along already also an and another
    any are around as at away back be because before behind below beneath beside between beyond both
    but by can down each even every far finally for from had has have he her here him his how i if
    in inside instead into is it its just later like maybe meanwhile my near neither never no nobody
    none nor not nothing now of off on once one only onto or our out outside over past perhaps she
    so some someone something somewhere soon still suddenly than that the their them then there
    these they this those though three through to today together tonight too toward towards two
    under until up upon was we were what when where which while who why with within without yes
    yesterday yet you your monday tuesday wednesday thursday friday saturday
    sunday january february april june july august september october november december
    god""".split()  # noqa: SIM905
)
# They are objects, and can be taken or lost, but not as belongings are.
NOT_CARRIED = frozenset(
    """lift elevator stairs ladder bus train tram cab taxi ferry seat chair bench wheel helm reins
    blow hit shot door gate hand hands fingers arm shoulder leg foot feet head face wrist throat
    sleeve body""".split()  # noqa: SIM905
)
TITLES = frozenset(
    """captain commander sergeant lieutenant general doctor dr nurse professor lady lord sir dame
    mr mrs ms miss father mother brother sister king queen prince princess master old young
    little""".split()  # noqa: SIM905
)
