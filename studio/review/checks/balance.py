"""Boundless power has a price."""

from collections.abc import Iterator

from ....runtime.canon.findings import Finding
from ..case import Case
from .reading import HEARSAY, said, words

_BOUNDLESS = words(
    r"""(?:unlimited|limitless|infinite|boundless) (?:\w+ )?(?:power|magic|strength|mana|wishes),
    omnipotent, omnipotence, all-powerful, invincible, invulnerable, can do anything,
    grants? (?:any|every) wish, kills? any(?:one|thing) instantly""",
    "全知全能 無敵 无敌 无所不能 無限の力 无限的力量",
)
_PRICE = words(
    r"""cost\w*, price, toll, pay\w*, limit, limited, weakness, drawback, drain\w*, consum\w+,
    demand\w*, requir\w+, sacrific\w+, exchange, but, yet, though, although, however, only, except,
    unless, until, while, as long as, cannot, can't, must, lose, once a""",
    "代償 代价 弱点 ただし しかし だが 但 只 除非",
)
_SOUGHT = words(r"seeks?, wants?, craves?, promis\w+, worship\w*, hopes?, hunts? for")


def check(case: Case) -> Iterator[Finding]:
    name, text = case.concept.name, case.concept.definition
    if not (power := said(_BOUNDLESS, text)) or case.neighbours("requires"):
        return
    if not (said(_PRICE, text) or HEARSAY.search(text) or _SOUGHT.search(text)):
        message = f"{name} has a power without bounds (“{power}”), and no cost or limit."
        yield Finding("balance", message, power, f"{message} Say what it costs, or cannot do.")
