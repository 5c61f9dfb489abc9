"""How a route answers when it raises: a status, and a `Failure`."""

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException as RouteError

from ...runtime.accounts import AccountError
from ...runtime.discretion import DISCREET
from ...runtime.errors import RefusedError, StoreError
from ...runtime.events import Failure
from ...runtime.models import ModelError
from ...spec.problems import LoadError
from .access import DeniedError
from .protocol.base import explain
from .shelf import unplaced

# Each kind of error has a usual status, and some of its codes have their own.
_STATUS: dict[type[Exception], tuple[int, dict[str, int]]] = {
    RequestValidationError: (422, {}),
    AccountError: (
        409,
        {
            "bad-link": 404,
            "bad-name": 422,
            "bad-password": 422,
            "no-such-user": 404,
            "not-erased": 500,
            "too-many-attempts": 429,
            "wrong-password": 403,
        },
    ),
    LoadError: (422, {"no-such-world": 404}),
    ModelError: (400, {}),
    RefusedError: (409, {}),
    StoreError: (500, {"not-found": 404, "disk-full": 507}),
    OSError: (500, {"disk-full": 507}),
}


def explain_failures(app: FastAPI) -> None:
    for kind in RouteError, *_STATUS:
        app.add_exception_handler(kind, _answer)


def _answer(_request: Request, error: Exception) -> JSONResponse:
    failure = _failure(error)
    if isinstance(error, RouteError):
        return JSONResponse(failure.model_dump(), error.status_code)
    usual, own = next(each for kind, each in _STATUS.items() if isinstance(error, kind))
    return JSONResponse(failure.model_dump(), own.get(failure.code, usual))


def _failure(error: Exception) -> Failure:
    match error:
        case RequestValidationError():
            return Failure(code="bad-request", message=explain(error.errors()))
        case DeniedError():
            return Failure(code=error.code, message=error.detail)
        case RouteError():
            code = "not-found" if error.status_code in (404, 405) else "bad-request"
            return Failure(code=code, message=error.detail)
        case AccountError():
            return Failure(code=error.code, message=str(error))
        case LoadError():
            error = unplaced(error) if DISCREET.get() else error
            first = error.problems[0]
            said = str(error) if first.file else f"{first.message} {first.hint}".strip()
            return Failure(code=first.code, message=said)
    return Failure.of(error)
