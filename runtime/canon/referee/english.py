"""The little English that it takes to turn a guide into statements about a story."""

import re
from collections.abc import Iterator

from ....spec.values import Number, tidy
from ..prose import LONGEST_SENTENCE

_SPEECH = re.compile(r'"[^"\n]*"|“[^“”\n]*”')
_SENTENCE = re.compile(rf"""(?:{_SPEECH.pattern}|[^.!?\n"“])+[.!?]*|["“]""")
_AFTER_SPEECH = re.compile(r'(?<=[.!?]["”])(\s+)(?=[A-Z"“])')
_TO_YOU = {"i": "you", "me": "you", "my": "your", "myself": "yourself"}
_TO_YOU |= {"i'm": "you're", "i'll": "you'll", "i've": "you've", "i'd": "you'd", "am": "are"}
_AGREEING = {"is": "are", "has": "have", "was": "were", "does": "do", "goes": "go"}
_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
    " fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: value for value, word in enumerate(_SMALL.split())}
_VALUES |= {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1000}
_NUMERAL = "|".join([*_VALUES, *_SCALES])
NUMBER = re.compile(
    rf"\b(?:\d{{1,9}}(?:,\d{{3}})*(?:\.\d+)?"
    rf"|(?:{_NUMERAL})(?:(?:[ -]|(?<=hundred) and )(?:{_NUMERAL}))*)\b",
    re.IGNORECASE,
)
_FUNCTION_WORDS = (
    "a an the this that these those some any no not your his her its their my our you he she it"
    " they we i him them me us of in on at to from with by for into onto over under through across"
    " behind beside between against along around round about above below inside out off up down"
    " away back past toward towards like as than and or but so if when while until before after"
    " which who whose where what is are was were be been has have had will would can could does do"
    " just still then there here now again very too already only"
)
FUNCTION_WORDS = frozenset(_FUNCTION_WORDS.split())


def is_english(text: str) -> bool:
    words = re.findall(r"[^\W\d_]+", text.lower())
    letters = "".join(words)
    if sum(map(str.isascii, letters)) < 0.9 * len(letters):
        return False
    # Short ones such as "a", "in" and "no" are words in other languages too.
    common = sum(word in FUNCTION_WORDS and len(word) > 2 for word in words)
    return len(words) < 12 or common >= 0.08 * len(words)


def sentences(text: str) -> list[str]:
    """Speech stays whole, with the words that say who speaks."""
    plain = re.sub(r"[*_]", "", text).replace("’", "'")[:20_000]
    parts, quotes_left = [""], plain.count('"')
    for number, piece in enumerate(_AFTER_SPEECH.split(plain)):
        quotes_left -= piece.count('"')
        # With an odd number to come, the mark before this space opened speech, and closed none.
        if number % 2 and not quotes_left % 2:
            parts.append("")
        else:
            parts[-1] += piece
    found = (each.strip()[:LONGEST_SENTENCE] for part in parts for each in _SENTENCE.findall(part))
    return [each for each in found if re.search(r"\w", each)]


def without_speech(sentence: str) -> str:
    rest = " ".join(_SPEECH.sub("", sentence).split())
    return rest if re.search(r"\w", rest) else ""


def as_told(said: str) -> str:
    """The player's "I open it" as a narrator would have it."""

    def turned(found: re.Match[str]) -> str:
        return _TO_YOU.get(found[0].lower(), found[0])

    return capital(re.sub(rf"{_SPEECH.pattern}|[\w']+", turned, said.replace("’", "'").strip()))


def about_you(text: str, player: str) -> str:
    """With "you" for the player, by any name."""

    def agreed(found: re.Match[str]) -> str:
        if found["owns"]:
            return f"your{found['verb'] or ''}"
        return "you" + re.sub(r"\w+", lambda verb: _plain(verb[0]), found["verb"] or "")

    names = (
        rf"(?i:(?:the )?(?:player|user|protagonist)(?: character)?)|{re.escape(player or 'you')}"
    )
    return re.sub(
        rf"\b(?:{names})\b(?P<owns>'s)?(?P<verb>(?: \w+ly)? [a-z]+(?:(?:,| or| and) [a-z]+s\b)*)?",
        agreed,
        text,
    )


def _plain(verb: str) -> str:
    """As it follows "you"."""
    plain = re.sub(r"(?<=[^aeiou]{2})ies$", "y", verb)
    return _AGREEING.get(verb) or re.sub(r"(?<=ch|sh|ss|.x)es$|(?<=..[^s])s$", "", plain)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def read_number(written: str) -> Number:
    """Of something that `NUMBER` matched."""
    if written[0].isdigit():
        return tidy(float(written.replace(",", "")))
    total = part = 0
    for word in re.split(r"[ -]", written.lower()):
        if word == "thousand":
            total, part = total + (part or 1) * 1000, 0
        elif word in _SCALES:
            part = (part or 1) * _SCALES[word]
        else:
            part += _VALUES.get(word, 0)
    return total + part


def things(sentence: str) -> Iterator[str]:
    """What may be the names of things: the few words after each article."""
    for found in re.finditer(
        r"(?i)\b(?:an?|the|some|his|her|my) (?=((?:[\w'-]+ ?){1,4}))", sentence
    ):
        words: list[str] = []
        for word in found[1].split():
            if word.lower() in FUNCTION_WORDS or (words and re.search("(ed|ing|ly)$", word)):
                break
            words.append(word)
            # A second word that ends in s is a plural or a verb. Either way the name is over.
            if len(words) > 1 and re.search("[^s']s$", word):
                break
        if 0 < len(words) < 4:
            name = " ".join(words)
            made = re.match(r" of (\w+)", sentence[found.end() + len(name) :])
            yield name + made[0] if made and made[1] not in FUNCTION_WORDS else name
