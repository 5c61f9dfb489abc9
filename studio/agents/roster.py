"""Every agent and skill pack: the bundled ones, and the user's over them."""

from dataclasses import dataclass, field
from pathlib import Path

from pydantic import RootModel

from ...runtime.canon.terms import terms_of
from ...spec.base import Text, Texts
from ...spec.keywords import fold
from ...spec.loading import load_model
from ...spec.loading.files import Folder
from ...spec.problems import LoadError, Problem, did_you_mean
from . import skills
from .agent import GENERAL, Agent, AgentRole, read_agent
from .markdown import read_bytes
from .skills import Skill

_BUNDLED = Path(__file__).parent / "bundled"
_MATRIX = "compatibility.yaml"
_PACKS = "prompts"


class _Matrix(RootModel[dict[Text, Texts]]):
    pass


@dataclass
class Roster:
    # The user's come first.
    agents: dict[str, Agent] = field(default_factory=dict)
    skills: dict[str, Skill] = field(default_factory=dict)
    # The other domains whose output each domain sees.
    matrix: dict[str, frozenset[str]] = field(default_factory=dict)
    # Of the files that were left out.
    problems: list[Problem] = field(default_factory=list)

    def of_role(self, role: AgentRole) -> list[Agent]:
        return [agent for agent in self.agents.values() if agent.role == role]

    def lead(self, role: AgentRole) -> Agent:
        """The one that does a job of which there is only one: the user's, else the bundled."""
        return self.of_role(role)[0]

    @property
    def kinds(self) -> list[str]:
        """The kinds of concept that some specialist writes."""
        return sorted({kind for agent in self.of_role("specialist") for kind in agent.kinds})

    def specialist(self, kind: str, subject: str = "") -> Agent:
        """Of those who write this kind, the one whose description is nearest the subject."""
        wanted = set(terms_of(subject))

        def fit(agent: Agent) -> tuple[bool, int, bool]:
            about = terms_of(f"{agent.name} {agent.domain} {agent.description}")
            return agent.covers(kind), len(wanted.intersection(about)), bool(agent.kinds)

        return max(self.of_role("specialist"), key=fit)

    def sees(self, reader: str, writer: str) -> bool:
        """Whether an agent of one domain is shown another's output. An unlisted one is general."""
        if reader == writer or reader not in self.matrix or writer not in self.matrix:
            return True
        return writer in self.matrix[reader]

    def skills_for(self, request: str) -> list[Skill]:
        return skills.chosen(self.skills.values(), request)

    def guidance(self, request: str, budget: int) -> list[str]:
        """Passages of the packs that suit a request, within so many tokens."""
        return skills.within_budget(self.skills_for(request), request, budget)

    def unknown_skills(self, request: str) -> list[str]:
        """A note for each `@name` that names no pack."""
        return [
            f"No skill pack is called '{name}'. {did_you_mean(name, self.skills)}".strip()
            for name in skills.unknown(self.skills.values(), request)
        ]


def prompt_packs(data_folder: Path) -> list[str]:
    """The folders of agent files that a book can choose."""
    root = data_folder / _PACKS
    return [name for name in Folder(root).names("") if (root / name).is_dir()]


def load_roster(data_folder: Path | None = None, pack: str = "") -> Roster:
    """A bad file is left out, with its problems. If it overrides one, the bundled one stays."""
    roster = Roster()
    _read_agents(roster, Folder(_BUNDLED))
    _read_agents(roster, Folder(_BUNDLED / "books"))
    if data_folder:
        _read_agents(roster, Folder(data_folder / "agents"))
        _read_skills(roster, data_folder / "skills")
        if pack in (packs := prompt_packs(data_folder)):
            _read_agents(roster, Folder(data_folder / _PACKS / pack))
        elif pack:
            message, where = f"No prompt pack is called '{pack}'.", str(data_folder / _PACKS)
            roster.problems.append(
                Problem("bad-value", message, did_you_mean(pack, packs), file=where)
            )
    return roster


def _read_agents(roster: Roster, folder: Folder) -> None:
    found: dict[str, Agent] = {}
    for name in folder.names(""):
        try:
            if fold(name) == _MATRIX:
                rows = load_model(read_bytes(folder, name), folder.label(name), _Matrix).root
                roster.matrix |= {fold(key): frozenset(map(fold, row)) for key, row in rows.items()}
            elif fold(name).endswith((".md", ".markdown")) and fold(name) != "readme.md":
                agent = read_agent(folder, name, roster.agents)
                found[agent.name] = agent
        except LoadError as error:
            roster.problems += error.problems
    roster.matrix.pop(GENERAL, None)
    roster.agents = found | {name: old for name, old in roster.agents.items() if name not in found}


def _read_skills(roster: Roster, root: Path) -> None:
    for name in Folder(root).names(""):
        if (root / name).is_file():
            continue
        skill, problems = skills.read_skill(root / name)
        roster.problems += problems
        if skill and roster.skills.setdefault(skill.name, skill) is not skill:
            message, hint = f"Another pack is called '{skill.name}'.", "Give it another `name`."
            roster.problems.append(Problem("bad-value", message, hint, file=str(root / name)))
