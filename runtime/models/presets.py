"""The servers we know by name, and how each differs from the rest."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True, slots=True)
class Preset:
    label: str
    base_url: str | None
    key_env: str | None = None
    needs_key: bool = False
    # Fields that only this server understands, sent with every request.
    body: Mapping[str, Any] = field(default_factory=dict)


PRESETS: dict[str, Preset] = {
    "openai": Preset("OpenAI", "https://api.openai.com/v1", "OPENAI_API_KEY", needs_key=True),
    "openrouter": Preset(
        "OpenRouter",
        "https://openrouter.ai/api/v1",
        "OPENROUTER_API_KEY",
        needs_key=True,
        # Otherwise it may cut the middle out of a long prompt without a word.
        body={"transforms": []},
    ),
    "anthropic": Preset(
        "Anthropic", "https://api.anthropic.com/v1", "ANTHROPIC_API_KEY", needs_key=True
    ),
    "gemini": Preset(
        "Gemini",
        "https://generativelanguage.googleapis.com/v1beta/openai",
        "GEMINI_API_KEY",
        needs_key=True,
    ),
    "deepseek": Preset(
        "DeepSeek",
        "https://api.deepseek.com",
        "DEEPSEEK_API_KEY",
        needs_key=True,
        # Thinking is on by default, spends the reply's tokens and disables sampling settings.
        body={"thinking": {"type": "disabled"}},
    ),
    "ollama": Preset("Ollama", "http://localhost:11434/v1"),
    "lmstudio": Preset("LM Studio", "http://localhost:1234/v1"),
    "llamacpp": Preset("llama.cpp", "http://localhost:8080/v1", "LLAMA_API_KEY"),
    "vllm": Preset("vLLM", "http://localhost:8000/v1", "VLLM_API_KEY"),
    "custom": Preset("Another server", None),
}
