"""Sets up just enough of a game of Gizmos to show a rule."""

import random
from collections import Counter

import tinkertable as tt
from tinkertable.games.gizmos import Position
from tinkertable.games.gizmos.cards import model


def card(name, /, level=1, cost="", colour="red", **cells):
    costs = {word: str(cost.count(letter) or "") for letter, word in model.NAME_OF.items()}
    return {"id": name, "level": str(level), "colour": colour, **costs, **cells}


def inventors(count=4, **cells):
    return [{"id": f"i{seat}", "level": "inventor", **cells} for seat in range(count)]


def scene(built=(), hand=(), offered=(), parts="", *, inventor=None, players=2, **options):
    """Give a game with seat 0 to move, which has these cards and just these parts."""
    rows = [*built, *hand, *offered]
    if not offered:
        rows.append(card("spare", 3, "K" * 30))
    new = tt.new_game("gizmos", players, 1, cards=rows + inventors(**inventor or {}), **options)
    head, *given = new.view(0).to_text().split("; ")
    fields = dict(each.split("=") for each in given)
    in_decks = rows[len(built) + len(hand) :]
    by_level = [[row for row in in_decks if row["level"] == level][:3] for level in "123"]
    own_parts = ",".join(map(str, model.count_parts(parts)))
    fields |= {
        "rows": "/".join(map(_ids, by_level)),
        "machines": _ids(built) + "/" * (players - 1),
        "hands": _ids(hand) + "/" * (players - 1),
        "parts": f"{own_parts}/{fields['parts'].partition('/')[2]}",
    }
    text = "; ".join([head, *map("=".join, fields.items())])
    return tt.View.from_text(text).sample(seed=1)


def _ids(rows):
    return ",".join(row["id"] for row in rows)


def position(game):
    return Position.of(game.view(None))


def store(game, seat=0):
    return {colour: count for colour, count in position(game).players[seat].parts.items() if count}


def texts(game):
    return [str(move) for move in game.legal_moves()]


def at_every_limit():
    """As many cards as there may be, with the longest abilities and the largest numbers."""
    chooser = random.Random(1)
    steps = ["gain RRBBGYKK", "choose 8", "free build 3", "free build 3", "reserve"]

    def cells():
        ability = " + ".join(chooser.choices(steps, k=4))
        return {"when_built": ability, "bonus": chooser.choice(["99 per part", "99 per 99 gizmos"])}

    gizmos = [
        card(
            f"g{number}",
            chooser.randint(1, 3),
            chooser.choice(["", "", "RB", "RBGYK" * 99]),
            produces=">".join(chooser.choices("RBGYK", k=2)),
            **cells(),
        )
        for number in range(250)
    ]
    return gizmos + [row | cells() for row in inventors(16)]


def at_every_further_limit():
    """The same, with every further ability at its longest too."""
    chooser = random.Random(2)
    events = ["build", "build red", "build level-2", "reserve", "invent"]
    steps = ["gain RRBBGYKK", "choose 8", "lose RRBBGGYK", "score 99"]
    lasting = ["store up 99", "store down 99", "discount RRBBGGYK", "wild K", "wild R"]
    bonuses = ["-99 per reserved card", "99 for most parts", "99 per gizmo colour", "-99 per part"]
    rows = at_every_limit()
    for row in rows[::12]:  # With more, one turn has thousands of picks.
        row["whenever"] = f"{chooser.choice(events)}: {' + '.join(chooser.choices(steps, k=4))}"
    for row in rows:
        row["lasting"] = " + ".join(chooser.choices(lasting, k=3))
        row["bonus"] = " + ".join(chooser.choices(bonuses, k=3))
        if "produces" in row:
            row["produces"] += "".join(chooser.choices("RBGYK", k=3))
    return rows


# What the conformance suite asks of each game.

MORE_VALUES = {
    "target": [1, 40],
    "cards": [at_every_limit(), at_every_further_limit(), [card("only"), *inventors()]],
}


def check_conserved(game):
    now = position(game)
    found = Counter(each for row in (*now.rows, *now.decks) for each in row if each)
    for seat, player in enumerate(now.players):
        found.update(player.hand + player.machine)
        assert min(player.parts.values()) >= 0
        starting = 20 if now.round == 1 else 0  # A small store can be overfull from the start.
        assert (
            sum(player.parts.values()) <= max(player.store_limit, starting) or seat == game.to_move
        )
    assert found == {name: 1 for name, each in now.cards.items() if each.level}
    assert len({player.inventor for player in now.players}) == game.players
    assert all(None not in row or not deck for row, deck in zip(now.rows, now.decks, strict=True))


def every_text(game):
    few = ["invent", "skip", "take RR", "take BB", "take GG", "take YY", "take RBGY"]
    few += [f"{verb} {letter}" for verb in ("pick", "discard") for letter in "RBGYK"]
    verbs = {True: ("build", "reserve", "deal"), False: ("inventor",)}
    known = position(game).cards.values()
    return few, [f"{verb} {each.id}" for each in known for verb in verbs[bool(each.level)]]
