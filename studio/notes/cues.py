"""The words by which code reads notes for a small model, in English, Japanese and Chinese."""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _cue(english: str, unspaced: str) -> re.Pattern[str]:
    spaced = "|".join(re.split(r",\s+", english))
    return re.compile(rf"\b(?:{spaced})\b|{'|'.join(unspaced.split())}", re.IGNORECASE)


KIND_HEADINGS = {
    "person": _words("people characters cast persons 人物 登場人物 キャラクター 角色"),
    "group": _words("groups factions organizations organisations 組織 勢力 组织 势力 门派"),
    "place": _words("places locations geography 場所 地名 地理 地点"),
    "item": _words("items things objects artifacts artefacts 道具 アイテム 物品 法宝"),
}
RULE_HEADINGS = _words("rules laws customs 掟 ルール 規則 规则 法则")
SECRET_HEADINGS = _words("secrets 秘密")
EVENT_HEADINGS = _words("history timeline events chronology 歴史 年表 历史 大事记")
NOT_KINDS = (
    RULE_HEADINGS
    | SECRET_HEADINGS
    | EVENT_HEADINGS
    | _words(
        """notes ideas chapters scenes contents themes questions details relationships overview
        summary background introduction appearance personality plot setting world magic misc age
        name role eyes hair height note todo title tags aliases
        概要 背景 設定 设定 简介 年齢 年龄"""
    )
)
# The last word of a name often says what it is.
KIND_ENDINGS = {
    "group": _words(
        """guild order company council clan family brotherhood sisterhood league watch guard army
        society circle court crew 団 会 組 隊 团 帮 派 族 军"""
    ),
    "place": _words(
        """tower sea river street quarter harbour harbor island isle bay city town forest wood hill
        mountain mountains valley hall keep castle bridge market inn lake road marsh
        城 山 島 岛 塔 村 町 街 港 湖 谷 国"""
    ),
}

RULE = _cue(
    r"""must(?: not| never)?, may (?:not|never|only), (?:no one|nobody|none) (?:may|can), forbidden,
    can (?:only|never), whoever, anyone who, by law""",
    "てはならない てはいけない なければならない 禁じ 禁止 必须 不得 不许 严禁",
)
SECRET = _cue(
    r"secret(?:ly)?, only .{1,60} knows?, (?:no one|nobody) (?:else )?knows",
    "秘密 密かに だけが知 只有.{1,20}知道 暗中",
)
KNOWS = _cue("knows?, knew", "知っている 知道")
BELIEVES = _cue("believes?, thinks?, suspects?, is convinced", "信じて 思って 相信 以为 认为")
DENIED = _cue(r"not, never, \w+n['’]t, no one, nobody", "ない 不知 不相信")
EVENT = _cue(r"in (?:the year )?\d{2,4}, years? ago, ^\d{2,4}(?=:)", r"\d+年 年前")
# What stands between two names, for each relation.
LINKS = {
    how: re.compile(rf"(?:{words})(?: the)?", re.IGNORECASE)
    for how, words in {
        "located_in": "(?:is|lives|lies|stands|hangs|is kept) (?:in|at|on)",
        "member_of": "is a member of|leads|joined",
        "owned_by": "belongs to|is owned by",
        "created_by": "was (?:made|built|founded|cast|forged) by",
        "kin_of": r"is the (?:\w+ )?(?:brother|sister|son|daughter|mother|father|cousin) of",
        "enemy_of": "hates|is an enemy of",
        "loves": "loves|is in love with",
        "serves": "serves|works for",
    }.items()
}
ALIAS = re.compile(
    r"[,(]? ?\(?(?:also |better )?(?:called|known as|nicknamed|a\.?k\.?a\.?)(?: the)?"
)
