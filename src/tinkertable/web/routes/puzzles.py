"""The browser app's routes for puzzles. The answer stays on the server until one has been given."""

from dataclasses import replace
from datetime import UTC, datetime
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Path, Request
from pydantic import Field
from typing_extensions import TypedDict

from tinkertable.coach import puzzles
from tinkertable.coach.puzzles import Outcome, Puzzle
from tinkertable.core.partial import AnyGame, open_record
from tinkertable.core.record_files import position_record
from tinkertable.core.registry import game_name
from tinkertable.web.errors import RequestError
from tinkertable.web.model import payloads
from tinkertable.web.model.logged_game import log_entries
from tinkertable.web.routes.context import Body, services_of
from tinkertable.web.routes.responses import JsonRoute, droppable
from tinkertable.web.storage import puzzles as stored
from tinkertable.web.storage.histories import Standing
from tinkertable.web.storage.puzzles import Mistake
from tinkertable.web.tables.registry import TableRegistry
from tinkertable.web.tokens import new_table_id
from tinkertable.web.workers.coach import HintJson
from tinkertable.web.workers.parsing import PARSING

router = APIRouter(prefix="/app", tags=["app"], route_class=JsonRoute)

Kind = Literal["daily", "rated", "mistakes"]

_FIRST_RATING = 1100  # for which a newcomer's first puzzle is chosen
_MAX_EXCUSED = 6  # mistakes, in one request


async def _game_in_path(game: Annotated[str, Path(max_length=40)]) -> str:
    return game_name(game)


GameName = Annotated[str, Depends(_game_in_path)]


class PuzzleRequest(Body):
    kind: Kind
    theme: str | None = Field(None, max_length=40)


class Answer(Body):
    kind: Kind
    id: str = Field(pattern="^[0-9a-f]{12}$")
    move: str | None = None  # None gives up
    queued: float | None = None  # as the mistake was posed


class Posed(TypedDict):
    id: str
    position: str
    frame: payloads.Frame
    played: str | None  # in the game, if this is a mistake
    queued: float | None  # a mistake's place, which only its first answer changes
    solved: bool | None  # at the first attempt, if there has been one


class NextPuzzle(TypedDict):
    puzzle: Posed | None
    standing: Standing | None
    due: int  # mistakes
    themes: list[str]


class Judged(TypedDict):
    outcome: Outcome
    tried: HintJson | None
    frame: payloads.Frame  # after the move, and the reply that the coach expects
    answer: HintJson | None  # These are withheld after a move that was close.
    themes: tuple[str, ...]
    rating: int | None
    change: float | None  # that the first attempt made to the player's rating
    standing: Standing | None
    due: int


@router.post("/puzzles/{game}")
@droppable
async def pose_puzzle(request: Request, game: GameName, body: PuzzleRequest) -> NextPuzzle:
    """Give the day's puzzle, or the player's next. It stays the same until it is answered."""
    registry, player = await _prepare(request, game)
    now, store, puzzle, queued = registry.time.now().wall, registry.store, None, None
    theme = puzzles.theme_name(game, body.theme)
    standing = await store.read(stored.puzzle_standing, player, game, now)
    tried = await store.read(stored.attempts_of, player, game)
    if body.kind == "daily":
        puzzle = puzzles.daily_puzzle(game, datetime.fromtimestamp(now, UTC).date())
    elif body.kind == "rated":
        rating = standing.rating if standing else _FIRST_RATING
        # A guest, and whoever has tried them all, gets any.
        new = any(theme in (None, *each.themes) for each in _untried(game, tried))
        salt = player if player and new else new_table_id()
        puzzle = puzzles.next_puzzle(game, rating, tried, theme, salt)
    elif found := await _next_mistake(registry, player, game):
        puzzle, queued = found
    solved = tried[puzzle.id].solved if puzzle and puzzle.id in tried else None
    return {
        "puzzle": await PARSING.run(_posed, puzzle, queued, solved) if puzzle else None,
        "standing": standing,
        "due": await store.read(stored.count_due, player, game),
        "themes": puzzles.themes_in(game),
    }


@router.post("/puzzles/{game}/answers")
async def answer_puzzle(request: Request, game: GameName, body: Answer) -> Judged:
    """Only a player's first answer that is right or wrong is rated, however often it is sent."""
    registry, player = await _prepare(request, game)
    now, store, mistake, attempt = registry.time.now().wall, registry.store, None, None
    if body.kind == "mistakes":
        mistake = await store.read(stored.find_mistake, player, game, body.id)
        if mistake is None or mistake.answer is None:
            raise RequestError("no_puzzle", "There is no puzzle {value}.", value=body.id)
        puzzle = _as_puzzle(mistake, mistake.answer)
    else:
        puzzle = puzzles.find_puzzle(game, body.id)
    gave_up = body.move is None
    judged = await registry.coach.judge(
        puzzle, puzzle.answers[0] if body.move is None else body.move
    )
    outcome = "wrong" if gave_up else judged.outcome
    if mistake and body.queued is not None and outcome != "close":
        due = None if outcome == "right" else now
        await store.write(
            stored.change_mistake, player, replace(mistake, due=body.queued), {"due": due}
        )
    elif not mistake and outcome != "close":
        attempt = await store.write(
            stored.note_attempt, player, game, puzzle, outcome == "right", now
        )
    is_open = outcome != "close"
    return {
        "outcome": outcome,
        "tried": None if gave_up else judged.tried.to_json(),
        "frame": await PARSING.run(_frame, judged.after, puzzle.view.seat, False),
        "answer": judged.answer.to_json() if is_open else None,
        "themes": puzzle.themes if is_open else (),
        "rating": puzzle.rating if is_open else None,
        "change": attempt.change if attempt else None,
        "standing": await store.read(stored.puzzle_standing, player, game, now),
        "due": await store.read(stored.count_due, player, game),
    }


async def _prepare(request: Request, game: str) -> tuple[TableRegistry, str]:
    """Give the player's id too, which is empty for a guest."""
    services = services_of(request)
    await PARSING.run(puzzles.puzzles_of, game)
    await services.registry.warmup.wait_for(game)
    device = await services.sessions.device_of(request)
    return services.registry, device.player if device else ""


def _untried(game: str, tried: dict[str, stored.Attempt]) -> list[Puzzle]:
    return [each for at, each in puzzles.puzzles_of(game).items() if at not in tried]


def _as_puzzle(mistake: Mistake, answer: str) -> Puzzle:
    return Puzzle(mistake.position, (answer,), played=mistake.played)


async def _next_mistake(
    registry: TableRegistry, player: str, game: str
) -> tuple[Puzzle, float | None] | None:
    """Each is searched for longer when its turn first comes, and some are then excused."""
    for _ in range(_MAX_EXCUSED):
        if (mistake := await registry.store.read(stored.find_mistake, player, game)) is None:
            break
        if mistake.answer is not None:
            return _as_puzzle(mistake, mistake.answer), mistake.due
        puzzle = await registry.coach.confirm(mistake.position, mistake.played)
        changes = {"answer": puzzle.answers[0]} if puzzle else {"due": None}
        await registry.store.write(stored.change_mistake, player, mistake, changes)
        if puzzle:
            return puzzle, mistake.due
    return None


def _posed(puzzle: Puzzle, queued: float | None, solved: bool | None) -> Posed:
    game = open_record(position_record(puzzle.position))
    return {
        "id": puzzle.id,
        "position": puzzle.position,
        "frame": _frame(game, game.to_move, True),
        "played": puzzle.played,
        "queued": queued,
        "solved": solved,
    }


def _frame(game: AnyGame, seat: int | None, first: bool) -> payloads.Frame:
    return payloads.frame_json(game, seat, log_entries(game), 0, first=first, may_move=first)
