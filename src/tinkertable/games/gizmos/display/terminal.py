"""Gizmos drawn with characters. Every colour has its letter and shape, so none is needed."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from rich.text import Text

from tinkertable.base.text import counted, listed, printable
from tinkertable.core.game import View
from tinkertable.core.moves import Move
from tinkertable.games.gizmos.cards.model import (
    NAME_OF,
    SHAPES,
    Card,
    Lasting,
    Trigger,
    parts_in_words,
    powers,
    sort_name,
)
from tinkertable.games.gizmos.display.names import find_card
from tinkertable.games.gizmos.display.position import Player, Position

_WIDTH, _HEIGHT = 100, 31
_STYLES = {"R": "#e0483e", "B": "#3f83e8", "G": "#2e9f55", "Y": "#c9a100", "K": "bold"}
_PROMPTS = {
    "action": "take RR, take RBGY, build NAME (* marks those you can), reserve NAME, or invent",
    "pick": 'pick a part, as in "pick K" ({amount} to go)',
    "free build": "build a card of up to level {amount} from your hand for free, or skip",
    "reserve": "reserve a face-up card, or skip",
    "discard": 'your store is over its limit: return a part, as in "discard R" ({amount} to go)',
}
_EVENTS = {"build": "builds a {gizmo}", "reserve": "reserves", "invent": "uses their inventor"}
_LASTING = {
    "store up": "Its owner's store holds {number} more",
    "store down": "Its owner's store holds {number} fewer",
    "discount": "Each {gizmo} costs its owner {parts} less",
    "wild": "Its owner's {colour} parts pay for any colour",
    "no reserve": "Its owner cannot reserve",
}


def prompt(view: View) -> str:
    position = Position.of(view)
    text = _PROMPTS[position.phase].format(amount=position.amount)
    may_reserve = any(str(move).startswith("reserve") for move in view.legal_moves())
    return text if may_reserve else text.replace(" reserve NAME,", "")


def render_text(view: View, names: Sequence[str], whole: bool, marked: Move | None) -> Text:
    position = Position.of(view)
    moves = {str(move) for move in view.legal_moves()}
    buildable = {card for card in position.cards if f"build {card}" in moves}
    verb, _, thing = str(marked).partition(" ")
    chosen = thing if verb in ("build", "reserve") else None

    def card_line(card: str) -> Text:
        line = _card(position.cards[card], card in buildable, whole)
        if card == chosen:
            line = Text("» ") + line[2:]
            line.stylize("reverse")
        return line

    def card_lines(ids: Sequence[str | None]) -> list[Text]:
        return [card_line(card) for card in ids if card]

    last = ", the last" if position.ending else ""
    lines = [Text(f"Round {position.round}{last}. {view.options['target']} gizmos end the game.")]
    if marked:
        lines[0].append(f"  » {marked} «", "bold")
    for level in (3, 2, 1):
        deck = len(position.decks[level - 1])
        lines += [_heading(f"Level {level}, {deck} in the deck")]
        lines += card_lines(position.rows[level - 1])
    seats: list[Text] = []
    for seat, (player, score) in enumerate(zip(position.players, view.scores, strict=True)):
        seats += _player(position.cards, player, names[seat], score, seat == view.to_move)
        for title, ids in (("Hand", player.hand), ("Machine", player.machine)):
            seats += [_heading(title), *card_lines(ids)] if whole and ids else []
    own = () if view.seat is None or whole else position.players[view.seat].hand
    if own:
        hand = card_lines(sorted(own, key=lambda card: (card != chosen, card not in buildable)))
        room = _HEIGHT - len(lines) - len(seats) - 1
        more = f', {len(hand) - room} more with "show"' if len(hand) > room else ""
        lines += [_heading(f"Your hand{more}"), *hand[:room]]
    lines += seats
    for line in () if whole else lines:
        line.truncate(_WIDTH, overflow="ellipsis")
    return Text("\n").join(lines)


def describe_card(view: View, names: Sequence[str], text: str) -> Text:
    position = Position.of(view)
    card = find_card(position.cards.values(), text)
    title = Text.assemble((printable(card.name), "bold"), f" ({card.id}), ")
    lines = [title]
    if card.colour is None:
        title.append("an inventor")
    else:
        colour = f"{SHAPES[card.colour]}{card.colour} {NAME_OF[card.colour]}"
        title.append(f"a level-{card.level} ").append(colour, _STYLES[card.colour]).append(" gizmo")
        lines.append(Text("  Costs ") + (_parts(Counter(card.cost)) or Text("nothing")))
    lines += [Text(f"  {words}") for words in _powers_in_full(card)]
    lines.append(Text(f"  It is {_place(position, names, card)}."))
    return Text("\n").join(lines)


def _powers_in_full(card: Card) -> Iterator[str]:
    if card.when_built:
        when = "When built" if card.level else "When used"
        yield f"{when}: {', then '.join(map(str, card.when_built))}"
    if made := card.produces:
        yield f"Makes {_in_words(made.yields)} when its owner gets 1 {NAME_OF[made.trigger]}"
    if trigger := card.whenever:
        event = _EVENTS[trigger.event].format(gizmo=_gizmo(trigger))
        yield f"Whenever its owner {event}: {', then '.join(map(str, trigger.steps))}"
    for each in card.lasting:
        colour, parts = NAME_OF.get(each.parts), each.parts and _in_words(each.parts)
        words = {"gizmo": _gizmo(each), "parts": parts, "colour": colour, "number": each.number}
        yield _LASTING[each.kind].format_map(words)
    for bonus in card.bonuses:
        yield f"Bonus at the end: {bonus}"
    if card.flavour:
        yield f'"{printable(card.flavour)}"'


def _in_words(parts: str) -> str:
    return listed(parts_in_words(Counter(parts)), "and")


def _gizmo(power: Trigger | Lasting) -> str:
    return f"{sort_name(power.colour, power.level)} gizmo".strip()


def _place(position: Position, names: Sequence[str], card: Card) -> str:
    for name, player in zip(names, position.players, strict=True):
        for place, ids in (("hand", player.hand), ("machine", player.machine)):
            if card.id in ids:
                return f"in a {place} ({name})"
        if card.id == player.inventor:
            return f"in play ({name})"
    if any(card.id in row for row in position.rows):
        return "face up"
    return "in its deck" if any(card.id in deck for deck in position.decks) else "not in this game"


def _heading(words: str) -> Text:
    return Text.assemble((f"── {words} ".ljust(_WIDTH, "─"), "dim"))


def _parts(counts: Mapping[str, int]) -> Text:
    return Text(" ").join(
        Text.assemble((f"{count}{SHAPES[letter]}{letter}", _STYLES[letter]))
        for letter, count in counts.items()
    )


def _column(text: Text, width: int, whole: bool = True) -> Text:
    if not whole:
        text.truncate(width, overflow="ellipsis")
    text.pad_right(max(width - text.cell_len, 0) + 1)
    return text


def _card(card: Card, buildable: bool, whole: bool) -> Text:
    colour = card.colour or ""
    return Text.assemble(
        ("* " if buildable else "  ", "bold"),
        (f"{SHAPES[colour]}{colour} ", _STYLES[colour]),
        _column(Text.assemble((card.id, "bold")), 9),
        _column(Text(printable(card.name)), 21, whole),
        _column(_parts(Counter(card.cost)), 19),
        ", ".join(powers(card)),
    )


def _player(
    cards: Mapping[str, Card], player: Player, name: str, score: int, to_move: bool
) -> Iterator[Text]:
    inventor = cards[player.inventor]
    yield Text.assemble(
        "> " if to_move else "  ",
        _column(Text.assemble((name, "bold")), 16, whole=False),
        _parts(player.parts),
        f"  {sum(player.parts.values())}/{player.store_limit} parts, {counted(score, 'point')}, ",
        f"{counted(len(player.machine), 'gizmo')}, {len(player.hand)} in hand",
    )
    turned = " (turned)" if player.turned else ""
    yield Text(f"    {printable(inventor.name, 30)}{turned}: {', '.join(powers(inventor))}")
    built = [cards[card] for card in player.machine]
    colours = Counter(card.colour for card in built)
    makes = Counter(str(card.produces) for card in built if card.produces)
    line = Text("    Built ") + _parts({each: colours[each] for each in SHAPES if colours[each]})
    line.append("" if built else "nothing yet")
    if makes:
        line.append(
            ", makes " + " ".join(f"{each}×{count}" for each, count in sorted(makes.items()))
        )
    yield line
    standing = [str(each) for card in built for each in (card.whenever, *card.lasting) if each]
    if standing or player.scored:
        scored = [f"{counted(player.scored, 'point')} taken"] * (player.scored > 0)
        yield Text("    Has " + ", ".join(scored + standing))
