"""A stand-in for an OpenAI-compatible image server, on a loopback port. It paints plain shapes."""

import base64
import io

from PIL import Image, ImageDraw

from .model_server import Handler, Hold, ModelServer, Refusal


def picture(size=(64, 48), color="#35597a", format="PNG"):
    image = Image.new("RGB", size, color)
    ImageDraw.Draw(image).circle((size[0] * 0.7, size[1] * 0.3), min(size) / 6, "#f2dfae")
    image.save(file := io.BytesIO(), format)
    return file.getvalue()


def answer(content, **more):
    return {"data": [{"b64_json": base64.b64encode(content).decode()}], **more}


class ImageServer(ModelServer):
    """A reply is a whole answer, a Refusal, or a Hold before the next. By default, a picture."""

    def next_reply(self, body):
        return super().next_reply(body) if self.replies else answer(picture())

    def _handler(self):
        return _Handler


class _Handler(Handler):
    route = "/v1/images/generations"

    def _give(self, reply, body):
        while isinstance(reply, Hold):
            self._wait(reply, keeps_alive=False)
            reply = self.script.next_reply(body)
        self._answer(reply if isinstance(reply, Refusal) else Refusal(200, reply))
