"""Reads the events of one reply, and judges how it ended."""

import re
from typing import Any

from .failures import PassingError, count, dig, filtered
from .model import Finish, ModelError, Reasoning, Remark, Text

_ONLY_THOUGHT = re.compile(r"\s*<think>(?:(?!</think>).)*(?:</think>\s*)?", re.DOTALL)
_FILTERS = ("content_filter", "safety", "prohibited_content", "refusal", "recitation")
_BREAKDOWNS = ("error", "abort", "aborted", "insufficient_system_resource")


class Reply:
    def __init__(self, server: str) -> None:
        self.reason: str | None = None
        self._server = server
        self._text = ""
        self._half_pair = ""
        self._reasoned = False
        self._refused = False
        self._usage: Any = None
        self._timings: Any = None

    def read(self, event: Any) -> list[Text | Reasoning]:
        self._usage = dig(event, "usage") or self._usage
        self._timings = dig(event, "timings") or self._timings
        choice = dig(event, "choices", 0)
        if reason := dig(choice, "finish_reason"):
            self.reason = str(reason).lower()
        delta = dig(choice, "delta") or dig(choice, "message")
        self._refused |= bool(dig(delta, "refusal"))
        thought = text_in(dig(delta, "reasoning_content") or dig(delta, "reasoning"))
        thought = thought or text_in(dig(delta, "reasoning_details"))
        return self._chunks(thought, text_in(dig(delta, "content")))

    def _chunks(self, thought: str, text: str) -> list[Text | Reasoning]:
        chunks: list[Text | Reasoning] = []
        if thought:
            self._reasoned = True
            chunks.append(Reasoning(_whole(thought)))
        # JSON escapes let a server cut an emoji in two between events.
        text, self._half_pair = self._half_pair + text, ""
        if "\ud800" <= text[-1:] <= "\udbff":
            text, self._half_pair = text[:-1], text[-1]
        if text := _whole(text):
            self._text += text
            chunks.append(Text(text))
        return chunks

    def remarks(self) -> list[Remark]:
        """What to tell the user of a reply that can be kept. Raises for one that cannot."""
        server, reason = self._server, self.reason
        if reason is None:
            raise PassingError(
                "cut-off", f"{server} broke off before the reply's end.", "Try again."
            )
        if reason in _BREAKDOWNS:
            message = f"{server} gave up part-way through the reply ({reason})."
            raise PassingError("server-error", message, "Try again in a moment.")
        blocked = self._refused or reason.startswith(_FILTERS)
        only_thought = bool(_ONLY_THOUGHT.fullmatch(self._text))
        if self._text.strip() and not only_thought:
            return [Remark("The server's content filter cut this reply short.")] if blocked else []
        if blocked:
            raise filtered(server)
        if reason == "length":
            raise ModelError(
                "spent-on-reasoning",
                "The model spent the whole length of its reply on reasoning.",
                "Turn its thinking off, allow longer replies, or choose another model.",
            )
        did = "reasoned, but wrote no reply" if self._reasoned or only_thought else "wrote nothing"
        raise ModelError("empty-reply", f"The model {did}.", "Try again, or choose another model.")

    def finish(self) -> Finish:
        usage, timings = self._usage, self._timings
        # llama.cpp sends its timings even unasked. `prompt_n` leaves out what was cached.
        fresh, kept = count(dig(timings, "prompt_n")), count(dig(timings, "cache_n"))
        reason = self.reason or "stop"
        return Finish(
            "content_filter" if reason.startswith(_FILTERS) else reason,
            prompt_tokens=_first_count(
                dig(usage, "prompt_tokens"), None if fresh is None or kept is None else fresh + kept
            ),
            cached_tokens=_first_count(
                dig(usage, "prompt_tokens_details", "cached_tokens"),
                dig(usage, "prompt_cache_hit_tokens"),
                kept,
            ),
            reply_tokens=_first_count(dig(usage, "completion_tokens"), dig(timings, "predicted_n")),
        )


def _first_count(*values: Any) -> int | None:
    return next((value for value in values if count(value) is not None), None)


def text_in(content: Any) -> str:
    if isinstance(content, list):
        return "".join(text_in(dig(part, "text") or dig(part, "summary")) for part in content)
    return content if isinstance(content, str) else ""


def _whole(text: str) -> str:
    """Joins surrogate pairs and replaces lone halves, which no database would store."""
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
