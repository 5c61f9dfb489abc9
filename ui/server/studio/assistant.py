"""The assistant's routes. `protocol/assistant.py` lists them."""

import asyncio

from fastapi import APIRouter

from ....runtime.trace import trace
from ....studio.assistant import Conversation
from ..protocol.assistant import AskAssistant, Exchange, ProposedChanges
from ..protocol.editing import AtRevision, DraftView
from .editing import draft_view
from .workshop import Workshop


def assistant_routes(workshop: Workshop) -> APIRouter:
    router = APIRouter(prefix="/api/studio/worlds/{id}/assistant")

    def conversation(id: str) -> Conversation:
        return Conversation(workshop.store.works, workshop.drafts, workshop.jobs, workshop.home(id))

    @router.get("")
    def exchanges(id: str) -> list[Exchange]:
        return conversation(id).exchanges()

    @router.post("")
    async def ask(id: str, asked: AskAssistant) -> list[Exchange]:
        talk, traced = await asyncio.to_thread(conversation, id), None
        if about := asked.about:
            async with workshop.stories.open(about.story):
                traced = await asyncio.to_thread(trace, workshop.store, about.story, about.step)
        await talk.ask(asked.request, workshop.models.lineup, workshop.data_dir, traced)
        return await asyncio.to_thread(talk.exchanges)

    @router.post("/stop")
    async def stop(id: str) -> list[Exchange]:
        talk = await asyncio.to_thread(conversation, id)
        await talk.stop()
        return await asyncio.to_thread(talk.exchanges)

    @router.delete("")
    async def clear(id: str) -> list[Exchange]:
        talk = await asyncio.to_thread(conversation, id)
        await talk.stop()
        await asyncio.to_thread(talk.clear)
        return []

    @router.get("/{exchange}/changes")
    def changes(id: str, exchange: str) -> ProposedChanges:
        return conversation(id).changes(exchange)

    @router.post("/{exchange}/accept")
    def accept(id: str, exchange: str, at: AtRevision) -> DraftView:
        return draft_view(id, workshop.home(id), conversation(id).accept(exchange, at.revision))

    @router.post("/{exchange}/refuse")
    def refuse(id: str, exchange: str) -> list[Exchange]:
        conversation(id).refuse(exchange)
        return exchanges(id)

    return router
