"""The server's own errors, and how any error is sent."""

import math
from collections.abc import Mapping
from typing import Any, NotRequired

from typing_extensions import TypedDict

from tinkertable.base.errors import TinkertableError

_STATUSES = {
    401: ("token_needed", "bad_token", "no_player"),
    403: (
        *("bad_invite", "not_owner", "not_host", "other_site", "hints_not_agreed"),
        *("bad_code", "not_an_opponent", "rated_game"),
    ),
    404: ("no_table", "no_route", "no_puzzle"),
    409: (
        *("not_your_turn", "stale_number", "game_over", "game_not_over", "table_full"),
        *("seat_left", "nothing_to_undo", "proposal_open", "no_proposal", "cannot_agree"),
        *("seat_taken", "not_absent", "not_a_person", "no_network", "table_damaged"),
        *("box_changed", "dropped_out", "too_late_to_abort", "one_seat_each", "no_free_seat"),
        *("no_challenge", "no_push"),
    ),
    413: ("too_large",),
    429: (
        *("too_fast", "too_many_tables", "too_many_sockets", "busy"),
        *("chat_too_fast", "too_many_guesses", "too_many_requests"),
    ),
    503: ("storage_failed", "starting"),
}
_STATUS_OF = {code: status for status, codes in _STATUSES.items() for code in codes}


class RequestError(TinkertableError):
    """A request that the server refuses. A `seconds` among its parameters is the time to wait."""


class DamagedTableError(RequestError):
    def __init__(self) -> None:
        super().__init__(
            "table_damaged",
            "This table is damaged in the database, and cannot be opened. "
            "The host can restore a backup, or delete the table.",
        )


class ErrorJson(TypedDict):
    code: str
    message: str
    params: Mapping[str, Any]
    problems: NotRequired[list["ErrorJson"]]  # all that is wrong with a file


def status_of(error: TinkertableError) -> int:
    return _STATUS_OF.get(error.code, 400)


def headers_for(error: TinkertableError) -> dict[str, str]:
    status = status_of(error)
    if status in (429, 503):
        return {"Retry-After": str(math.ceil(error.params.get("seconds", 1)))}
    return {"WWW-Authenticate": "Bearer"} if status == 401 else {}


def error_json(error: TinkertableError) -> ErrorJson:
    body: ErrorJson = {"code": error.code, "message": str(error), "params": error.params}
    if problems := getattr(error, "problems", ()):
        body["problems"] = [error_json(problem) for problem in problems]
    return body


def no_table() -> RequestError:
    return RequestError("no_table", "There is no such table. It may have been deleted.")


def too_many_tables() -> RequestError:
    return RequestError(
        "too_many_tables", "This server has all the tables that it can hold.", seconds=600
    )


def not_owner() -> RequestError:
    return RequestError("not_owner", "Only whoever made this table, or the host, can do that.")


def bad_token() -> RequestError:
    return RequestError(
        "bad_token", "This token is not a seat's at this table. The seat may have a new link."
    )


def no_player() -> RequestError:
    return RequestError("no_player", "Only a player can do that, and this is no player's browser.")


def token_needed() -> RequestError:
    return RequestError("token_needed", "Only a seat can do that, and no token was sent.")


def too_large(limit: int) -> RequestError:
    return RequestError("too_large", "A message may be at most {most:,} bytes.", most=limit)


def malformed(reason: str) -> RequestError:
    return RequestError("malformed", "The request is malformed: {reason}.", reason=reason)
