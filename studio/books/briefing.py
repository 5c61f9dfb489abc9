"""What agents are told of a book. Its size does not depend on the book's length."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain

from ...runtime.canon.findings import Finding
from ...runtime.canon.ledger import Claim, Ledger
from ...runtime.canon.ledger.ledger import name_key
from ...runtime.canon.ledger.relations import DEAD, GONE, LOCATED_IN, STATUS, TIME
from ...runtime.canon.proposing import Proposer
from ...runtime.canon.questions import end_of
from ...runtime.prompt.budget import ContextLayer, pack
from ...spec.keywords import fold
from ..answers import words
from .callings import is_named
from .changes import wanted
from .knowing import is_hidden, keepers_of
from .plans import Arc, Contract, StoryEngine
from .records import Steering
from .sitting import Sitting
from .standing import Standing
from .threads import promised

_MOST_TOKENS = 3000
_LONGEST_LORE, _ENDING_TOKENS = 900, 250
# What was so in one chapter may have passed since, without a word.
PASSING = LOCATED_IN, TIME, "condition", "wants"
_MOST_THREADS, _MOST_EPISODES, _EPISODES_LENGTH = 14, 20, 5000


def lines(labelled: Mapping[str, object]) -> str:
    def text(value: object) -> str:
        return "; ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)

    return "\n".join(f"{label}: {text(value)}" for label, value in labelled.items() if value)


def numbered(texts: Iterable[str]) -> str:
    return "\n".join(f"{number}. {text}" for number, text in enumerate(texts, 1))


def wishes(steering: Steering) -> str:
    return lines(
        {
            "Premise": steering.premise,
            "Genre": steering.genre,
            "Language to write in": steering.language,
            "The author's intent for the book": steering.intent,
            "The author's wish for the next chapters": steering.focus,
        }
    )


def engine_told(engine: StoryEngine) -> str:
    return lines(
        {
            "Core experience": engine.experience,
            "Recurring situation": engine.situation,
            "Opposition": engine.opposition,
            "Scarcity": engine.scarcity,
            "Cost of failure": engine.failure_cost,
            "The book's question": engine.question,
        }
    )


def laws(engine: StoryEngine) -> str:
    costs = (f"Each use of {each.name} costs {each.cost}" for each in engine.abilities)
    return "\n".join((*engine.rules, *costs))


def people(sitting: Sitting, names: Sequence[str] | None = None) -> str:
    """How each decides. With no names, those of the cast who are alive."""
    ledger = sitting.standing.ledger
    ids = None if names is None else set(map(ledger.id_of, names))
    return "\n".join(
        f"{each.name}. "
        + lines(
            {
                "Wants": each.wants,
                "Method": each.method,
                "Fears": each.fears,
                "Will not": each.boundary,
            }
        ).replace("\n", " | ")
        for each in sitting.engine.cast
        if (not is_dead(ledger, each.name) if ids is None else ledger.id_of(each.name) in ids)
    )


def is_dead(ledger: Ledger, name: str) -> bool:
    return ledger.truth.holds(ledger.id_of(name), STATUS, DEAD)


def arc_told(arc: Arc | None) -> str:
    if arc is None:
        return ""
    title = f"{arc.title} (the finale)" if arc.finale else arc.title
    head = {"Arc": title, "Goal": arc.goal, "Resistance": arc.resistance, "Cost": arc.cost}
    met = (f"{c.text} ({'LACKING' if c.met_in is None else 'met'})" for c in arc.conditions)
    return f"{lines(head)}\nIt closes when:\n{numbered(met)}"


def threads_told(standing: Standing) -> str:
    """Those that a chapter promised come first, since the book cannot end without them."""
    owed, open = promised(standing.chapters), (each for each in standing.threads() if each.open)
    found = sorted(open, key=lambda each: name_key(each.title) not in owed)[:_MOST_THREADS]
    return "\n".join(
        f"- {t.title} [{t.status}, {t.kind}, planted in chapter {t.planted_in}] {t.payoff}".strip()
        for t in found
    )


def contract_told(contract: Contract) -> str:
    steps = [f"{step.move.replace('_', ' ')} “{step.title}”" for step in contract.threads]
    told = {
        "Title": contract.title,
        "Viewpoint": contract.viewpoint,
        "Cast": contract.cast,
        "Place": contract.place,
        "Goal": contract.goal,
        "Obstacle": contract.obstacle,
        "Hard choice": contract.choice,
        "Payoff": contract.payoff,
        "Next pressure": contract.next_pressure,
        "New to the reader": contract.introduces,
        "Threads": steps,
    }
    return f"{lines(told)}\nChanges:\n{numbered(map(wanted, contract.changes))}"


def episodes_told(episodes: Sequence[str]) -> str:
    """The first of them, which share one budget."""
    shown = episodes[:_MOST_EPISODES]
    return numbered(words(each, _EPISODES_LENGTH // len(shown)) for each in shown)


def subject_of(contract: Contract) -> str:
    """What to look for in the archive."""
    changes = " ".join(map(wanted, contract.changes))
    return f"{contract.place} {contract.goal} {contract.obstacle} {contract.choice} {changes}"


def ending(standing: Standing, tokens: int = _ENDING_TOKENS) -> str:
    """Of the last chapter, from the start of a paragraph if one is near."""
    whole = standing.recent[-1] if standing.recent else ""
    text = end_of(whole, tokens)
    start = text.find("\n", 0, len(text) // 2) if text != whole else -1
    return text[start + 1 :].strip()


def fact_told(ledger: Ledger, claim: Claim) -> str:
    sentence = ledger.sentence(claim)
    if claim.told_by:
        return f"{sentence} [so {ledger.name(claim.told_by)} said]"
    passing = claim.relation in PASSING and claim.source.at
    return f"{sentence} [as of chapter {claim.source.at}]" if passing else sentence


def _secrecy(ledger: Ledger, claim: Claim) -> str:
    if not is_hidden(ledger, claim):
        return ""
    return f" [SECRET, known to {', '.join(keepers_of(ledger, claim)) or 'nobody'}]"


def names_told(ledger: Ledger, text: str, *, others: bool = False) -> Iterator[str]:
    """Who and what the text names. The `others` follow, the latest first."""
    latest, folded = list(reversed(ledger.entities.values())), fold(text)
    near = (each for each in latest if any(word in folded for word in fold(each.name).split()))
    named = (each for each in near if is_named(each.name, text, whole=each.kind != "person"))
    seen: set[str] = set()
    for each in chain(named, latest if others else ()):
        if each.id not in seen and (others or each.about or each.aliases):
            seen.add(each.id)
            also = f"; also {', '.join(each.aliases[:4])}" if each.aliases else ""
            yield f"{each.name} ({each.kind}{also}) {words(each.about, 200)}".strip()


def ended(ledger: Ledger) -> Iterator[Claim]:
    """Who is dead and what is gone, the latest first."""
    claims = (c for c in reversed(ledger.truth.claims.values()) if c.relation == STATUS)
    return (c for c in claims if not c.until and fold(c.value) in (DEAD, *GONE))


class Archive:
    """What bears on a subject, within a budget. With a `knower`, only the facts that they know."""

    def __init__(
        self, standing: Standing, about: str, names: Sequence[str], tokens: int, knower: str = ""
    ) -> None:
        ledger, self._claims = standing.ledger, dict[str, Claim]()

        def facts() -> Iterator[str]:
            found = (
                standing.known_to(knower, about, names) if knower else standing.facts(about, names)
            )
            for claim in found:
                told = fact_told(ledger, claim) + ("" if knower else _secrecy(ledger, claim))
                if told not in self._claims:
                    self._claims[told] = claim
                    yield told

        lore = (
            f"{each.name}{' [SECRET]' * each.hidden}: {each.text[:_LONGEST_LORE]}"
            for each in standing.lore(about)
        )
        layers = [
            ContextLayer("dead-and-gone", 0.05, map(ledger.sentence, ended(ledger))),
            ContextLayer("names", 0.1, names_told(ledger, " ".join((about, *names)), others=True)),
            ContextLayer("story-so-far", 0.25, standing.story_so_far(about)),
            ContextLayer("lore", 0.25, lore),
            ContextLayer("facts", 0.3, facts()),
        ]
        # The rest is the author's view of the book.
        packed = pack(layers[-1:] if knower else layers, tokens)
        # In the order of their numbers, by which an answer cites them.
        self.facts = [self._claims[told] for told in packed["facts"]]
        self.parts = {name: "\n".join(texts) for name, texts in packed.items()}
        self.parts["facts"] = numbered(packed["facts"])

    def fact(self, number: int) -> Claim | None:
        return self.facts[number - 1] if 0 < number <= len(self.facts) else None


async def room_in(proposer: Proposer) -> int:
    """The tokens that an archive may take."""
    return min(await proposer.context() // 5, _MOST_TOKENS)


def findings_told(findings: Iterable[Finding]) -> str:
    return numbered(
        f"{each.message} {each.repair}".strip() + (f" At: “{each.quote}”" if each.quote else "")
        for each in findings
    )
