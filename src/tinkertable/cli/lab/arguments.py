"""How `tinkertable lab` reads its arguments: a game, and card sets or lists of options."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from tinkertable.base.errors import OptionError
from tinkertable.base.text import listed
from tinkertable.core.registry import GAMES, game_name, load_game
from tinkertable.lab.comparison import CARDS
from tinkertable.lab.study import Config

DEFAULT = "default"


def _option_names(game: str) -> set[str]:
    return {option.name for option in load_game(game).options}


def _option_name(text: str) -> str:
    return text.partition("=")[0].strip().lower().replace("-", "_")


def read_config(game: str, text: str) -> list[str]:
    """Read words joined by commas, each an option or else a card set."""
    names = _option_names(game)
    words = [text] if os.path.isfile(text) else re.split(r",\s*", text)  # noqa: PTH113

    def as_option(word: str) -> str:
        is_option = _option_name(word) in names or ("=" in word and not os.path.lexists(word))
        return word if is_option or CARDS not in names else f"{CARDS}={word}"

    return [as_option(word) for word in words if word.lower() != DEFAULT]


def read_game_and_configs(
    words: Sequence[str], count: int, shared: Sequence[str]
) -> tuple[str, list[str]]:
    """Take the game from the first word, or else find the one whose options these are."""
    if len(words) == count + 1:
        return game_name(words[0]), list(words[1:])
    if count == len(words) == 1 and words[0].lower() in GAMES:
        return game_name(words[0]), [DEFAULT]
    if len(words) != count or words[0].lower() in GAMES:
        raise OptionError(
            "wrong_side_count",
            'Give {sides}, as in "{example}".',
            sides="two card sets or sets of options" if count == 2 else "one card set",
            example="compare standard mine.csv" if count == 2 else "tune mine.csv",
        )

    def fit(game: str) -> int:
        texts = [*shared, *(text for word in words for text in read_config(game, word))]
        return sum(_option_name(text) in _option_names(game) for text in texts)

    best, *others = sorted(GAMES, key=fit, reverse=True)
    if any(fit(other) == fit(best) for other in others):
        raise OptionError("which_game", "Name the game first: {games}.", games=listed(GAMES))
    return best, list(words)


def _cards_file_name(texts: Sequence[str]) -> str | None:
    named = [text.partition("=")[2] for text in texts if _option_name(text) == CARDS]
    return Path(named[-1]).name if named else None


def tuned_file_name(texts: Sequence[str]) -> Path:
    name = Path(_cards_file_name(texts) or CARDS)
    return Path(f"{name.stem}-tuned{'.xlsx' if name.suffix.lower() == '.xlsx' else '.csv'}")


def option_texts(config: Config, texts: Sequence[str]) -> list[str]:
    """Write every option as it would be typed, and a user's cards by their file's name."""
    return [
        f"{name}={_cards_file_name(texts) if isinstance(value, list) else str(value).lower()}"
        for name, value in config.variant.written_options().items()
    ]
