"""The terms that a text is indexed and searched by."""

import re
from functools import lru_cache

import regex

from ...spec.keywords import UNSPACED, fold

# Most English is ASCII but for these, and is then split far more quickly than a pattern could.
_TYPOGRAPHY = "“”‘—–"
_ASCII_WORDS = bytes(c if chr(c).isalnum() or chr(c) == "'" else 32 for c in range(256))
_LOOSE_APOSTROPHE = re.compile(r"'(?:(?![a-z])|(?<![a-z0-9]'))")
_WORD = regex.compile(r"[\p{L}\p{N}\p{M}]+(?:'\p{L}+)*")
_UNSPACED_RUN = re.compile(f"({UNSPACED.pattern}+)")
_COMMON_HAN = "的了是在我你他她它们們这這那有和就不也都着著吗嗎呢吧啊么麼什哪把一个個私僕何"
_GRAMMAR = regex.compile(rf"[\p{{Hiragana}}{_COMMON_HAN}]")
_TELLING_HAN = rf"[^\P{{Han}}{_COMMON_HAN}]"
_HAN_WORD = regex.compile(f"(?<!{_TELLING_HAN}){_TELLING_HAN}(?!{_TELLING_HAN})")
# A Korean word comes before its particles.
_SYLLABLE = regex.compile(r"\p{Han}|^\p{Hangul}")

COMMON_ENGLISH = frozenset(
    """a about after again all also am an and any are as at be because been before being both but
    by can could did do does doing down each for from had has have having he her here hers herself
    him himself his how i if in into is it its itself just me might more most must my myself no nor
    not now of off on once only or other our ours out over own same shall she should so some such
    than that the their theirs them themselves then there these they this those through to too
    under until up us very was we were what when where which while who whom whose why will with
    would you your yours yourself""".split()  # noqa: SIM905
)
_IRREGULAR = {
    form: forms.split()[0]
    for forms in """begin began begun, break broke broken, bring brought, build built, buy bought,
    catch caught, child children, choose chose chosen, come came, die died dying, dig dug,
    draw drew drawn, drink drank drunk, drive drove driven, eat ate eaten, fall fell fallen,
    feel felt, fight fought, find found, flee fled, fly flew flown, foot feet,
    forget forgot forgotten, get got gotten, give gave given, go goes going went gone,
    grow grew grown, hear heard, hide hid hidden, hold held, keep kept, knife knives,
    know knew known, lead led, lend lent, lie lied lying, lose lost, make made, man men, meet met,
    pay paid, ride rode ridden, run ran, say said, see saw seen, seek sought, sell sold, send sent,
    shoot shot, sing sang sung, sink sank sunk, sit sat, slay slew slain, sleep slept,
    speak spoke spoken, spend spent, stand stood, steal stole stolen, strike struck,
    swear swore sworn, swim swam, take took taken, teach taught, tell told, thief thieves,
    think thought, throw threw thrown, wake woke woken, wear wore worn, wife wives, win won,
    wolf wolves, woman women, write wrote written""".split(",")  # noqa: SIM905
    for form in forms.split()[1:]
}
_ENDING = re.compile(r"([^aeiouy]*+[aeiouy].*)(?:ing|(?<!e)ed)")
_RUSSIAN_ENDING = regex.compile(r"(?<=...)(?:[ая]ми|[ое]го|[аяоеыи][мх]|[ое]в|[аеиоуыэюяйь]{1,2})$")


def terms_of(text: str) -> list[str]:
    """Its words, less the commonest and their endings, in order."""
    folded = text.lower() if text.isascii() else fold(text)
    for mark in _TYPOGRAPHY:
        folded = folded.replace(mark, " ")
    if folded.isascii():
        words = _LOOSE_APOSTROPHE.sub(" ", folded).encode().translate(_ASCII_WORDS).decode()
        return list(filter(None, map(_stem, words.split())))
    terms: list[str] = []
    for word in _WORD.findall(folded):
        for place, run in enumerate((word,) if word.isascii() else _UNSPACED_RUN.split(word)):
            terms += _grams(run) if place % 2 else [_stem(run)]
    return list(filter(None, terms))


def query_of(text: str) -> dict[str, float]:
    """Its terms, each with how much it says of what is wanted: 1, or less for a vague one."""
    # A Han character is as often half of a word as a whole one, unless it stands alone.
    alone = () if text.isascii() else set(_HAN_WORD.findall(fold(text)))
    return {
        term: _VAGUE_WEIGHT if term not in alone and _is_vague(term) else 1
        for term in terms_of(text)
    }


def _is_vague(term: str) -> bool:
    is_grammar = not term.isascii() and _GRAMMAR.search(term)
    return len(term) == 1 or term in _VAGUE or bool(is_grammar)


def _grams(run: str) -> list[str]:
    """With no spaces to go by, any two characters may be a word, and so may a syllable."""
    grams = [run[start : start + 2] for start in range(len(run) - 1)] + _SYLLABLE.findall(run)
    return [gram for gram in grams if gram.strip(_COMMON_HAN)]


@lru_cache(maxsize=1 << 16)
def _stem(word: str) -> str:
    """One form for a word's plural and tenses; nothing for a word too common to search by."""
    if word.endswith("n't"):
        return ""
    head, _, tail = word.partition("'")
    # The part that counts in `Mara's`, and in `l'épée`.
    word = tail if len(head) < 3 < len(tail) else head
    if word in COMMON_ENGLISH:
        return ""
    word = _IRREGULAR.get(word, word)
    if len(word) < 4 or not word.isalpha():
        return word
    if not word.isascii():
        word = _RUSSIAN_ENDING.sub("", word)
    if word.endswith("s") and not word.endswith(("ss", "us")):
        word = word[:-1]
    if (match := _ENDING.fullmatch(word)) and len(match[1]) > 2:
        word = match[1]
    if len(word) > 3 and (word[-1] == "e" or word[-1] == word[-2]):
        word = word[:-1]
    return word[:-1] + "i" if word.endswith("y") and len(word) > 3 else word


# Words of any story's telling, which may be rare in a short one only by chance.
_VAGUE = frozenset(
    terms_of(
        """always another anything around ask away back bit come continue even ever everything feel
        get go good happen hello hey keep kind know let like little long look make many maybe mean
        moment much need never next nod nothing oh ok okay one please put quite really remember
        right say see seem smile something still sure take tell thank thing think time try turn use
        wait walk want way well yeah yes yet"""
    )
)
_VAGUE_WEIGHT = 0.35
