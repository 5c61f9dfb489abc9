"""The assistant's routes. `protocol/assistant.py` lists them."""

import asyncio

from fastapi import APIRouter

from ....runtime.trace import trace
from ....studio.assistant import Conversation
from ..protocol.assistant import AskAssistant, Exchange, ProposedChanges
from ..protocol.editing import AtRevision, DraftView
from ..shelf import may_read_source, play_only
from .editing import draft_view
from .workshop import Shop, Workshop

router = APIRouter(prefix="/api/studio/worlds/{id}/assistant")


def _conversation(shop: Workshop, id: str) -> Conversation:
    return Conversation(shop.store.works, shop.drafts, shop.jobs, shop.home(id))


@router.get("")
def exchanges(shop: Shop, id: str) -> list[Exchange]:
    return _conversation(shop, id).exchanges()


@router.post("")
async def ask(shop: Shop, id: str, asked: AskAssistant) -> list[Exchange]:
    talk, traced = await asyncio.to_thread(_conversation, shop, id), None
    if about := asked.about:
        summary = shop.store.catalog.summary
        if not may_read_source((await asyncio.to_thread(summary, about.story)).world):
            raise play_only()
        async with shop.open(about.story):
            traced = await asyncio.to_thread(trace, shop.store, about.story, about.step)
    await talk.ask(asked.request, shop.models.lineup, shop.data_dir, traced)
    return await asyncio.to_thread(talk.exchanges)


@router.post("/stop")
async def stop(shop: Shop, id: str) -> list[Exchange]:
    talk = await asyncio.to_thread(_conversation, shop, id)
    await talk.stop()
    return await asyncio.to_thread(talk.exchanges)


@router.delete("")
async def clear(shop: Shop, id: str) -> list[Exchange]:
    talk = await asyncio.to_thread(_conversation, shop, id)
    await talk.stop()
    await asyncio.to_thread(talk.clear)
    return []


@router.get("/{exchange}/changes")
def changes(shop: Shop, id: str, exchange: str) -> ProposedChanges:
    return _conversation(shop, id).changes(exchange)


@router.post("/{exchange}/accept")
def accept(shop: Shop, id: str, exchange: str, at: AtRevision) -> DraftView:
    return draft_view(id, shop.home(id), _conversation(shop, id).accept(exchange, at.revision))


@router.post("/{exchange}/refuse")
def refuse(shop: Shop, id: str, exchange: str) -> list[Exchange]:
    _conversation(shop, id).refuse(exchange)
    return exchanges(shop, id)
