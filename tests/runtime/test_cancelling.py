"""A caller that is cancelled leaves memory as the disk is."""

import asyncio
import threading

import pytest

from support.play import begin
from taleloom.runtime.steps import Say


async def cancel_once_written(store, monkeypatch, method, move):
    written, cancelled, write = threading.Event(), threading.Event(), getattr(store, method)

    def slow(*arguments):
        result = write(*arguments)
        written.set()
        cancelled.wait()
        return result

    monkeypatch.setattr(store, method, slow)
    task = asyncio.create_task(move)
    await asyncio.to_thread(written.wait)
    task.cancel()
    await asyncio.sleep(0)
    cancelled.set()
    with pytest.raises(asyncio.CancelledError):
        await task


async def test_words_that_are_sent_again_are_answered(store, monkeypatch):
    story, words = await begin(store, "greetings: Dawn.", "A."), Say("a")
    await cancel_once_written(store, monkeypatch, "add_input", story.accept(words))
    assert [step.text for step in await story.play(words)] == ["A."]


async def test_a_note_and_a_checkpoint_are_known(store, monkeypatch):
    story = await begin(store, "greetings: Dawn.")
    await cancel_once_written(store, monkeypatch, "set_up", story.set_note("Rain."))
    await cancel_once_written(store, monkeypatch, "set_checkpoint", story.save_checkpoint("1", "A"))
    assert (story.setup.note, len(story.checkpoints)) == ("Rain.", 1)
