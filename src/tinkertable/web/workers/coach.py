"""The coach at the table. It queues with the bots, and no request makes it think for long."""

import hashlib
import threading
from time import monotonic
from typing import Any

from tinkertable.coach.hints import HINT_NODES, compare, explained, hints
from tinkertable.coach.review import REVIEW_NODES, Reviewer
from tinkertable.core.game import Game, View
from tinkertable.web.model.logged_game import encode
from tinkertable.web.settings import Limits
from tinkertable.web.workers.bots import Thinkers

_MAX_EFFORT = 20  # times the usual
_SLICE_SECONDS = 0.3
_POSITIONS_KEPT = 10_000  # in all the reviews that are remembered
_REVIEWS_KEPT = 64


class _Study:
    """A review under way. It goes on only while someone keeps asking for it."""

    def __init__(self, reviewer: Reviewer) -> None:
        self.total = reviewer.total
        self.finished: dict[str, Any] | None = None
        self._reviewer = reviewer
        self._lock = threading.Lock()

    def go_on(self) -> dict[str, Any]:
        with self._lock:
            reviewer, until = self._reviewer, monotonic() + _SLICE_SECONDS
            while not reviewer.finished and monotonic() < until:
                reviewer.step()
            progress = {"total": self.total, "curve": list(reviewer.curve), "review": None}
            if reviewer.finished:
                self.finished = progress | {"review": reviewer.result().to_json()}
            return self.finished or progress


class Coach:
    def __init__(self, thinkers: Thinkers, limits: Limits) -> None:
        self._thinkers = thinkers
        effort = min(limits.bot_seconds / Limits.bot_seconds, _MAX_EFFORT)
        self._hint_nodes = int(HINT_NODES * effort)
        self._review_nodes = int(REVIEW_NODES * effort)
        self._studies: dict[bytes, _Study] = {}  # the one that was asked for last comes last

    async def hints(self, view: View) -> list[dict[str, Any]]:
        return await self._thinkers.think(
            lambda: [hint.to_json() for hint in hints(view, nodes=self._hint_nodes)]
        )

    async def weigh(self, view: View, move: str) -> dict[str, Any]:
        """Weigh one move as a review would."""
        return await self._thinkers.think(
            lambda: explained(view, compare(view, move, self._review_nodes)[0]).to_json()
        )

    async def review(self, game: Game, key: bytes) -> dict[str, Any]:
        """Take a game's review one slice further, and say how far it is."""
        study = self._studies.pop(key, None) or _Study(Reviewer(game, self._review_nodes))
        while self._studies and not self._has_room_for(study):
            del self._studies[next(iter(self._studies))]
        self._studies[key] = study
        return study.finished or await self._thinkers.think(study.go_on)

    def _has_room_for(self, study: _Study) -> bool:
        kept = sum(each.total for each in self._studies.values())
        return len(self._studies) < _REVIEWS_KEPT and kept + study.total <= _POSITIONS_KEPT


def review_key(game: Game) -> bytes:
    return hashlib.sha256(encode(game.record())).digest()
