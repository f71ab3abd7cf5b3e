"""What each kind of client is sent when its table changes."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from orjson import Fragment

from tinkertable.web.errors import bad_token
from tinkertable.web.model import chat, payloads
from tinkertable.web.model.json import encode
from tinkertable.web.model.seating import Seating
from tinkertable.web.model.table import Table
from tinkertable.web.tables.outbox import Outbox, StateMessage


class Update:
    """A table as it is to be shown now. Its summary is written once for all who are sent it."""

    def __init__(self, table: Table, present: frozenset[int]) -> None:
        self.table = table
        self._present = present
        self._summary: Fragment | None = None

    def summary(self) -> Fragment:
        if self._summary is None:
            summary = payloads.summary_json(self.table.summary, self._present, self.table.now)
            self._summary = Fragment(encode(summary))
        return self._summary


class Subscriber(ABC):
    """It keeps tokens and not seats, so a seat that moves away is lost to it at once."""

    def __init__(self, outbox: Outbox, tokens: Sequence[str], number: int | None) -> None:
        self.tokens = tokens
        self.outbox = outbox
        self._number = number
        self._first = True
        self._seating: Seating | None = None  # in which the tokens were last looked up
        self._held: list[int | None] = []
        self._seats: list[int] = []

    def held(self, table: Table) -> list[int | None]:
        self._look_up(table.seating)
        return self._held

    def seats(self, table: Table) -> list[int]:
        self._look_up(table.seating)
        return self._seats

    def _look_up(self, seating: Seating) -> None:
        if seating is not self._seating:
            self._seating, self._held = seating, [seating.seat_of(each) for each in self.tokens]
            self._seats = sorted({seat for seat in self._held if seat is not None})

    def send_update(self, update: Update) -> None:
        if not self.outbox.closed:
            self._send(update)
            self._number, self._first = update.table.summary.number, False

    @abstractmethod
    def _send(self, update: Update) -> None: ...


class StatusSubscriber(Subscriber):
    """A program, on the public API."""

    def _send(self, update: Update) -> None:
        table = update.table
        held = self.held(table)
        if None in held:
            self.outbox.close(bad_token())
        elif self._first or self._number != table.summary.number:
            status = payloads.status_json(table, held[0] if held else None)
            self.outbox.send({"type": "table", **status})


class FrameSubscriber(Subscriber):
    """The browser app, which asks for `frames`. A token that ends does not close its socket."""

    _chat_from: Seating | None = None

    def _send(self, update: Update) -> None:
        table = update.table
        frames = [self._frame(table, seat) for seat in self.seats(table)]
        message: StateMessage = {
            "type": "state",
            "table": update.summary(),
            "held": self.held(table),
            "frames": frames or [self._frame(table, None)],
            "can_abort": not (table.summary.over or table.everyone_has_moved),
        }
        if table.seating is not self._chat_from:
            self._chat_from, seats = table.seating, self.seats(table)
            heard, muted = chat.heard_by(table.seating, seats), chat.muted_by(table.seating, seats)
            message["chat"] = {"messages": heard, "muted": muted}
        if len(frames) > 1 and table.logged.variant.has_secrets:
            message["public"] = self._frame(table, None)
        self.outbox.send(message)

    def _frame(self, table: Table, seat: int | None) -> payloads.Frame:
        start, may_move = table.moves_kept_since(self._number), table.summary.bot_to_move is None
        game, log = table.logged.game, table.logged.log[start:]
        frame = payloads.frame_json(game, seat, log, start, first=self._first, may_move=may_move)
        return payloads.with_ending(frame, table.summary.result, table.seating.dropouts)
