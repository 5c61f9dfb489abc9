"""A setting's concepts and the edges between them, kept in the ledger, and what may not join."""

from ...runtime.canon.ledger.relations import CONCEPT_RELATIONS
from .graph import Link
from .network import Network
from .spelling import EDGE_NAMES, normalised
from .wording import described

__all__ = ["CONCEPT_RELATIONS", "EDGE_NAMES", "Link", "Network", "described", "normalised"]
