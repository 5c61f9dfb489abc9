"""Turns of phrase that the entailment model is deaf to: who does a thing, and which way it goes."""

import re
from collections.abc import Iterable

from .english import NUMBER

# A move that seldom changes anything.
WATCHING = re.compile(
    r"""(?i)^\W*(?:you )?(?:just |only )?(?:ask|look|watch|listen|hear|read|check|examine|inspect"""
    r"""|study|wait|think|remember|recall|wonder|consider|observe|scan|count|haggle)\b|\?\W*$"""
)
# One that may well have failed.
TRYING = re.compile(
    r"(?i)\b(?:try|attempt|want|plan|hope|wish|threaten|pretend) to\b|^(?:you )?offer\b"
)
# What follows such a move happens at another time, or to somebody else.
MUSING = re.compile(
    r"(?i)\b(?:remember|recall|reminisce|think back|dream|imagine)\b|^(?:you )?read\b"
)
SUPPOSING = re.compile(r"^(?:If|Unless)\b|\b(?:would|might|could) have\b")
GOING = re.compile(
    r"(?i)\b(?:go(?:es)?|went|head(?:s|ed)?|walk\w*|r[ua]n|enter\w*|step(?:s|ped)?|climb\w*|descend"
    r"|sneak|slip|follow|arriv\w+|reach(?:ed)?(?! (?:into|for|out))|return|leave|hurry|ride|drive"
    r"|sail|travel|cross|crawl|flee|visit|emerge|wander|stroll|stride|march|trudge|dash|wake"
    r"|(?:make|find|push|work) your way|(?:turn|come|get) back|(?:take|up|down) the \w*stairs"
    r"|through the (?:\w+ )?(?:door|gate|hatch)s?|(?:lead|show|take|bring|drag|march)s? you)\b"
)
YOU = re.compile(r"(?i)\byou(?:rs?|rself)?\b")
_YOU_DO = r"(?:^|\byou(?:'ll)? |\band |, )(?:\w+ly )?"
# What one takes, and does not have afterwards.
NOT_KEPT = r"road|path|way|stairs|steps?|ladder|lift|seat|chair|bath|breath|look|weight|lead|hint"
TAKING = re.compile(
    rf"(?i){_YOU_DO}(?:take|took|pick|grab|snatch|pocket|stow|tuck|buy|bought|steal|stole|accept"
    r"|keep|collect|gather|fetch|receive|loot|sling|strap|pack|stash|claim|add)(?:ed)?\b"
    rf"(?! (?:\w+ ){{1,2}}(?:{NOT_KEPT})\b)"
    r"|\b(?:gives|gave|hands|handed|passes|tosses|lends|sells) you\b|\bis yours\b"
    r"|\b(?:into|in|inside|onto|under|through) your (?:\w+ )?"
    r"(?:pocket|pack|bag|belt|coat|jacket|shirt|pouch|satchel|vest|boot|sleeve)"
    r"|\b(?:it|them) (?:away|(?:on|to|into|over|under|round|around) your)\b"
)
PARTING = re.compile(
    rf"(?i){_YOU_DO}(?:drop|dump|discard|abandon|leave|give|hand|throw|toss|sell|trade|burn)\b"
)
CONSUMING = re.compile(rf"(?i){_YOU_DO}(?:eat|drink|swallow)\b")
TRADING = re.compile(
    rf"(?i){_YOU_DO}(?:pay|buy|sell|tip(?! off)|bribe|spend|bet|wager|donate|hire|rent"
    r"|settle)\b"
)
CASH = r"money|cash|coins?|purse|wallet|(?:bank)?notes|stakes?|fare|fee|toll|wages|winnings|bill"
_PAID = re.compile(
    rf"(?i){_YOU_DO}(?:win|won|earn|receive|collect|pocket|sell|sold|steal|loot|scoop"
    r"|sweep|gain)(?:ed)?\b|\b(?:pays|paid|gives|hands|tosses|owes|rewards|tips) you\b"
    r"|\b(?:to|towards?|on) you\b|\binto your|\b(?:richer|winnings|reward|wages)\b"
    rf"|\bfind (?:\w+ ){{0,2}}(?:{NUMBER.pattern}|coins)"
)
_PAYING = re.compile(
    rf"(?i){_YOU_DO}(?:pay|paid|buy|bought|tip(?! off)|bribe|spend|spent|lose|lost|donate|hire"
    r"|rent|give|hand|count|slip|drop|toss)\b|\b(?:costs?|charges|relieves|fines|robs) you\b"
    r"|\b(?:of|from|takes) your\b|\binto (?:his|her|their|the \w+'s)\b|\b(?:poorer|lighter)\b"
)


def way_of_money(lines: Iterable[str]) -> int:
    """Above 0 if they tell more of money that comes to the player than of money that goes."""
    return sum(len(_PAID.findall(line)) - len(_PAYING.findall(line)) for line in lines)
