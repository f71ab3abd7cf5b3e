"""How the routes answer: in JSON, and with a code for every error."""

import asyncio
import functools
import inspect
from collections.abc import Awaitable, Callable, Coroutine, Mapping, Sequence
from typing import Any, TypeVar

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from starlette.exceptions import HTTPException

from tinkertable.base.errors import TinkertableError
from tinkertable.web.errors import RequestError, error_json, headers_for, malformed, status_of
from tinkertable.web.model.json import encode

Endpoint = TypeVar("Endpoint", bound=Callable[..., Awaitable[Any]])
Handler = Callable[[Request], Coroutine[Any, Any, Response]]

_CLIENT_CLOSED = 499  # Nobody is there to read it.
_droppable: set[object] = set()


class JsonRoute(APIRoute):
    """Encodes what an endpoint returns, unvalidated: mypy holds it to its return type.

    scripts/browser_types.py gives the browser app that type, and OpenAPI has the public ones.
    """

    def __init__(self, path: str, endpoint: Callable[..., Awaitable[Any]], **options: Any) -> None:
        @functools.wraps(endpoint)
        async def respond(**arguments: object) -> Response:
            answer = _json_response(await endpoint(**arguments))
            if isinstance(cookies := arguments.get("response"), Response):
                answer.raw_headers += cookies.raw_headers
            return answer

        if not path.startswith("/api/"):
            options["response_model"] = None
        super().__init__(path, respond, **options)

    def get_route_handler(self) -> Handler:
        handler = super().get_route_handler()
        if inspect.unwrap(self.endpoint) in _droppable:
            return functools.partial(_until_hang_up, handler)
        return handler


def droppable(endpoint: Endpoint) -> Endpoint:
    """Mark a slow route that changes nothing, so that it is dropped if its asker hangs up."""
    _droppable.add(endpoint)
    return endpoint


async def _until_hang_up(handler: Handler, request: Request) -> Response:
    await request.body()  # After this, all that can be received is that the asker has gone.
    answer, gone = asyncio.ensure_future(handler(request)), asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait([answer, gone], return_when=asyncio.FIRST_COMPLETED)
        return answer.result() if answer.done() else Response(status_code=_CLIENT_CLOSED)
    finally:
        answer.cancel()
        gone.cancel()


def _json_response(value: object, status: int = 200, headers: Any = None) -> Response:
    return Response(encode(value), status, headers, "application/json")


def error_response(error: TinkertableError) -> Response:
    return _json_response(error_json(error), status_of(error), headers_for(error))


def validation_error(errors: Sequence[Mapping[str, Any]]) -> RequestError:
    """Name what Pydantic found wrong, and never the value, which may be a secret."""
    error = errors[0]
    if error["type"] == "json_invalid":
        return malformed("it is not JSON")
    where = ".".join(str(part) for part in error["loc"] if part != "body")
    if not where and error["type"] != "union_tag_invalid":
        return malformed("send a JSON object, as application/json")
    return malformed(f"{where or 'type'}: {error['msg'][:1].lower()}{error['msg'][1:]}")


def add_error_handlers(app: FastAPI) -> None:
    @app.exception_handler(TinkertableError)
    async def on_error(_: Request, error: TinkertableError) -> Response:
        return error_response(error)

    @app.exception_handler(RequestValidationError)
    async def on_invalid_request(_: Request, error: RequestValidationError) -> Response:
        return error_response(validation_error(error.errors()))

    @app.exception_handler(HTTPException)
    async def on_http_error(_: Request, error: HTTPException) -> Response:
        if error.status_code not in (404, 405):
            return error_response(malformed("its body cannot be read"))
        missing = RequestError("no_route", "There is no such route. /openapi.json lists them.")
        return _json_response(error_json(missing), error.status_code, error.headers)
