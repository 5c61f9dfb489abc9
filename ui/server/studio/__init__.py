"""The studio's routes."""

from fastapi import APIRouter

from .workshop import Workshop

__all__ = ["Workshop", "studio_routes"]


def studio_routes(workshop: Workshop) -> list[APIRouter]:
    return []
