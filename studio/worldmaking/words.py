"""What a made world says to its player where no model wrote it. The narrator is told in English."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Words:
    untitled: str
    location: str
    go: str
    trust: str
    tiers: tuple[str, str, str, str]
    progress: str
    # These three take a name.
    you_are_in: str
    aim: str
    won: str
    what_now: str
    # For each stock gauge: its name, and the ending when it runs out.
    gauges: dict[str, tuple[str, str]]


_WORDS = {
    "en": Words(
        untitled="An Unnamed World",
        location="Location",
        go="Go to",
        trust="Trust",
        tiers=("Hostile", "Wary", "Friendly", "Loyal"),
        progress="Discoveries",
        you_are_in="You have come to {}.",
        aim="Find out the truth about {}.",
        won="At last you know the truth about {}.",
        what_now="What do you do?",
        gauges={
            "health": ("Health", "Your strength gives out, and your story ends here."),
            "resolve": ("Resolve", "You no longer have the heart to go on, and you turn back."),
            "sanity": ("Sanity", "You can no longer tell what is real."),
            "supplies": ("Supplies", "Nothing is left to live on, and you can go no further."),
            "standing": ("Standing", "Every door is shut to you now."),
            "suspicion": ("Suspicion", "They know what you are after, and they come for you."),
        },
    ),
    "ja": Words(
        untitled="名もなき世界",
        location="現在地",
        go="移動する",
        trust="信頼",
        tiers=("敵対", "警戒", "友好", "忠実"),
        progress="発見",
        you_are_in="あなたは{}にやって来た。",
        aim="{}の真相を突き止めよう。",
        won="あなたはついに{}の真相を知った。",
        what_now="どうする？",
        gauges={
            "health": ("体力", "力は尽き、あなたの物語はここで終わる。"),
            "resolve": ("気力", "先へ進む気力を失い、あなたは引き返す。"),
            "sanity": ("正気", "何が現実なのか、もうわからない。"),
            "supplies": ("物資", "蓄えは底をつき、もう先へは進めない。"),
            "standing": ("評判", "あなたに扉を開く者は、もう誰もいない。"),
            "suspicion": ("疑惑", "狙いは知られた。追っ手がやって来る。"),
        },
    ),
    "zh": Words(
        untitled="无名世界",
        location="所在地",
        go="前往",
        trust="信任",
        tiers=("敌对", "戒备", "友好", "忠诚"),
        progress="发现",
        you_are_in="你来到了{}。",
        aim="查明{}的真相。",
        won="你终于知道了{}的真相。",
        what_now="你要怎么做？",
        gauges={
            "health": ("体力", "你耗尽了力气，故事到此为止。"),
            "resolve": ("意志", "你再也没有勇气前行，只得折返。"),
            "sanity": ("理智", "你再也分不清什么是真的。"),
            "supplies": ("补给", "补给耗尽，你再也无法前进。"),
            "standing": ("声望", "如今所有的门都对你关上了。"),
            "suspicion": ("嫌疑", "他们识破了你的来意，找上门来。"),
        },
    ),
}


def words_for(language: str) -> Words:
    return _WORDS.get(language[:2].lower(), _WORDS["en"])
