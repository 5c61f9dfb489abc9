"""The scripted novelist behind a real model server, for books that run in `taleloom serve`."""

from support.model_server import Handler, ModelServer, Refusal, Reply
from support.novelist import answer

WRITING = "the chapter's prose alone"


class NovelistServer(ModelServer):
    """The next prompt with the words of a key of `meets` meets its `Hold` or `Refusal`."""

    def __init__(self):
        super().__init__(default="", chunk_size=10_000)
        self.meets = {}
        self.prompts = []

    def _handler(self):
        return _Handler


class _Handler(Handler):
    def _received(self, body=None):
        self.body = body
        return super()._received(body)

    def _stream(self, reply):
        if reply.parts != ("",):  # It was queued.
            return super()._stream(reply)
        prompt = "\n\n".join(message["content"] for message in self.body["messages"])
        self.script.prompts.append(prompt)
        meets = self.script.meets
        met = meets.pop(next((words for words in list(meets) if words in prompt), None), "")
        if isinstance(met, Refusal):
            return self._answer(met)
        return super()._stream(Reply(met, answer(prompt)))
