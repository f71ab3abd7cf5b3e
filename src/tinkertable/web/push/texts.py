"""What an alert says. It is made of names and the result, and so can hold no secret."""

from typing_extensions import TypedDict

from tinkertable.core.registry import load_game
from tinkertable.web.model.alerts import AlertKind
from tinkertable.web.model.table import TableSummary

# A service worker cannot load the app's own strings.
TITLES = {
    "en": {
        "turn": "Your turn",
        "hurry": "Your time is running short",
        "challenge": "You have been challenged",
        "rematch": "A rematch is waiting",
        "won": "You won",
        "drew": "It is a draw",
        "over": "The game is over",
        "timeout": "You ran out of time",
        "aborted": "The game was aborted",
    },
    "it": {
        "turn": "Tocca a te",
        "hurry": "Il tuo tempo sta per scadere",
        "challenge": "Hai ricevuto una sfida",
        "rematch": "Ti aspetta una rivincita",
        "won": "Hai vinto",
        "drew": "È un pareggio",
        "over": "La partita è finita",
        "timeout": "Hai finito il tempo",
        "aborted": "La partita è stata annullata",
    },
    "fa": {
        "turn": "نوبت شماست",
        "hurry": "وقت شما رو به پایان است",
        "challenge": "به بازی دعوت شده‌اید",
        "rematch": "یک دست دیگر منتظر شماست",
        "won": "شما برنده شدید",
        "drew": "بازی مساوی شد",
        "over": "بازی تمام شد",
        "timeout": "وقت شما تمام شد",
        "aborted": "بازی لغو شد",
    },
}


class Notification(TypedDict):
    title: str
    body: str
    lang: str
    table: str


def notification(kind: AlertKind, table: TableSummary, seat: int, language: str) -> Notification:
    others = [each.name for at, each in enumerate(table.seating.seats) if at != seat and each.name]
    return {
        "title": TITLES[language][_outcome(table, seat) if kind == "result" else kind],
        "body": " · ".join([load_game(table.game).title, *others]),
        "lang": language,
        "table": table.id,
    }


def _outcome(table: TableSummary, seat: int) -> str:
    if table.timed_out(seat):
        return "timeout"
    if table.ranks is None:
        return "aborted"
    if table.ranks[seat] > 1 or len(table.ranks) == 1:
        return "over"
    return "won" if max(table.ranks) > 1 else "drew"
