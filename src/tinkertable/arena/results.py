"""What a run found, and its forms as JSON and CSV."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field, fields
from typing import Any

from tinkertable.arena.outcomes import Outcome
from tinkertable.arena.results_file import FORMAT, ResultsFile
from tinkertable.arena.sequential import Decision
from tinkertable.arena.standings import BotStats
from tinkertable.base.csv import csv_text
from tinkertable.base.validation import whole_number

BOT_COLUMNS = tuple(each.name for each in fields(BotStats))
GAME_COLUMNS = ("game", "seat", "name", "points", "rank", "forfeit", "reason")


@dataclass(frozen=True)
class SequentialResult:
    """What the sequential test says of the first bot. The verdict is None until it is settled."""

    verdict: Decision | None
    error_rate: float
    margin: float


Question = SequentialResult  # Pickles of the first release name it so.


@dataclass(frozen=True)
class ArenaResult:
    """The results of `run_arena`."""

    game: str
    players: int
    options: dict[str, Any] = field(repr=False)
    seed: int
    bots: Sequence[BotStats]  # in the order in which they were given
    test: SequentialResult | None
    outcomes: Sequence[Outcome] = field(repr=False)
    _journal: ResultsFile = field(repr=False, compare=False)  # Pickles hold it by this name.
    anchored: bool = False  # whether the ratings are on the levels' scale

    @property
    def games(self) -> int:
        return len(self.outcomes)

    def record(self, number: int) -> dict[str, Any]:
        """Give the record of one game, counted from 1."""
        return self._journal.record(whole_number("number", number))

    def to_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "game": self.game,
            "players": self.players,
            "options": self.options,
            "seed": self.seed,
            "games": self.games,
            "bots": [asdict(bot) for bot in self.bots],
            **({"anchored": True} if self.anchored else {}),
            "test": self.test and asdict(self.test),
            "forfeits": [
                {"game": each.number, "name": self.bots[each.bots[lost.seat]].name, **asdict(lost)}
                for each in self.outcomes
                if (lost := each.forfeit)
            ],
        }

    def to_csv(self, *, games: bool = False) -> str:
        """Give a row for each bot, or with `games` a row for each seat of each game."""
        if games:
            return csv_text(GAME_COLUMNS, self._seat_rows())
        return csv_text(BOT_COLUMNS, map(asdict, self.bots))

    def _seat_rows(self) -> Iterator[dict[str, object]]:
        for game in self.outcomes:
            for seat, bot in enumerate(game.bots):
                lost = game.forfeit if game.forfeit and game.forfeit.seat == seat else None
                cells = (
                    game.number,
                    seat,
                    self.bots[bot].name,
                    game.scores[seat],
                    game.ranks[seat],
                )
                why = (lost.kind, lost.reason) if lost else ("", "")
                yield dict(zip(GAME_COLUMNS, (*cells, *why), strict=True))
