"""Locks and messages between the processes that share a database."""

from .hub import Hub, Listener

__all__ = ["Hub", "Listener", "hub_for"]


def hub_for(conninfo: str | None) -> Hub:
    """`conninfo` is PostgreSQL's. SQLite has none, and serves one process."""
    if conninfo is None:
        return Hub()
    from .postgres import PostgresHub

    return PostgresHub(conninfo)
