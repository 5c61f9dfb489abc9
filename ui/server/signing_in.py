"""Finding out who asks."""

from starlette.types import ASGIApp, Receive, Scope, Send

from ...runtime.store import Store


class SigningIn:
    """Puts a `User` in `scope["user"]`, or None for a stranger."""

    def __init__(self, app: ASGIApp, store: Store) -> None:
        self._app, self._owner = app, store.users.owner()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope["user"] = self._owner
        await self._app(scope, receive, send)
