"""From a premise to a consistent setting, and from that to a playable world.

`Builds.create` stores the order. `await run_build(works, id, models, data_dir, progress)`, with
`models` a `ChosenModels`, runs or resumes it; `Builds` reads it at any time.
"""

from .builds import Builds, BuildStatus, ConceptGraph
from .estimate import BuildEstimate, estimate
from .records import Cap, Order, Prices
from .report import BuildReport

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
]
