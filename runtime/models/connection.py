"""Which model to use and where it runs. A connection never holds a key."""

import ipaddress
import re
from typing import Annotated, Any, Self
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator, model_validator

from .model import ModelError
from .presets import PRESETS

EMBEDDED = "embedded"
TINY = "embedded:tiny"
_LONGEST_NAME = 100


class Sampling(BaseModel):
    """Each is sent only when it is set."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        str_strip_whitespace=True,
        allow_inf_nan=False,
        # People paste keys into the wrong field.
        hide_input_in_errors=True,
    )

    temperature: Annotated[float, Field(ge=0)] | None = None
    top_p: Annotated[float, Field(gt=0, le=1)] | None = None
    top_k: Annotated[int, Field(ge=0)] | None = None
    min_p: Annotated[float, Field(ge=0, le=1)] | None = None
    frequency_penalty: float | None = None
    presence_penalty: float | None = None

    @classmethod
    def checked(cls, /, **fields: Any) -> Self:
        """Like the constructor, but what a person typed wrongly is a `ModelError`."""
        try:
            return cls(**fields)
        except ValidationError as error:
            raise ModelError(
                "bad-setting", f"A model setting is wrong: {explain(error)}."
            ) from None

    def sampling(self) -> dict[str, float]:
        return self.model_dump(include=set(SAMPLING), exclude_none=True)


SAMPLING = tuple(Sampling.model_fields)


class Connection(Sampling):
    """With neither `preset` nor `base_url`, the model is embedded: it runs on this computer."""

    model: str
    preset: str | None = None
    base_url: str | None = None
    # It paints and cannot write, so it is for the illustrator alone.
    images: bool = False
    context: Annotated[int, Field(ge=256)] | None = None

    # Seconds. The first token waits for a queue, a model to load and the prompt to be read.
    first_token_timeout: Annotated[float, Field(gt=0)] | None = None
    stall_timeout: Annotated[float, Field(gt=0)] | None = None

    @field_validator("preset")
    @classmethod
    def _known_preset(cls, preset: str | None) -> str | None:
        name = re.sub(r"[\s._-]", "", preset or "").lower()
        if name and name not in PRESETS:
            raise ValueError(f"must be one of {', '.join(PRESETS)}")
        return name or None

    @field_validator("base_url")
    @classmethod
    def _tidy_url(cls, url: str | None) -> str | None:
        return tidy_url(url) if url else None

    @model_validator(mode="after")
    def _has_address(self) -> Self:
        if self.preset and not self.address:
            raise ValueError("a custom server needs a base URL")
        if self.images and (not self.address or self.kind == "anthropic"):
            raise ValueError("an image model needs an OpenAI-compatible server")
        return self

    @property
    def address(self) -> str | None:
        """The base URL in use, or None for an embedded model."""
        return self.base_url or (PRESETS[self.preset].base_url if self.preset else None)

    @property
    def kind(self) -> str:
        """The preset whose habits apply: the chosen one, else the one at this address."""
        if self.preset not in (None, "custom"):
            return self.preset
        # A local port says little about which program is behind it.
        hosted = {preset.base_url: name for name, preset in PRESETS.items() if preset.needs_key}
        return hosted.get(self.address, "custom")

    @property
    def paid(self) -> bool:
        """Whether a call may cost money: anything but a model on the user's own network."""
        if not self.address:
            return False
        # A service stays one behind a gateway, and Ollama passes its cloud models on.
        hosted = PRESETS[self.kind].needs_key or self.model.endswith((":cloud", "-cloud"))
        return hosted or not _is_nearby(urlsplit(self.address).hostname or "")

    @property
    def local(self) -> bool:
        """Whether it runs on this computer."""
        return not self.address or (is_loopback(self.address) and not self.paid)

    def require_model(self) -> None:
        """Refuses a connection that could not be opened whatever the server says."""
        if not self.model:
            raise ModelError(
                "no-model",
                "No model is named.",
                in_terminal="`taleloom model list` shows the choices.",
            )
        if not self.address and not is_embedded(self.model):
            raise ModelError(
                "unknown-model",
                f"'{self.model}' is not an embedded model, and no server is named.",
                f"Use {EMBEDDED}, {TINY} or a .gguf file, or give the server's address.",
                "That is --base-url.",
            )


def is_embedded(model: str) -> bool:
    return model in (EMBEDDED, TINY) or model.lower().endswith(".gguf")


def one_line(typed: str) -> str:
    """A short name, as it can be shown anywhere."""
    name = " ".join(typed.split())
    if len(name) > _LONGEST_NAME or re.search(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", name):
        raise ValueError(f"must be plain text of at most {_LONGEST_NAME} characters")
    return name


def is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def tidy_url(typed: str) -> str:
    """One spelling for each server, since keys are filed under it. It never adds `/v1`."""
    url = typed.strip().strip("\"'")
    try:
        parts = urlsplit(url if "://" in url else f"//{url}")
        host, port = parts.hostname or "", parts.port
        host.encode("idna")
    except ValueError:
        raise ValueError("has a host or port that cannot be read") from None
    scheme = parts.scheme or ("http" if _is_nearby(host) else "https")
    if scheme not in ("http", "https") or not host or re.search(r"[\s\x00-\x1f\x7f]", url):
        raise ValueError("must be a web address, such as http://localhost:11434/v1")
    if "@" in parts.netloc or parts.query:
        raise ValueError("must hold no password, key or query; a key is given separately")
    host = f"[{host}]" if ":" in host else host
    if port is not None and port != {"http": 80, "https": 443}[scheme]:
        host += f":{port}"
    return f"{scheme}://{host}{parts.path.rstrip('/').removesuffix('/chat/completions')}"


def _is_nearby(host: str) -> bool:
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith((".local", ".lan"))


def explain(error: ValidationError) -> str:
    """Pydantic's complaints on one line, without the values."""
    return "; ".join(
        f"{'.'.join(map(str, problem['loc']))}: {problem['msg']}".removeprefix(": ").replace(
            "Value error, ", ""
        )
        for problem in error.errors()
    )
