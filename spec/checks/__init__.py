"""What is wrong with a world that has the right shape.

An error is certainly wrong; a warning may be meant, and the world plays in spite of it.
"""

from collections.abc import Mapping

from ..problems import Place, Problem
from ..world import World
from .captures import check_captures
from .facts import check_facts
from .findings import Findings
from .ids import check_ids
from .looks import check_looks
from .lore import check_lore
from .panels import check_panels
from .parts import check_actions, check_audio, check_greetings
from .patterns import check_patterns
from .rules import check_invariants, check_rules
from .variables import check_variables
from .wiring import Wiring

__all__ = ["check_world"]


def check_world(world: World, unread: Mapping[Place, str] | None = None) -> list[Problem]:
    """`unread` is the text that did not load, by place. Nothing that may follow from it is said."""
    findings = Findings(world, unread or {})
    wiring = Wiring(findings)
    check_ids(findings)
    check_variables(findings)
    check_greetings(findings)
    check_lore(findings)
    check_facts(findings, wiring)
    check_actions(findings, wiring)
    check_audio(findings)
    check_rules(findings, wiring)
    check_invariants(findings)
    check_captures(findings, wiring)
    check_looks(findings)
    check_panels(findings)
    check_patterns(findings)
    return findings.problems
