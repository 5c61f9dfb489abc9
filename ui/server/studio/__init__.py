"""The studio's routes."""

from fastapi import APIRouter

from .assistant import assistant_routes
from .builds import build_routes
from .draft_media import media_routes
from .editing import editing_routes
from .notes import notes_routes
from .trials import trial_routes
from .workshop import Workshop

__all__ = ["Workshop", "studio_routes"]


def studio_routes(workshop: Workshop) -> list[APIRouter]:
    return [
        build_routes(workshop),
        editing_routes(workshop),
        media_routes(workshop),
        trial_routes(workshop),
        notes_routes(workshop),
        assistant_routes(workshop),
    ]
