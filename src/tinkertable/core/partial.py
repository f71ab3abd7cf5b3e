"""A game of which some secrets are not known, such as one that was played with the real box."""

from collections.abc import Mapping
from typing import Any

from tinkertable.core.game import Game, View, observe, replay_by_rules, replay_events
from tinkertable.core.readings import has_unknowns, known_states, mover_in, read_events
from tinkertable.core.records import PLAIN_FORMAT, Record, read_record, write_past
from tinkertable.core.snapshot import Snapshot, past_of
from tinkertable.jit.random import new_stream
from tinkertable.spec.past import Past, Secrets
from tinkertable.spec.referee import EVENT
from tinkertable.spec.variant import Variant


class PartialGame(Snapshot):
    """It never changes. Its `guess` is a whole game that everyone would have seen the same way."""

    __slots__ = ("_guess", "secrets")

    def __init__(self, variant: Variant, past: Past, guess: Past) -> None:
        assert variant.secrets, "Only secrets can be unknown."
        self.secrets: Secrets = variant.secrets
        self._variant, self._guess, self._ending = variant, guess, None
        self._start, self._log, self._notes = past
        self._length = len(past.log)
        self._states = known_states(variant, past, guess)
        self._to_move = mover_in(self._states)

    def view(self, seat: int | None) -> View:
        return observe(self, seat)

    def record(self) -> dict[str, Any]:
        return write_past(self._variant, past_of(self), self._states)

    def guess(self) -> Game:
        return replay_events(self._variant, self._guess.log[:, EVENT], 0, self._guess.start)

    def sample(self, seed: int | None) -> Game:
        """Give a whole game that fits all that is known of every seat."""
        start, log, _ = self.secrets.sample(past_of(self), new_stream(seed, "sample"))
        return replay_events(self._variant, log[:, EVENT], seed, start)

    def cut(self, rows: int) -> "PartialGame":
        guess = self._guess._replace(log=self._guess.log[:rows])
        return PartialGame(self._variant, self.secrets.cut(past_of(self), rows), guess)


AnyGame = Game | PartialGame


def open_record(record: Mapping[str, Any], seed: int | None = None) -> AnyGame:
    """Replay a record of any format. If it has no unknowns, `seed` drives the chance to come.

    The game knows only its rules, and so can be played on from a resignation.
    """
    read = read_record(record)
    if read.format == PLAIN_FORMAT or not read.variant.secrets:
        return replay_by_rules(read, seed)
    return game_of(read, seed)


def game_of(record: Record, seed: int | None = None) -> AnyGame:
    past, guess, *_ = read_events(record)
    return game_with(record.variant, past, guess, seed)


def game_with(variant: Variant, past: Past, guess: Past, seed: int | None = None) -> AnyGame:
    if has_unknowns(variant, past):
        return PartialGame(variant, past, guess)
    return replay_events(variant, past.log[:, EVENT], seed, past.start)


def whole_game(game: AnyGame, seed: int | None) -> Game:
    """Give a game to play on with: its unknowns are guessed, and its luck to come is new."""
    if isinstance(game, PartialGame):
        return game.sample(seed)
    start, log, _ = past_of(game)
    return replay_events(game._variant, log[:, EVENT], seed, start)


def as_seen(game: AnyGame) -> Game:
    """Give a whole game of which only what everyone saw may be told."""
    return game.guess() if isinstance(game, PartialGame) else game
