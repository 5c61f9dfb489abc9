"""A stand-in for an OpenAI-compatible image server, on a loopback port. It paints plain shapes."""

import base64
import io
import json
import select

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

    def _handler(self):
        return _Handler


class _Handler(Handler):
    def do_POST(self):
        script = self.script
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        script.requests.append(self._received(body))
        if self.path != "/v1/images/generations":
            return self._answer(Refusal(404, b"404 page not found"))
        rejection = next((script.rejects[name] for name in script.rejects if name in body), None)
        reply = self._key_refusal() or rejection or self._next()
        return self._answer(reply if isinstance(reply, Refusal) else Refusal(200, reply))

    def _next(self):
        reply = self.script.replies.popleft() if self.script.replies else answer(picture())
        if not isinstance(reply, Hold):
            return reply
        reply.reached.set()
        while not reply.released.wait(0.02):
            if self.script.closing.is_set() or select.select([self.connection], [], [], 0)[0]:
                reply.abandoned.set()
                raise ConnectionError
        return self._next()
