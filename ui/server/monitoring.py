"""What a host sees of a server: Prometheus metrics, and a log line for each request and call.

Neither holds anything that a user or a model wrote: a route is named by its pattern.
"""

import hmac
import logging
import os
import time
from collections.abc import Callable

from fastapi import APIRouter, Request, Response
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    generate_latest,
)
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ...runtime.steps import Usage
from .access import Anyone, owner
from .logs import note
from .relay import RELAYED, ElsewhereError

_METHODS = "GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"
_SLOW = 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 120

_log = logging.getLogger(__name__)
router = APIRouter()


class Metrics:
    """Of this process."""

    def __init__(self, **gauges: tuple[str, Callable[[], float]]) -> None:
        self.registry = registry = CollectorRegistry()
        ours = {"namespace": "taleloom", "registry": registry}
        ProcessCollector(registry=registry)
        by_route = "method", "route", "status"
        self.requests = Histogram("request_seconds", "Answering a request.", by_route, **ours)
        self.calls = Histogram("call_seconds", "Calls to a model.", buckets=_SLOW, **ours)
        self.waits = Histogram("first_token_seconds", "A model's delay.", buckets=_SLOW, **ours)
        self.tokens = Counter("tokens", "Tokens of calls to a model.", ["kind"], **ours)
        for name, (about, read) in gauges.items():
            Gauge(name, about, **ours).set_function(read)

    def count_call(self, usage: Usage) -> None:
        self.calls.observe(usage.seconds)
        self.waits.observe(usage.first_seconds)
        tokens = {"prompt": usage.prompt_tokens, "reply": usage.reply_tokens}
        for kind, count in tokens.items():
            self.tokens.labels(kind).inc(count)
        note(_log, "call", model=usage.model, seconds=usage.seconds, tokens=tokens)


class Monitoring:
    """A request that is passed on counts where it is answered."""

    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self._app, self._metrics = app, metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        began, status = time.monotonic(), 500 if scope["type"] == "http" else 403

        async def watched(message: Message) -> None:
            nonlocal status
            if "status" in message or message["type"] == "websocket.accept":
                status = message.get("status", 101)
            await send(message)

        try:
            await self._app(scope, receive, watched)
        except ElsewhereError:
            raise
        except BaseException:
            self._count(scope, 500, time.monotonic() - began)
            raise
        return self._count(scope, status, time.monotonic() - began)

    def _count(self, scope: Scope, status: int, seconds: float) -> None:
        route, user = getattr(scope.get("route"), "path", "") or "other", scope.get("user")
        method = scope.get("method", "SOCKET")
        method = method if method in (*_METHODS, "SOCKET") else "OTHER"
        if scope["type"] == "http":
            self._metrics.requests.labels(method, route, status).observe(seconds)
        told = {"method": method, "route": route, "status": status, "seconds": round(seconds, 3)}
        note(_log, "request", **told, user=user and user.id, relayed=RELAYED in scope)


@router.get("/metrics")
async def metrics(request: Request, _user: Anyone) -> Response:
    """For the owner, or for a scraper that has the token."""
    token, given = (
        os.environ.get("TALELOOM_METRICS_TOKEN"),
        request.headers.get("authorization", ""),
    )
    if not (token and hmac.compare_digest(given.encode(), f"Bearer {token}".encode())):
        await owner(request)
    return Response(
        generate_latest(request.app.state.metrics.registry), 200, None, CONTENT_TYPE_LATEST
    )
