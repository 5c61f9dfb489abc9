"""The scripted novelist behind a real model server, for books that run in `taleloom serve`."""

from support.model_server import ModelServer, Refusal, Reply, prompt_in
from support.novelist import answer

WRITING = "the chapter's prose alone"


class NovelistServer(ModelServer):
    """The next prompt with the words of a key of `meets` meets its `Hold` or `Refusal`."""

    def __init__(self):
        super().__init__(default=self._write, chunk_size=10_000)
        self.meets = {}
        self.prompts = []

    def _write(self, body):
        self.prompts.append(prompt := prompt_in(body))
        met = self.meets.pop(
            next((words for words in list(self.meets) if words in prompt), None), ""
        )
        return met if isinstance(met, Refusal) else Reply(met, answer(prompt))
