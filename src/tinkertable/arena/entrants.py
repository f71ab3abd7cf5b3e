"""The bots of a run: checked, and given names that tell them apart."""

from collections import Counter
from collections.abc import Sequence

from tinkertable.arena.fixture import Entrant
from tinkertable.base.errors import OptionError, quoted
from tinkertable.bots.builtin import BuiltInBot, new_bot
from tinkertable.runs.user_bots.spec import names_own_bot, own_bot_from, read_own_bot

MAX_BOTS = 32


def read_entrants(bots: object) -> list[Entrant]:
    if not isinstance(bots, list | tuple) or not 2 <= len(bots) <= MAX_BOTS:
        raise OptionError(
            "wrong_entrants",
            "The arena needs a list of 2 to {most} bots, not {value}.",
            most=MAX_BOTS,
            value=quoted(bots),
        )
    return [_read(bot) for bot in bots]


def names_of(entrants: Sequence[Entrant]) -> list[str]:
    """Number a name that comes again, as in "greedy #2"."""
    seen: Counter[str] = Counter()
    names = []
    for entrant in entrants:
        name = entrant if isinstance(entrant, str) else entrant.name
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} #{seen[name]}")
    return names


def _read(bot: object) -> Entrant:
    if isinstance(bot, BuiltInBot):  # It is made afresh for each game, with that game's seed.
        given = [f"{name}={getattr(bot, name)}" for name in bot.settings if getattr(bot, name)]
        return ":".join([bot.name, *given])
    if not isinstance(bot, str):
        return own_bot_from(bot)
    if names_own_bot(bot):
        return read_own_bot(bot)
    new_bot(bot)
    return bot.strip()
