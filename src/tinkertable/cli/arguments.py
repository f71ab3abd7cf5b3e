"""Arguments that several commands take."""

from collections.abc import Sequence
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from tinkertable.base.errors import OptionError, quoted
from tinkertable.base.text import listed
from tinkertable.core.registry import GAMES, load_game
from tinkertable.spec.options import find_option

GAME_HELP = f"{listed(GAMES)}."
GameName = Annotated[str, typer.Argument(metavar="GAME", help=GAME_HELP)]
GameOptions = Annotated[
    list[str] | None,
    typer.Option(
        "--option",
        "-o",
        metavar="NAME=VALUE",
        help="A game option, such as rules=published. Repeat it for more. `rules GAME` lists them.",
    ),
]
Seed = Annotated[int | None, typer.Option(metavar="N", help="Makes the luck repeat.")]
Threads = Annotated[int | None, typer.Option(metavar="N", help="By default, all cores.")]
ClusterAddress = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Play on a Ray cluster: its head's HOST:PORT, or auto."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]


def with_default_command(name: str) -> type[TyperGroup]:
    """Make a group of commands, one of which need not be named."""

    class Group(TyperGroup):
        def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
            if args and args[0] not in (*self.commands, *ctx.help_option_names):
                args = [name, *args]
            return super().parse_args(ctx, args)

    return Group


def read_game_options(game: str, texts: Sequence[str] | None) -> dict[str, Any]:
    """Read options as they are typed. A switch's name alone turns it on."""
    known = load_game(game).options
    values = {}
    for text in texts or ():
        name, equals, value = text.partition("=")
        option = find_option(known, name.replace("-", "_"))
        if not equals and not isinstance(option.values[0], bool):
            raise OptionError(
                "option_without_value",
                '{text} needs a value, as in "{name}={example}".',
                text=quoted(text),
                name=option.name,
                example=option.values[0],
            )
        values[option.name] = option.from_text(value) if equals else True
    return values
