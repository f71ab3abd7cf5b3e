"""The coach at the table. It queues with the bots, and no request makes it think for long."""

import hashlib
import threading
from time import monotonic
from typing import Annotated, Any, Literal

from typing_extensions import TypedDict

from tinkertable.coach.decisions import Prospects, compare
from tinkertable.coach.hints import HINT_NODES, Hint, explained, hints
from tinkertable.coach.puzzles import Judgement, Puzzle, from_mistake, judge
from tinkertable.coach.review import REVIEW_NODES, Account, Reviewer, Verdict
from tinkertable.core.game import View
from tinkertable.core.partial import AnyGame
from tinkertable.web.model.json import encode, sent_as
from tinkertable.web.settings import Limits
from tinkertable.web.workers.queue import FairQueue

ANALYSIS_STEPS = 4  # Each thinks four times as long as the last, and the last as long as a hint.

_MAX_EFFORT = 20  # times the default
_SLICE_SECONDS = 0.3
_MAX_POSITIONS = 10_000  # in all the reviews that are remembered
_MAX_REVIEWS = 64


HintJson = Annotated[dict[str, Any], sent_as(Hint)]


class Hints(TypedDict):
    number: int  # of the position that they are for
    move: str  # the best
    hints: list[HintJson]


class Review(TypedDict):
    """What `Review.to_json` gives."""

    unit: Literal["chance", "points"]
    curve: list[Prospects]
    moves: list[Verdict]
    accounts: list[Account]
    accuracy: list[float | None]
    costliest: list[list[int]]  # by seat, the numbers of its worst moves


class ReviewProgress(TypedDict):
    total: int  # positions
    curve: list[Prospects]
    review: Annotated[dict[str, Any], sent_as(Review)] | None


class _ReviewJob:
    """A review under way. It goes on only while someone keeps asking for it."""

    def __init__(self, reviewer: Reviewer) -> None:
        self.total = reviewer.total
        self.finished: ReviewProgress | None = None
        self._reviewer = reviewer
        self._lock = threading.Lock()

    def run_slice(self) -> ReviewProgress:
        with self._lock:
            reviewer, until = self._reviewer, monotonic() + _SLICE_SECONDS
            while not reviewer.finished and monotonic() < until:
                reviewer.step()
            review = reviewer.result().to_json() if reviewer.finished else None
            progress = ReviewProgress(total=self.total, curve=list(reviewer.curve), review=review)
            self.finished = progress if review else None
            return progress


class Coach:
    def __init__(self, queue: FairQueue, limits: Limits) -> None:
        self._queue = queue
        effort = min(limits.bot_seconds / Limits.bot_seconds, _MAX_EFFORT)
        self._hint_nodes = int(HINT_NODES * effort)
        self._review_nodes = int(REVIEW_NODES * effort)
        self._jobs: dict[bytes, _ReviewJob] = {}  # the one that was asked for last comes last

    async def hints(self, view: View, number: int) -> Hints:
        found = await self._queue.run(lambda: hints(view, nodes=self._hint_nodes))
        return {"number": number, "move": str(found[0].move), "hints": [h.to_json() for h in found]}

    async def analyse(self, view: View, steps_left: int) -> list[HintJson]:
        nodes = max(self._hint_nodes // 4**steps_left, 1)
        return [each.to_json() for each in await self._queue.run(lambda: hints(view, nodes=nodes))]

    async def analyse_move(self, view: View, moves: list[str]) -> HintJson:
        """Weigh one decision as a review would."""
        nodes = self._review_nodes
        return await self._queue.run(
            lambda: explained(view, compare(view, moves, nodes)[0], nodes).to_json()
        )

    async def judge(self, puzzle: Puzzle, move: str) -> Judgement:
        return await self._queue.run(lambda: judge(puzzle, move))

    async def confirm(self, position: str, played: str) -> Puzzle | None:
        return await self._queue.run(lambda: from_mistake(position, played, self._hint_nodes))

    async def review(self, game: AnyGame, key: bytes) -> ReviewProgress:
        """Take a game's review one slice further, and say how far it is."""
        job = self._jobs.pop(key, None) or _ReviewJob(Reviewer(game, self._review_nodes))
        while self._jobs and not self._has_room_for(job):
            del self._jobs[next(iter(self._jobs))]
        self._jobs[key] = job
        return job.finished or await self._queue.run(job.run_slice)

    def _has_room_for(self, job: _ReviewJob) -> bool:
        kept = sum(each.total for each in self._jobs.values())
        return len(self._jobs) < _MAX_REVIEWS and kept + job.total <= _MAX_POSITIONS


def record_digest(game: AnyGame) -> bytes:
    return hashlib.sha256(encode(game.record())).digest()
