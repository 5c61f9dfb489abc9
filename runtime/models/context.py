"""How much a server's model can read, and whether it read all that was sent."""

import re
from typing import Any

from .endpoint import Endpoint
from .failures import Failure, count, dig
from .model import ModelError, Request

_UNSPACED = re.compile(r"[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")


async def discover_context(endpoint: Endpoint, kind: str, model: str) -> int | None:
    """The window in use, which for a local server is often far below what the model allows."""
    root = endpoint.address.removesuffix("/v1")
    places = [
        (("openrouter", "vllm"), f"{endpoint.address}/models", _listed),
        (("llamacpp",), f"{root}/props", _llamacpp),
        (("ollama",), f"{root}/api/ps", _ollama),
        (("lmstudio",), f"{root}/api/v1/models", _lmstudio),
    ]
    for kinds, url, read in places:
        if kind in (*kinds, "custom"):
            try:
                if size := count(read(await endpoint.get(url), model)):
                    return size
            except (Failure, ModelError) as error:
                if isinstance(error, ModelError) and error.code == "unreachable":
                    break
    return None


def _find(rows: Any, field: str, *names: str) -> Any:
    rows = rows if isinstance(rows, list) else []
    return next((row for name in names for row in rows if dig(row, field) == name), None)


def _listed(data: Any, model: str) -> Any:
    # OpenRouter lists `name:nitro` and other routing variants under the bare name.
    row = _find(dig(data, "data"), "id", model, model.partition(":")[0])
    return dig(row, "max_model_len") or dig(row, "context_length") or dig(row, "context_window")


def _llamacpp(data: Any, model: str) -> Any:
    return dig(data, "default_generation_settings", "n_ctx")


def _ollama(data: Any, model: str) -> Any:
    return dig(_find(dig(data, "models"), "name", model, f"{model}:latest"), "context_length")


def _lmstudio(data: Any, model: str) -> Any:
    row = _find(dig(data, "models"), "key", model, model.partition(":")[0])
    instances = dig(row, "loaded_instances")
    return dig(_find(instances, "id", model) or dig(instances, 0), "config", "context_length")


def looks_truncated(request: Request, prompt_tokens: int | None) -> bool:
    """Whether the server counted fewer tokens than even a thrifty tokenizer would need."""
    text = " ".join(message["content"] for message in request.messages)
    if not prompt_tokens or prompt_tokens + 200 >= len(text) / (6.5 if text.isascii() else 2):
        return False
    # A run of one character, such as a rule of dashes, may be a single token.
    text = re.sub(r"(.)\1{2,}", r"\1", text, flags=re.DOTALL)
    unspaced = len(_UNSPACED.findall(text))
    fewest = unspaced / 2 + (len(text) - unspaced) / 6.5
    return prompt_tokens + 200 < fewest
