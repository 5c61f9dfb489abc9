"""Concepts written briefly."""

from taleloom.studio.concepts import Concept, Edge
from taleloom.studio.network import Network


def concept(name, kind="place", *edges, says=None, **rest):
    """An edge is written as "relation: target"."""
    edges = [Edge(relation=relation, to=to) for relation, to in (e.split(": ") for e in edges)]
    definition = f"The {kind} called {name}." if says is None else says
    return Concept(name=name, kind=kind, definition=definition, edges=edges, **rest)


def network_of(*concepts, banned=()):
    network = Network(banned=banned)
    network.add(*concepts)
    return network
