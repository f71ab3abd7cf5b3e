"""Sets a game up, asking for whatever the command line left out."""

import shlex
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from tinkertable.base.errors import OptionError, TinkertableError
from tinkertable.base.text import counted, plain, printable
from tinkertable.base.validation import whole_number
from tinkertable.bots.builtin import BOTS, LEVELS
from tinkertable.cli.arguments import read_game_options
from tinkertable.cli.terminal.saves import SavedGame, random_seed
from tinkertable.cli.terminal.seats import PERSON, is_user_bot, read_seat
from tinkertable.core import game as games
from tinkertable.core.registry import GAMES, find_variant, game_name, load_game

T = TypeVar("T")


def new_game(
    name: str | None,
    seats: Sequence[str],
    players: int | None,
    options: Sequence[str] | None,
    seed: int | None,
) -> SavedGame:
    """With the seats given, nothing more is asked: options left out have their defaults."""
    name = _ask_game() if name is None else game_name(name)
    given = [read_seat(seat) for seat in seats]
    values = read_game_options(name, options)
    span = load_game(name).player_counts
    if players is None:
        players = len(given) if len(given) >= span[0] else _ask_players(span)
    find_variant(name, players, values)
    all_seats = fill_seats(given, players)
    if not seats and not options and load_game(name).options:
        values = _ask_options(name, players)
    seed = random_seed() if seed is None else seed
    return SavedGame(games.new_game(name, players, seed, **values), all_seats, seed)


def fill_seats(given: Sequence[str], players: int) -> list[str]:
    seats = [read_seat(seat) for seat in given]
    if len(seats) > players:
        raise OptionError(
            "too_many_seats",
            "{seats} are named for a game of {players}.",
            seats=counted(len(seats), "seat"),
            players=players,
        )
    if len(seats) < players:
        print(f"\n  {PERSON:<12}you, or a friend at this keyboard (person:NAME)")
        for name in dict.fromkeys([*LEVELS, *BOTS]):
            print(f"  {name:<12}a bot that {BOTS[name].summary}")
        print(f"  {'FILE.py:Bot':<12}a bot of your own")
    for seat in range(len(seats), players):
        seats.append(_ask(f"Who takes seat {seat}?", LEVELS[0] if seat else PERSON, read_seat))
    return seats


def confirm_user_bots(saved: Sequence[str]) -> list[str]:
    """Have users' own bots named anew, since a saved game may never choose code to run."""
    seats = list(saved)
    for at, seat in enumerate(saved):
        if is_user_bot(seat):
            print(f"Seat {at} was {printable(seat, 300)}. To run that again, type its name.")
            seats[at] = _ask(f"Who takes seat {at}?", LEVELS[0], read_seat)
    return seats


def _ask(question: str, default: str, read: Callable[[str], T]) -> T:
    while True:
        try:
            answer = input(f"{question} [{default}] ").strip()
        except EOFError:
            print()
            raise OptionError(
                "no_answer", 'Nobody answered. Give it all, as in "play ingenious person casual".'
            ) from None
        try:
            return read(answer or default)
        except TinkertableError as error:
            print(error)


def _ask_game() -> str:
    numbered = {str(number): name for number, name in enumerate(GAMES, 1)}
    for number, name in numbered.items():
        print(f"  {number} {name:<{max(map(len, GAMES))}} {GAMES[name]}")
    return _ask("Which game?", numbered["1"], lambda text: game_name(numbered.get(text, text)))


def _ask_players(span: range) -> int:
    def read(text: str) -> int:
        counts = {str(count): count for count in span}
        return whole_number("players", counts.get(plain(text), text), span)

    return _ask(
        f"How many players, {span[0]} to {span[-1]}?", str(2 if 2 in span else span[0]), read
    )


def _ask_options(name: str, players: int) -> dict[str, Any]:
    def read(text: str) -> dict[str, Any]:
        words = shlex.shlex(text, posix=True)
        words.whitespace_split, words.escape, words.commenters = True, "", ""
        try:
            typed = [] if text == "none" else [word.rstrip(",") for word in words]
        except ValueError:
            raise OptionError("open_quote", "A quotation mark is not closed.") from None
        values = read_game_options(name, typed)
        find_variant(name, players, values)
        return values

    print()
    for option in load_game(name).options:
        shown = [str(value).lower() for value in option.values]
        values = "|".join(shown) if len(shown) <= 4 else shown[0]
        print(f"  {f'{option.name}={values}':<29}{option.summary}")
    return _ask("Any options? The first value is the default.", "none", read)
