"""Planning: the story engine once, one arc at a time, and only the next chapter in detail."""

from .arcs import open_arc
from .checks import contract_findings, engine_faults
from .contracts import draft_contract
from .engines import draft_engine

__all__ = ["contract_findings", "draft_contract", "draft_engine", "engine_faults", "open_arc"]
