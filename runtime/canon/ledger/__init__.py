"""The record of facts: what is true, what each character believes, and what the player has seen."""

from .delta import Amendment, Assertion, Deed, Delta, Mention, Report, Statement, ThreadMove
from .layer import Layer
from .ledger import Ledger
from .records import Claim, Entity, Event, Source, Thread
from .relations import RELATIONS, Relation, relation

__all__ = [
    "RELATIONS",
    "Amendment",
    "Assertion",
    "Claim",
    "Deed",
    "Delta",
    "Entity",
    "Event",
    "Layer",
    "Ledger",
    "Mention",
    "Relation",
    "Report",
    "Source",
    "Statement",
    "Thread",
    "ThreadMove",
    "relation",
]
