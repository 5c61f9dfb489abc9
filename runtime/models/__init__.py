"""Language models: on an OpenAI-compatible server or Anthropic's, or embedded on this computer."""

from .connection import Connection
from .model import ContextFullError, Model, ModelError, Progress
from .opening import Trial, list_models, open_model, try_model
from .presets import PRESETS, Preset
from .settings import ModelSettings

__all__ = [
    "PRESETS",
    "Connection",
    "ContextFullError",
    "Model",
    "ModelError",
    "ModelSettings",
    "Preset",
    "Progress",
    "Trial",
    "list_models",
    "open_model",
    "try_model",
]
