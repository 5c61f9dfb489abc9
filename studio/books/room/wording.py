"""What a beat's own words show, whatever the model declared. It reads English and Chinese.

Each test wants a plain case, and a sign of memory, doubt or denial frees the sentence.
"""

import re
from collections.abc import Iterator

from ....runtime.canon.ledger import Entity, Ledger
from ....runtime.canon.ledger.ledger import name_key
from ....runtime.canon.observer.narrow import cues
from ....runtime.canon.prose import SPEECH, sentence_ends
from ..planning.knowing import callings

_NOT_NOW = re.compile(
    f"{cues.PAST.pattern}|{cues.VISION.pattern}|{cues.NEGATED.pattern}|"
    r"\b(?:if|would|wish\w*|imagin\w+|pretend\w*|without|diary)\b|"
    "想起|记得|回忆|记忆|梦|生前|当年|那年|从前|魂|曾|仿佛|如果|要是|信中|说过|没|不能|无法",
    re.IGNORECASE,
)
# What comes before the subject of a clause.
_CLAUSE = r"(?:^|[,;:—|] ?|\b(?i:but|then|when|while|as|until|so|and|now|suddenly) )"
_ACTS_ZH = (
    "说|道|问|答|喊|叫|走|跑|笑|站|坐|点头|摇头|转身|推|拔|递|挥|回来|伸手|打开|帮|拿|带|赶来"
)
_USES = (
    r"draws?|drew|unsheathe[sd]|raise[sd]|swings|swung|grips|gripped|holds|held|use[sd]|using|"
    r"wield\w*|brandish\w*|lifts|lifted|(?:takes|took|pulls|pulled) out|lights|lit|fire[sd]|"
    r"turns|turned|hands|handed|shows|showed|with"
)
_USES_ZH = "拔出|抽出|举起|挥动|挥起|握紧|握住|拿出|掏出|取出|用"
_OWNER = r"(?:(?:the|his|her|their|\w+['’]s) )?(?:(?!new|spare|other|an? )\w+ )?"
_ASKS = re.compile(
    r"[?？]|\b(?:whether|if|who|wonder\w*|suspect\w*|guess\w*|unaware|not knowing)\b"
    "|是否|怀疑|猜|不知",
    re.IGNORECASE,
)
_TELLS = re.compile(
    r"\b(?:tells?|told|confess\w*|admit\w*|reveal\w*|explain\w*|confid\w+|warns?)\b"
    "|告诉|坦白|承认|透露",
    re.IGNORECASE,
)


def acts(ledger: Ledger, who: Entity, text: str) -> bool:
    short = (n for n in callings(who.name) if not ledger.entity(n))
    name = "|".join(map(re.escape, (who.name, *who.aliases, *short)))
    english = rf"{_CLAUSE}(?i:{name}) (?:\w+ly )?([a-z]+(?:s|ed)|said|took|came|drew|stood|ran)\b"
    for sentence in _present(text):
        verbs = re.findall(english, sentence)
        if any(not (cues.AT_REST.fullmatch(v) or cues.DEATH.fullmatch(v)) for v in verbs):
            return True
        if re.search(rf"(?<![的对向和给替为])(?:{name})(?:{_ACTS_ZH})", sentence):
            return True
    return False


def uses(item: Entity, text: str) -> bool:
    name = "|".join(re.escape(name_key(each)) for each in (item.name, *item.aliases))
    english = rf"\b(?:{_USES}) {_OWNER}(?:{name})\b(?!['’]s| (?:gone|lost|destroyed|missing))"
    pattern = re.compile(rf"{english}|(?:{_USES_ZH})[^，。！？新另]{{0,3}}(?:{name})(?!的)", re.I)
    return any(map(pattern.search, _present(text)))


def asks(text: str) -> bool:
    """Anyone may wonder about what they do not know."""
    return bool(_ASKS.search(text))


def informs(text: str) -> bool:
    return bool(_TELLS.search(text)) and not re.search(f"{cues.NEGATED.pattern}|没|不", text)


def _present(text: str) -> Iterator[str]:
    """The sentences that tell of what happens now, less their speech."""
    text = SPEECH.sub("|", text)
    ends = sentence_ends(text)
    sentences = (text[a:b].strip() for a, b in zip([0, *ends], [*ends, None], strict=True))
    return (each for each in sentences if not _NOT_NOW.search(each))
