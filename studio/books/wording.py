"""What the writer and the reviews are both told, in the same words."""

from ...runtime.canon.ledger import relation
from ...runtime.prompt.tokens import count_tokens
from .plans import Change
from .standing import Standing


def stated(change: Change) -> str:
    phrase = relation(change.relation).phrase
    return (
        " ".join(filter(None, (change.subject, phrase, change.value))) if phrase else change.value
    )


def wanted(change: Change) -> str:
    """What must be seen to happen."""
    fact = stated(change).rstrip(".。")
    fact = f"It stops being so that {fact}" if change.ends else fact
    return f"{fact} (learned by {', '.join(change.learned_by)})" if change.learned_by else fact


def last_ending(standing: Standing, tokens: int) -> str:
    text = standing.recent[-1] if standing.recent else ""
    while text and (excess := count_tokens(text) / max(tokens, 1)) > 1:
        text = text[len(text) - int(len(text) / excess) + 1 :]
    return text
