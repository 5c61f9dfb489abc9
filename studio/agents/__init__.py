"""Agents and skill packs: Markdown files that tell a model its job. None of them is code."""

from .agent import Agent, AgentRole
from .crew import Crew, Hire
from .roster import Roster, load_roster, prompt_packs
from .skills import Skill

__all__ = ["Agent", "AgentRole", "Crew", "Hire", "Roster", "Skill", "load_roster", "prompt_packs"]
