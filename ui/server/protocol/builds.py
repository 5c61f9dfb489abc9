"""Having a world built from a premise. B stands for /api/studio/builds/{id}.

GET    /api/studio/builder           -> BuilderOffer
POST   /api/studio/builder/estimate  EstimateAsked -> BuildEstimate
GET    /api/studio/builds            -> BuildView[], the one changed last first
POST   /api/studio/builds            NewBuild -> BuildView. It starts at once
GET    B                             -> BuildView. Poll this while it is `running`
DELETE B                             -> BuildView[], those left. It stops first. Its world stays
POST   B/run                         ResumeBuild -> BuildView. 409 if it is running
DELETE B/run                         -> BuildView, once it has stopped. Finished work is kept
GET    B/batches                     -> BuildBatch[]
GET    B/graph                       -> ConceptGraph
GET    B/report                      -> BuildReport
POST   B/world                       -> WorldCard. A build puts its world in the library when it
                                     ends, and this does so again only if that world is gone
"""

from pydantic import Field

from ....runtime.models.status import ModelProgress
from ....studio.builder import BuildEstimate, BuildReport, Cap, ConceptGraph, Order, Prices
from ....studio.builder.builds import BuildStatus
from ....studio.builder.following import BuildBatch, BuilderOffer
from ....studio.builder.records import FEWEST_CONCEPTS, MOST_CONCEPTS
from .base import Asked

__all__ = ["BuildBatch", "BuildEstimate", "BuildReport", "BuilderOffer", "ConceptGraph"]


class EstimateAsked(Asked):
    concepts: int = Field(ge=FEWEST_CONCEPTS, le=MOST_CONCEPTS)
    prices: Prices | None = None
    # As in `BuilderOffer`.
    small: bool = False


class NewBuild(Asked):
    order: Order
    cap: Cap = Cap()


class ResumeBuild(Asked):
    """Without `cap`, the old one holds."""

    cap: Cap | None = None


class BuildView(BuildStatus):
    running: bool
    # Of a model that it may be waiting for, while that is fetched or loaded.
    loading: ModelProgress | None
