"""How many tokens a text takes, without knowing the model's tokenizer."""

from collections.abc import Iterable

from ..models.model import Message

# A chat template's marks around each message.
_PER_MESSAGE = 6


def count_tokens(text: str) -> int:
    """An estimate that errs high: 3.5 Latin letters a token, 1.5 tokens a Han or kana character.

    Tokenizers work on UTF-8, and the longer a character is there, the rarer it was in training.
    """
    extra_bytes = 0 if text.isascii() else len(text.encode()) - len(text)
    return int(len(text) / 3.5 + extra_bytes * 0.6) + 1


def count_messages(messages: Iterable[Message]) -> int:
    return count_texts(message["content"] for message in messages)


def count_texts(messages: Iterable[str]) -> int:
    return sum(count_tokens(text) + _PER_MESSAGE for text in messages)
