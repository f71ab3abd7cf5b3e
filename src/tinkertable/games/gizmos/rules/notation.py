"""Events as text, and the words for each broken rule."""

from collections.abc import Sequence

from tinkertable.base.errors import IllegalMoveError, NotationError, quoted
from tinkertable.base.text import closest, listed
from tinkertable.games.gizmos.cards.cells import letters_of
from tinkertable.games.gizmos.cards.model import (
    COLOUR_LETTERS,
    COLOUR_NAMES,
    Card,
    parts_in_words,
)
from tinkertable.games.gizmos.rules import legality, state
from tinkertable.games.gizmos.rules.payment import write_lack
from tinkertable.games.gizmos.rules.state import OBJECT_MASK, VERB_AT, Rules, State
from tinkertable.jit.bits import has

HELP = (
    ("take RR", "take two parts of one colour: R, B, G or Y"),
    ("take RBGY", "take one of each"),
    ("build ID", "build a face-up card, or one in your hand"),
    ("reserve ID", "take a face-up card into your hand"),
    ("invent", "use your inventor"),
    ("pick K", "name a part, when an ability lets you choose"),
    ("skip", "decline a free build or a reserve"),
    ("discard R", "return a part, while your store is over its limit"),
)
VERBS = ("take", "invent", "build", "reserve", "skip", "pick", "discard", "deal", "inventor")
TAKES = ("RR", "BB", "GG", "YY", "RBGY")

_DUE = {
    state.ACTING: ("action_due", "It is time to take, build, reserve or invent."),
    state.PICKING: ("pick_due", 'A part must be picked first, as in "pick K".'),
    state.BUILDING_FREE: ("free_build_due", 'Build a card from the hand for free, or "skip".'),
    state.RESERVING: ("reserve_due", 'Reserve a face-up card, or "skip".'),
    state.DISCARDING: ("discard_due", 'The store is too full: return parts, as in "discard R".'),
    state.REPLACING: ("deal_due", "A card must be dealt first."),
    state.DEALING: ("deal_due", "A card must be dealt first."),
    state.SEATING: ("inventor_due", "Each seat must get an inventor first."),
}


class Notation:
    """The notation of one card set."""

    def __init__(self, cards: Sequence[Card]) -> None:
        self.cards = cards
        gizmos = {at: card.id for at, card in enumerate(cards) if card.level}
        colours = dict(enumerate(COLOUR_LETTERS))
        self._objects = {
            state.TAKE: dict(enumerate(TAKES)),
            state.INVENT: {0: ""},
            state.BUILD: gizmos,
            state.RESERVE: gizmos,
            state.SKIP: {0: ""},
            state.PICK: colours,
            state.DISCARD: colours,
            state.DEAL: gizmos,
            state.INVENTOR: {at: card.id for at, card in enumerate(cards) if not card.level},
        }
        self.texts = {
            verb << VERB_AT | at: f"{VERBS[verb]} {word}".strip()
            for verb, words in self._objects.items()
            for at, word in words.items()
        }
        self._events = {text.lower(): event for event, text in self.texts.items()}

    def parse(self, text: str) -> int | None:
        """Read an event, or give None for text that is nothing like one."""
        if text in self._events:
            return self._events[text]
        verb, _, rest = text.partition(" ")
        if verb in ("take", "pick", "discard") and (letters := letters_of(rest)):
            event = self._events.get(f"{verb} {letters.lower()}")
            if event is None:
                raise _wrong_parts(verb, letters)
            return event
        if verb in ("build", "reserve", "deal", "inventor") and rest:
            ids = self._objects[VERBS.index(verb)].values()
            raise NotationError(
                "unknown_inventor" if verb == "inventor" else "unknown_gizmo",
                "No {sort} has the id {id}.",
                sort="inventor" if verb == "inventor" else "gizmo",
                id=quoted(rest),
                suggestion=closest(rest, ids),
            )
        return None

    def nearest(self, text: str) -> str | None:
        moves = (each for event, each in self.texts.items() if event >> VERB_AT < state.DEAL)
        return closest(text, moves, cutoff=0.7)

    def illegal_move_error(
        self, violation: int, now: State, rules: Rules, event: int
    ) -> IllegalMoveError:
        thing = event & OBJECT_MASK
        if violation == legality.OUT_OF_PHASE:
            return IllegalMoveError(*_DUE[now.phase])
        if violation == legality.NONE_TO_RETURN:
            return IllegalMoveError(
                "none_to_return", "There is no {colour} part to return.", colour=COLOUR_NAMES[thing]
            )
        card = self.cards[thing]
        if violation == legality.NOT_BUILDABLE:
            return _why_not_build(now, rules, thing, card)
        code, template = {
            legality.RESERVING_BARRED: ("no_reserve", "A card in play forbids reserving."),
            legality.NOT_FACE_UP: ("not_face_up", "{card} is not face up."),
            legality.NOT_IN_DECK: ("not_in_deck", "{card} is not in the deck that is to deal."),
            legality.INVENTOR_TAKEN: ("inventor_taken", "Another seat already has {card}."),
        }[violation]
        return IllegalMoveError(code, template, card=card.id)


def _why_not_build(now: State, rules: Rules, gizmo: int, card: Card) -> IllegalMoveError:
    in_hand = has(now.hands[now.seat], gizmo)
    if now.phase == state.BUILDING_FREE:
        if not in_hand:
            return IllegalMoveError("not_in_hand", "{card} is not in the hand.", card=card.id)
        return IllegalMoveError(
            "level_too_high",
            "{card} is above level {level}, the most that this free build allows.",
            card=card.id,
            level=int(now.allowance),
        )
    if not in_hand and not has(now.face_up, gizmo):
        return IllegalMoveError(
            "out_of_reach", "{card} is neither face up nor in the hand.", card=card.id
        )
    lack = [0] * len(COLOUR_LETTERS)
    write_lack(now, rules, now.seat, gizmo, lack)
    missing = {letter: count for letter, count in zip(COLOUR_LETTERS, lack, strict=True) if count}
    return IllegalMoveError(
        "cannot_afford",
        "{card} needs {missing} more.",
        card=card.id,
        missing=listed(parts_in_words(missing), "and"),
        **missing,
    )


def _wrong_parts(verb: str, letters: str) -> IllegalMoveError:
    if verb != "take":
        return IllegalMoveError("one_part_at_a_time", "Name one part at a time.")
    if "K" in letters:
        return IllegalMoveError("cannot_take_black", "Black parts come only from abilities.")
    return IllegalMoveError(
        "wrong_take", 'Take two parts of one colour, or one of each of the four: "take RBGY".'
    )
