"""What is wrong with a world that has the right shape.

An error is certainly wrong; a warning may be meant, and the world plays in spite of it.
"""

from collections.abc import Mapping

from ..problems import Place, Problem
from ..world import World
from .findings import Findings
from .ids import check_ids
from .parts import check_actions, check_audio, check_entries, check_greetings
from .rules import check_rules
from .variables import check_variables

__all__ = ["check_world"]


def check_world(world: World, unread: Mapping[Place, str] | None = None) -> list[Problem]:
    """`unread` is the text that did not load, by place. Nothing that may follow from it is said."""
    findings = Findings(world, unread or {})
    check_ids(findings)
    check_variables(findings)
    check_greetings(findings)
    check_entries(findings)
    check_actions(findings)
    check_audio(findings)
    check_rules(findings)
    return findings.problems
