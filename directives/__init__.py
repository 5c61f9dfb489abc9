"""A model's reply, read as prose and effects. Nothing here changes state."""

from .reply import Reply, ReplyParser, parse_reply

__all__ = ["Reply", "ReplyParser", "parse_reply"]
