"""Three reviews of a chapter's text, and which of two versions is the better."""

from .panel import merit, review

__all__ = ["merit", "review"]
