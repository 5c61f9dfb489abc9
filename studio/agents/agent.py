"""One agent file."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Annotated, Any, Literal

from pydantic import Field

from ...runtime.models.roles import ModelRole
from ...spec.base import Part, Text, Texts
from ...spec.keywords import fold
from ...spec.loading.files import Folder
from ...spec.problems import LoadError, Problem
from .markdown import read_markdown

BookRole = Literal["plotter", "advocate", "panelist", "writer", "critic", "reader", "registrar"]
AgentRole = Literal[
    "planner", "specialist", "integrator", "scorer", "auditor", "assistant", BookRole
]
# The domain that sees every other, and that every other sees.
GENERAL = "general"

# Whose model each role uses, and at what temperature, unless its file says.
_DEFAULTS: dict[AgentRole, tuple[ModelRole, float]] = {
    "planner": ("builder", 0.5),
    "specialist": ("builder", 0.8),
    "integrator": ("builder", 0.3),
    "scorer": ("reviewer", 0),
    "auditor": ("reviewer", 0),
    "assistant": ("assistant", 0.3),
    "plotter": ("plotter", 0.7),
    "advocate": ("reviewer", 0.3),
    "panelist": ("reviewer", 0.2),
    "writer": ("writer", 0.9),
    "critic": ("reviewer", 0.2),
    "reader": ("reviewer", 0.2),
    "registrar": ("observer", 0),
}


class _Head(Part):
    # Other programs' agent files have one. Here the file's name counts.
    name: Text = ""
    role: AgentRole
    description: Text = ""
    domain: Text = GENERAL
    kinds: Texts = ()
    temperature: Annotated[float, Field(ge=0, le=2)] | None = None
    model: Text = ""

    @classmethod
    def prepare(cls, keys: dict[str, Any]) -> dict[str, Any]:
        return keys | ({"role": fold(keys["role"])} if isinstance(keys.get("role"), str) else {})


@dataclass(frozen=True, slots=True)
class Agent:
    name: str
    role: AgentRole
    prompt: str
    description: str
    domain: str
    # The kinds of concept that it writes or audits. Empty for all.
    kinds: tuple[str, ...]
    temperature: float
    # A saved connection's name. Empty for the model of `model_role`.
    model: str

    @property
    def model_role(self) -> ModelRole:
        return _DEFAULTS[self.role][0]

    def covers(self, kind: str) -> bool:
        return not self.kinds or fold(kind) in self.kinds


def read_agent(folder: Folder, file: str, bundled: Mapping[str, Agent]) -> Agent:
    """Raises `LoadError`."""
    name = fold(PurePosixPath(file).stem)
    head, prompt, document = read_markdown(folder, file, _Head)
    # Otherwise a job could be left with nobody to do it.
    if (old := bundled.get(name)) and old.role != head.role:
        message = f"This file takes the place of the bundled {old.role} '{name}'."
        hint = f"Write `role: {old.role}`, or rename the file."
        raise LoadError(document.locate([Problem("bad-value", message, hint, at=("role",))]))
    kinds = (fold(kind) for listed in head.kinds for kind in listed.split(","))
    return Agent(
        name=name,
        role=head.role,
        prompt=prompt,
        description=head.description.strip(),
        domain=fold(head.domain) or GENERAL,
        kinds=tuple(filter(None, kinds)),
        temperature=_DEFAULTS[head.role][1] if head.temperature is None else head.temperature,
        model=head.model.strip(),
    )
