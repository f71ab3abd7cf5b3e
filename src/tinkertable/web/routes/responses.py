"""How the routes answer: in JSON, and with a code for every refusal."""

from collections.abc import Mapping, Sequence
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from tinkertable.base.errors import TinkertableError
from tinkertable.web.errors import RequestError, error_json, headers_for, malformed, status_of
from tinkertable.web.model.logged_game import encode


def json_response(
    value: object, status: int = 200, headers: Mapping[str, str] | None = None
) -> Response:
    return Response(encode(value), status, headers, "application/json")


def error_response(error: TinkertableError) -> Response:
    return json_response(error_json(error), status_of(error), headers_for(error))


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
        return json_response(error_json(missing), error.status_code, error.headers)
