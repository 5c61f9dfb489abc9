"""From a premise to a consistent setting, and from that to a playable world.

`Builds.create` stores the order, `run_build` runs or resumes it, and `Builds` reads it at any time.
"""

from ..spending import Cap, Prices
from .builds import Builds, BuildStatus, ConceptGraph
from .estimate import BuildEstimate, estimate
from .records import Order
from .report import BuildReport, report_text
from .running import run_build

__all__ = [
    "BuildEstimate",
    "BuildReport",
    "BuildStatus",
    "Builds",
    "Cap",
    "ConceptGraph",
    "Order",
    "Prices",
    "estimate",
    "report_text",
    "run_build",
]
