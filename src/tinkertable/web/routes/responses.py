"""How the routes answer: in JSON, and with a code for every refusal."""

from collections.abc import Mapping, Sequence
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from tinkertable.base.errors import TinkertableError
from tinkertable.web.errors import RequestError, described, headers_for, malformed, status_of
from tinkertable.web.model.logged_game import encode


def answer(value: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(encode(value), status, headers, "application/json")


def refusal(error: TinkertableError) -> Response:
    return answer(described(error), status_of(error), headers_for(error))


def first_fault(faults: Sequence[Mapping[str, Any]]) -> RequestError:
    """Name what Pydantic found wrong, and never the value, which may be a secret."""
    fault = faults[0]
    if fault["type"] == "json_invalid":
        return malformed("it is not JSON")
    where = ".".join(str(part) for part in fault["loc"] if part != "body")
    if not where and fault["type"] != "union_tag_invalid":
        return malformed("send a JSON object, as application/json")
    return malformed(f"{where or 'type'}: {fault['msg'][:1].lower()}{fault['msg'][1:]}")


def handle_refusals(app: FastAPI) -> None:
    @app.exception_handler(TinkertableError)
    async def refused(_: Request, error: TinkertableError) -> Response:
        return refusal(error)

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> Response:
        return refusal(first_fault(error.errors()))

    @app.exception_handler(HTTPException)
    async def unrouted(_: Request, error: HTTPException) -> Response:
        if error.status_code not in (404, 405):
            return refusal(malformed("its body cannot be read"))
        missing = RequestError("no_route", "There is no such route. /openapi.json lists them.")
        return answer(described(missing), error.status_code, error.headers)
