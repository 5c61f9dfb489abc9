"""One call to a model, gathered for a test to look at."""

from dataclasses import dataclass

from taleloom.runtime.models.model import Finish, ModelError, Reasoning, Remark, Request, Text


@dataclass
class Heard:
    text: str
    reasoning: str
    remarks: list[str]
    finish: Finish | None
    error: ModelError | None

    @property
    def code(self):
        return self.error and self.error.code


def request(say="I knock.", *, history=(), max_tokens=100, **fields):
    turns = [*history, say]
    messages = [{"role": ("user", "assistant")[n % 2], "content": t} for n, t in enumerate(turns)]
    return Request([{"role": "system", "content": "Narrate."}, *messages], max_tokens, **fields)


async def hear(model, *args, **fields):
    chunks, error = [], None
    try:
        async for chunk in model.stream(request(*args, **fields)):
            chunks.append(chunk)
    except ModelError as raised:
        error = raised
        assert error.message and error.hint
    finishes = [chunk for chunk in chunks if isinstance(chunk, Finish)]
    assert finishes == ([] if error else chunks[-1:])

    def texts(kind):
        return [chunk.text for chunk in chunks if isinstance(chunk, kind)]

    finish = finishes[0] if finishes else None
    return Heard("".join(texts(Text)), "".join(texts(Reasoning)), texts(Remark), finish, error)
