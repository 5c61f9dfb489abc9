"""Nobody is on both sides of a quarrel without a word about it."""

from collections.abc import Iterator

from ....runtime.canon.findings import Finding
from ...network.wording import stated
from ..case import Case
from .reading import words

_DIVIDED = words(
    r"""spy, spies, spying, secret\w*, traitor\w*, betray\w*, double, inform\w+, infiltrat\w+, torn,
    rebel\w*, dissent\w*, dissident, heretic\w*, reform\w*, renegade, splinter, faction, defect\w*,
    former\w*, once, both, within, inside, against, plot\w*, resent\w*, oppos\w+, rival\w*, hate""",
    "密 裏切 反 叛 间谍 卧底 スパイ",
)


def check(case: Case) -> Iterator[Finding]:
    own, setting = case.concept, case.setting
    if _DIVIDED.search(own.definition):
        return
    # Rival guilds are both part of their city, so only the sides that it joins itself count.
    sides = [each.name for each in case.neighbours("part_of") if each.kind == "group"]
    for index, side in enumerate(sides):
        foes = setting.neighbours(side, "opposes")
        edges = (
            edge
            for edge in own.edges
            if setting.ledger.id_of(edge.to) == setting.ledger.id_of(side)
        )
        quote = next(map(stated, edges), own.name)
        if own.name in foes:
            message = f"{own.name} belongs to {side} and opposes it, and nothing says why."
        elif foe := next((other for other in sides[:index] if other in foes), None):
            message = f"{own.name} belongs to both {foe} and {side}, which oppose each other."
        else:
            continue
        repair = f"{message} Choose one side, or tell of the divided loyalty."
        yield Finding("allegiance", message, quote, repair)
