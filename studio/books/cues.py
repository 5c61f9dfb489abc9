"""What the words of a beat or a chapter show, whatever a model declares, in English and Chinese.

Each test wants a plain case, and a sign of memory, doubt or denial frees the sentence.
"""

import re
from collections.abc import Iterator

from ...runtime.canon.continuity import DEAD_ACTS, ITEM_GONE
from ...runtime.canon.findings import Finding
from ...runtime.canon.ledger import Claim, Entity, Ledger
from ...runtime.canon.ledger.ledger import name_key
from ...runtime.canon.ledger.relations import DEAD, GONE, OWNED_BY
from ...runtime.canon.observer.narrow.cues import AT_REST, DEATH
from ...runtime.canon.observer.scene import Scene
from ...runtime.canon.prose import SPEECH, sentences
from ...spec.keywords import fold
from .callings import callings, is_named


def _any(english: str, chinese: str) -> re.Pattern[str]:
    words = "|".join(english.split()).replace("_", r"\s")
    return re.compile(rf"\b(?:{words})\b|{'|'.join(chinese.split())}", re.IGNORECASE)


_MEMORY = _any(
    r"""remember\w* recall\w* memory memories th(?:ought|inks)_(?:of|back)
    (?:years|winters|summers|long)_ago used_to back_then imagin\w+ pictured
    in_(?:her|his|my|their)_(?:mind|head) photograph portrait
    recording diary as_a_(?:child|boy|girl) (?:day|night)_(?:he|she)_died""",
    "想起 记得 回忆 记忆 当年 那年 那时 从前 曾经 生前 往事 脑海 想象 画像 照片",
)
_DREAM = _any(r"dream(?:s|ed|t|ing)? nightmare vision", "梦 幻觉 幻象")
_WAKING = _any(r"woke awoke wakes awakened waking", "醒")
UNREAL = _any(
    r"""not never no_longer \w+n['’]t cannot would will might should if unless without wish\w*
    hop(?:ed|es|ing) want(?:ed|s)? plan(?:ned|s)? pretend\w*
    (?:meant|going|about|tried|decided|needed|promised)_to almost nearly""",
    "没有 没能 不再 再也 不能 无法 不会 如果 要是 若是 希望 打算 想要 本想 仿佛 好像 曾",
)
_LIFELESS = _any(
    r"""graves? tomb\w* corpse body ghost\w* spirit buried funeral coffin pyre letter
    died death once always""",
    "墓 坟 尸 遗 魂 葬 棺 信上 信中 信里 死",
)
_FINDING = _any(
    r"""found finds recover\w+ retriev\w+ fished dredged reforged mended repaired
    (?:gave|got|handed)(?=.*back)""",
    "找到 找回 寻回 捞 捡 拾起 重铸 修好 还给",
)
TELLING = _any(
    r"""told tells? confess\w+ admit\w+ confid\w+ reveal\w+ explain\w+ warns overhear\w+
    reads? learn\w+""",
    "告诉 坦白 承认 透露 得知 偷听 读到",
)
# Anyone may wonder about what they do not know.
GUESSING = _any(
    r"maybe perhaps suppose guess\w* suspect\w* wonder\w* think whether if who unaware not_knowing",
    r"也许 或许 难道 莫非 是否 不知 猜 怀疑 \? ？",
)
# Each of these follows a name.
_MANNER = r"\s+(?:(?:\w+ly|then|just)\s+)?"
_SAYS = "said|says|whisper(?:ed|s)|shout(?:ed|s)|replie[ds]|answer(?:ed|s)|mutter(?:ed|s)|snapped"
_DOES = (
    r"(?:walk|laugh|smile|grin|nod|step|open|enter|ask|shrug|wave|push|pull|hand|turn|reach|"
    r"grab|lean|knock|pour|return|arrive|follow|climb|lift|raise)(?:[bdnp]?ed|d|s)|"
    "came|ran|stood|sat|drew|swung|strode|rode|spoke|threw"
)
_THEN = r"(?:[^\W的和与]{1,4}地|又|也|便|就|却|忽然|突然|低声|轻声|大声|笑着|缓缓)*"
SAYING = rf"(?:{_MANNER}(?:{_SAYS})\b|{_THEN}[说道喊答])"
# "走了" alone is also how one says that someone died.
_DOES_ZH = (
    "(?:[说道喊答跑笑问推拔站坐递挥]|走了?[进过出上下到来向]|[点摇]头|点了|开口|转身|伸手|打开|赶来)"
    "(?![的得]|过(?![来去])|[^，。]{0,4}(?:的时候|那天))"
)
# What comes before the subject of a clause.
_CLAUSE = r"(?:^\W*|[,;:—|]\s*|\b(?i:but|then|while|until|so|and|now|suddenly) )"
_USES = (
    r"drew|draws|swung|swings|unsheathe[ds]|raise[ds]|wield(?:ed|s)|use[ds]|gripped|grips|"
    r"brandishe[ds]|thrusts?|lifted|lifts|fire[ds]|lit|lights|(?:pulled|pulls|took|takes)\sout|"
    r"(?:struck|strikes|cuts?|unlock(?:ed|s))\s.{1,30}\swith"
)
_USES_ZH = (
    "(?:拔出|抽出|挥动|挥起|挥舞|举起|握紧|握住|拿出|掏出|取出|用)"
    "[了着]?(?:那把|[他她我]的|腰间的)?"
)


def misuse(ledger: Ledger, entity: Entity, status: Claim, told: str, quote: str) -> Finding | None:
    """Someone dead who acts, or a thing that is gone in use. `told` is a sentence, less speech."""
    if (state := fold(status.value)) == DEAD and _acts(ledger, entity, told):
        check, message, repair = DEAD_ACTS, f"{entity.name} is dead.", "They cannot act or speak."
    elif state in GONE and _is_used(ledger, entity, told):
        check, message, repair = ITEM_GONE, f"{entity.name} was {state}.", "Nobody can use it."
    else:
        return None
    return Finding(check, message[0].upper() + message[1:], quote, repair, against=status.source)


def finds(told: str) -> bool:
    return bool(_FINDING.search(told)) and not UNREAL.search(told)


def informs(told: str) -> bool:
    return bool(TELLING.search(told)) and not (UNREAL.search(told) or re.search("没|不", told))


def spelled(ledger: Ledger, entity: Entity) -> str:
    """A pattern. A Will or a Hope is a name only with its capital."""
    names = [entity.name, *entity.aliases]
    if entity.kind == "person":
        names += [part for part in callings(entity.name)[:2] if not ledger.entity(part)]
    proper = entity.kind != "item"
    each = (
        re.escape(name) if proper and name[0].isupper() else f"(?i:{re.escape(name_key(name))})"
        for name in names
    )
    return rf"(?<![A-Za-z])(?:{'|'.join(each)})(?![A-Za-z])"


def present(text: str) -> Iterator[str]:
    """The sentences of a beat that tell of what happens now, less their speech."""
    told = map(str.strip, sentences(SPEECH.sub("|", text)))
    return (each for each in told if not (_MEMORY.search(each) or _DREAM.search(each)))


def _acts(ledger: Ledger, who: Entity, told: str) -> bool:
    if _LIFELESS.search(told) or not re.search(name := spelled(ledger, who), told):
        return False
    # In the past tense most verbs suit the dead too: "Tomas loved this hour".
    verb = rf"(?P<verb>{_SAYS}|{_DOES}|(?!perhaps|sometimes)[a-z]+s)\b"
    deeds = re.finditer(
        rf"{_CLAUSE}(?:[Tt]he )?{name}{_MANNER}{verb}|\|\s*(?:said|asked|replied) {name}(?!['’])"
        rf"|(?<![像着对给的向和替为是]){name}{_THEN}{_DOES_ZH}",
        told,
    )
    return any(
        not (AT_REST.fullmatch(word := deed["verb"] or "") or DEATH.fullmatch(word))
        and _is_now(told, deed)
        for deed in deeds
    )


def _is_used(ledger: Ledger, item: Entity, told: str) -> bool:
    english = rf"\b(?:{_USES})\s+(?:(?:the|(?P<own>his|her|my|their)|\w+['’]s)\s+)?"
    use = re.search(rf"(?:{english}|{_USES_ZH}){spelled(ledger, item)}(?!['’]s|的)", told)
    if not (use and _is_now(told, use)):
        return False
    if not use["own"] or not item.name.removeprefix("The ").islower():
        return True
    # A guard who draws his sword has one of his own.
    user = re.split(r"[,;|]", told[: use.start()])[-1]
    last = next((claim.value for claim in ledger.truth.states(item.id, OWNED_BY)), "")
    if last and is_named(ledger.name(last), user):
        return True
    stranger = re.match(r"\W*(?:the|an?|one|each)\b", user, re.IGNORECASE)
    return not (stranger or (last and re.search(r"\b(?!She|He|They|Then)[A-Z]\w+ $", user)))


def _is_now(told: str, deed: re.Match[str]) -> bool:
    earlier = re.search(r"\bhad\s+(?:\w+\s+)?$", told[: deed.start()])
    return not (earlier or UNREAL.search(told[: deed.end()]))


def remembered(scene: Scene) -> set[int]:
    """The numbers of the sentences in a memory, which ends with its paragraph, or in a dream."""
    found, memory, dream, before = set(), False, 0, ""
    last_waking = max((each.start() for each in _WAKING.finditer(scene.text)), default=-1)
    for number, (start, end) in enumerate(scene.spans, 1):
        told = SPEECH.sub("", scene.text[start:end])
        if scene.text[start - 1 : start] == "\n":
            # A paragraph that ends in a colon leads into the next.
            memory &= before.endswith((":", "："))
            dream = max(dream - 1, 0)
        before = scene.text[start:end].rstrip() or before
        memory |= bool(_MEMORY.search(told))
        if _DREAM.search(told):
            # One that nobody wakes from is a figure of speech, or a short one.
            dream = len(scene.spans) if last_waking >= start else 1
        if memory or dream:
            found.add(number)
        dream = 0 if _WAKING.search(told) else dream
    return found
