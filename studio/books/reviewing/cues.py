"""Words that tell what happens now from what is remembered or wished, in English and Chinese."""

import re

from ....runtime.canon.observer.scene import Scene
from ....runtime.canon.prose import SPEECH


def _any(english: str, chinese: str) -> re.Pattern[str]:
    words = "|".join(english.split()).replace("_", r"\s")
    return re.compile(rf"\b(?:{words})\b|{'|'.join(chinese.split())}", re.IGNORECASE)


_MEMORY = _any(
    r"""remember\w* recall\w* memory memories thought_(?:of|back) (?:years|winters|summers|long)_ago
    used_to back_then imagin\w+ pictured in_(?:her|his|my|their)_(?:mind|head) photograph portrait
    recording diary as_a_(?:child|boy|girl) (?:day|night)_(?:he|she)_died""",
    "想起 记得 回忆 记忆 当年 那年 那时 从前 曾经 生前 往事 脑海 想象 画像 照片",
)
_DREAM = _any(r"dream(?:s|ed|t|ing)? nightmare vision", "梦 幻觉 幻象")
_WAKING = _any(r"woke awoke wakes awakened waking", "醒")
UNREAL = _any(
    r"""not never no_longer \w+n['’]t cannot would will might should if unless wish\w*
    hop(?:ed|es|ing) want(?:ed|s)? plan(?:ned|s)?
    (?:meant|going|about|tried|decided|needed|promised)_to almost nearly"""
    "",
    "没有 没能 不再 再也 不能 无法 不会 如果 要是 若是 希望 打算 想要 本想 仿佛 好像",
)
LIFELESS = _any(
    r"""graves? tomb\w* corpse body ghost\w* spirit buried funeral coffin pyre letter
    died death once""",
    "墓 坟 尸 遗 魂 葬 棺 信上 信中 信里",
)
FINDING = _any(
    r"""found finds recover\w+ retriev\w+ fished dredged reforged mended repaired
    (?:gave|got|handed)(?=.*back)""",
    "找到 找回 寻回 捞 捡 拾起 重铸 修好 还给",
)
TELLING = _any(
    r"told tells confess\w+ confid\w+ reveal\w+ explain\w+ overheard read learned",
    "告诉 坦白 透露 得知 偷听 读到",
)
GUESSING = _any(r"maybe perhaps suppose guess suspect wonder think", "也许 或许 难道 莫非 猜 怀疑")
# Each of these follows a name.
_MANNER = r"\s+(?:(?:\w+ly|then|just)\s+)?"
_SAYS = "said|says|whisper(?:ed|s)|shout(?:ed|s)|replie[ds]|answer(?:ed|s)|mutter(?:ed|s)|snapped"
_DOES = (
    r"(?:walk|laugh|smile|grin|nod|step|open|enter|ask|shrug|wave|push|pull|hand|turn|look|reach|"
    r"grab|lean|knock|pour|return|arrive|call|follow|climb|lift|raise)(?:[bdnp]?ed|d|s)|"
    "came|comes|ran|runs|stood|stands|sat|sits|drew|draws|swung|strode|rode|spoke|speaks|threw"
)
_THEN = r"(?:[^\W的和与]{1,4}地|又|也|便|就|却|忽然|突然|低声|轻声|大声|笑着|缓缓)*"
SAYING = rf"(?:{_MANNER}(?:{_SAYS})\b|{_THEN}[说道喊答])"
ACTING = (
    rf"(?:{SAYING}|{_MANNER}(?:{_DOES})\b|{_THEN}(?:[走跑笑问推拔站坐递挥]|点头|点了|开口|转身))"
)
# This comes before an item's name.
USING = (
    r"(?:\b(?:drew|draws|swung|swings|unsheathe[ds]|raise[ds]|wield(?:ed|s)|use[ds]|gripped|grips|"
    r"brandished|thrust|lifted|lifts|fired|lit|(?:pulled|took)\sout|"
    r"(?:struck|cut|unlocked)\s.{1,30}\swith)\s+(?:(?:the|his|her|my|their|\w+['’]s)\s+)?"
    r"|(?:拔出|抽出|挥动|挥起|挥舞|举起|握紧|握住|拿出|掏出|用)[了着]?(?:那把|[他她我]的|腰间的)?)"
)


def remembered(scene: Scene) -> set[int]:
    """The numbers of the sentences in a memory, which ends with its paragraph, or in a dream."""
    found, memory, dream = set(), False, 0
    for number, (start, end) in enumerate(scene.spans, 1):
        told = SPEECH.sub("", scene.text[start:end])
        if scene.text[start - 1 : start] == "\n":
            # A paragraph that ends in a colon leads into the next.
            memory &= scene.text[:start].rstrip().endswith((":", "："))
            dream = max(dream - 1, 0)
        memory |= bool(_MEMORY.search(told))
        if _DREAM.search(told):
            # One that nobody wakes from is a figure of speech, or a short one.
            dream = len(scene.spans) if _WAKING.search(scene.text, start) else 1
        if memory or dream:
            found.add(number)
        dream = 0 if _WAKING.search(told) else dream
    return found
