"""Turns the many ways a server says no into one `ModelError` that names the cause."""

import json
import re
import time
from collections.abc import Mapping
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from typing import Any

from .model import ContextFullError, ModelError

_OVERFLOW = re.compile(
    r"context[ _](length|size|window|limit)|maximum context|(prompt|input) is too long"
    r"|max(imum)?[ _]model[ _]len|exceeds the maximum number of tokens"
)
_WINDOW = re.compile(
    r"(?:context (?:length|size|window)|model length)(?: is| of)?(?: only)?[ :(]+(\d[\d,]*)"
    r"|> (\d[\d,]*) maximum|tokens allowed \((\d[\d,]*)|\+ \d+ > (\d+)"
)
_TO_ENTER_KEY = "`taleloom model set --ask-key` asks for it."
_TO_LIST = "`taleloom model list` shows what it has."
_WRONG_KEY = re.compile(
    r"(invalid|incorrect|missing|valid)[ _](x-)?api[ _-]?key|api[ _]key[ _](not|is|invalid|exp)"
    r"|authentication_error"
)
_NO_CREDIT = re.compile(r"insufficient[ _](quota|balance|credit)|credit balance")
_NO_MODEL = re.compile(
    r"model_not_found|(unknown|invalid|no such|not a valid) model|no models? loaded|no endpoints"
    r"|\bmodel.{0,120}(not found|not exist)|^model: "
)
_FILTER = re.compile(r"content[ _](filter|policy)|moderation|prohibited_content")
_TEMPLATE = re.compile(r"jinja|chat template|roles must alternate|raise_exception|system role")
# Inside a stream, Anthropic gives an error's type and no status.
_STATUSES = {
    "invalid_request_error": 400,
    "billing_error": 402,
    "permission_error": 403,
    "request_too_large": 413,
    "rate_limit_error": 429,
    "overloaded_error": 529,
}


@dataclass
class Failure(Exception):
    """What the server said, whatever shape it came in, with the key already removed."""

    status: int | None
    said: str
    label: str = ""
    parameter: str = ""
    window: int | None = None
    wait: float | None = None

    @property
    def words(self) -> str:
        return f"{self.said} {self.label}".lower()


class PassingError(ModelError):
    """A failure that may be over by the next attempt. `wait` is the pause the server asked for."""

    def __init__(self, code: str, message: str, hint: str, wait: float | None = None) -> None:
        super().__init__(code, message, hint)
        self.wait = wait


def dig(data: Any, *path: str | int) -> Any:
    """The value at `path` in foreign JSON, or None if anything on the way is not as expected."""
    for step in path:
        try:
            data = data[step] if isinstance(data, dict | list) else None  # type: ignore[index]
        except (LookupError, TypeError):
            return None
    return data


def count(value: Any) -> int | None:
    return value if type(value) is int and value >= 0 else None


def error_in(body: Any) -> Any:
    """The error that a body or an event holds, if any."""
    body = dig(body, 0) if isinstance(body, list) else body
    if dig(body, "object") == "error":
        return body
    return dig(body, "error") or dig(body, "choices", 0, "error")


def read_failure(
    status: int | None, body: Any, headers: Mapping[str, str], key: str | None
) -> Failure:
    error = error_in(body) or body
    said = error if isinstance(error, str) else dig(error, "message") or dig(error, "detail")
    if not isinstance(said, str):
        said = json.dumps(said or error, ensure_ascii=False) if error else ""
    # OpenRouter's own message is only "Provider returned error".
    if isinstance(raw := dig(error, "metadata", "raw"), str):
        said += f": {raw}"
    if key:
        # A stand-in key such as "x" must not be cut out of other words.
        pattern = re.escape(key) if len(key) >= 8 else rf"(?<!\w){re.escape(key)}(?!\w)"
        said = re.sub(pattern, "[key]", said)
    said = "" if said.lstrip().startswith("<") else re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", said)
    code = dig(error, "code")
    if status is None and re.fullmatch(r"[45]\d\d", str(code)):
        status = int(code)
    if status is None and dig(body, "type") == "error":
        status = _STATUSES.get(str(dig(error, "type")))
    return Failure(
        status,
        said.strip()[:2000],
        label=" ".join(str(dig(error, name) or "") for name in ("code", "type", "status")),
        parameter=str(dig(error, "param") or ""),
        window=count(dig(error, "n_ctx")),
        wait=_wait(headers, error),
    )


def _wait(headers: Mapping[str, str], error: Any) -> float | None:
    header = headers.get("retry-after", "").strip()
    if re.fullmatch(r"\d{1,9}(\.\d+)?", header):
        return float(header)
    try:
        return max(0.0, parsedate_to_datetime(header).timestamp() - time.time())
    except (ValueError, OverflowError):
        delay = re.search(r'"retryDelay": "(\d{1,9}(?:\.\d+)?)s"', json.dumps(error))
        return float(delay[1]) if delay else None


def diagnose(failure: Failure, server: str, model: str, has_key: bool) -> ModelError:
    """`server` is a name that can begin a sentence."""
    status, words, wait = failure.status, failure.words, failure.wait
    short = failure.said if len(failure.said) <= 300 else failure.said[:300] + "…"
    quote = f' It said: "{short}"' if short else ""

    # No quote here: servers repeat parts of the key.
    if status == 401 or _WRONG_KEY.search(words):
        if has_key:
            hint = "Check the key, and enter it again."
            return ModelError("wrong-key", f"{server} refused the key.", hint, _TO_ENTER_KEY)
        return no_key(server)
    if status == 402 or _NO_CREDIT.search(words):
        told = ("no-credit", f"{server} says the account is out of credit.{quote}")
        hint = "Add credit, or choose another model."
        return (
            PassingError(*told, hint, wait)
            if status == 402 and wait is not None
            else ModelError(*told, hint)
        )
    if status == 429:
        message = f"{server} is limiting how often it may be asked.{quote}"
        return PassingError("rate-limit", message, "Wait a little, then try again.", wait)
    if status == 413 or _OVERFLOW.search(words):
        named = _WINDOW.search(words)
        size = failure.window or (int(named[named.lastindex or 0].replace(",", "")) if named else 0)
        return ContextFullError(
            "The prompt does not fit the model's context"
            + (f" of {size:,} tokens." if size else "."),
            "Shorten the message, or give the model a larger context.",
            size or None,
        )
    if _FILTER.search(words):
        return filtered(server)
    if _NO_MODEL.search(words):
        message = f"{server} has no model called '{model}'.{quote}"
        return ModelError("unknown-model", message, "Choose another model.", _TO_LIST)
    if status == 403:
        message = f"{server} does not allow this request.{quote}"
        return ModelError("forbidden", message, "Check that the key may use this model.")
    if status in (404, 405) or "unexpected endpoint" in words:
        return wrong_address(server, quote)
    if _TEMPLATE.search(words):
        message = f"The model's chat template refused the conversation.{quote}"
        return ModelError("template", message, "Choose another model, or another template for it.")
    if status is None or status == 408 or status >= 500:
        message = f"{server} failed{f' with status {status}' if status else ''}.{quote}"
        return PassingError("server-error", message, "Try again in a moment.", wait)
    message = f"{server} refused the request with status {status}.{quote}"
    return ModelError("refused", message, "Check the model's name and settings.")


def no_key(server: str) -> ModelError:
    return ModelError("no-key", f"{server} needs a key.", "Enter one.", _TO_ENTER_KEY)


def filtered(server: str) -> ModelError:
    return ModelError(
        "filtered",
        f"{server} blocked the reply with its content filter.",
        "Reword the message, or choose another model.",
    )


def wrong_address(server: str, detail: str = "") -> ModelError:
    return ModelError(
        "wrong-address",
        f"{server} answered, but not as a model server does.{detail}",
        "Check the base URL: most end in /v1.",
    )
