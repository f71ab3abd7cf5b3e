"""The words of `tinkertable lab`: how a side of a comparison is read, and what is printed."""

import os
import re
import shutil
import textwrap
from collections.abc import Sequence
from pathlib import Path

from tinkertable.base.errors import OptionError
from tinkertable.base.text import counted, listed, printable
from tinkertable.core.registry import GAMES, game_name, load_game
from tinkertable.lab.comparison import CARDS, Comparison, describe
from tinkertable.lab.findings import Finding
from tinkertable.lab.report import Report
from tinkertable.lab.study import Config

DEFAULT = "default"

_SIGNS = {"problem": "!", "unsure": "?", "sound": "+", "fact": "-"}
_MAX_CHANGES_SHOWN = 30


def _option_names(game: str) -> set[str]:
    return {option.name for option in load_game(game).options}


def _option_name(text: str) -> str:
    return text.partition("=")[0].strip().lower().replace("-", "_")


def read_setting(game: str, side: str) -> list[str]:
    """Read a side: words joined by commas, each an option or else a card set."""
    names = _option_names(game)
    words = [side] if os.path.isfile(side) else re.split(r",\s*", side)  # noqa: PTH113

    def as_option(word: str) -> str:
        is_option = _option_name(word) in names or ("=" in word and not os.path.lexists(word))
        return word if is_option or CARDS not in names else f"{CARDS}={word}"

    return [as_option(word) for word in words if word.lower() != DEFAULT]


def read_game_and_settings(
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
        texts = [*shared, *(text for side in words for text in read_setting(game, side))]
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


def heading(report: Report) -> list[str]:
    config = report.config
    return [
        f"{config.variant.title} for {counted(config.variant.players, 'player')}: "
        f"{report.games:,} games of {config.bot}, seed {config.seed}. "
        "Ranges are 95% confidence intervals."
    ]


def comparison_heading(comparison: Comparison) -> list[str]:
    lines = [*heading(comparison.reports[0]), ""]
    lines += [f"{side}: {name}" for side, name in zip("AB", comparison.names, strict=True)]
    changes = comparison.changes
    if changes:
        lines += ["", f"{counted(len(changes), 'card')} changed:"]
    for change in changes[:_MAX_CHANGES_SHOWN]:
        lines += [f"  {change.component.name} ({change.component.id})"]
        lines += [f"    A: {describe(change.a)}", f"    B: {describe(change.b)}"]
    if rest := changes[_MAX_CHANGES_SHOWN:]:
        lines.append(f"  And {listed((change.component.id for change in rest), 'and')}.")
    return [*lines, "", f"Verdict: {comparison.format_verdict()}."]


def show(lines: Sequence[str], findings: Sequence[Finding], paths: Sequence[Path]) -> None:
    width = min(max(shutil.get_terminal_size().columns, 40), 100)
    print("\n".join(map(printable, lines)), end="\n\n")
    for finding in findings:
        print(f"{_SIGNS[finding.tone]} {printable(finding.headline)}")
        print(textwrap.indent(textwrap.fill(printable(finding.detail), width - 4), "    "))
    print(f"\nWrote {printable(listed(paths, 'and'))}.")
