"""Users' text: decoded, made safe to show, and matched against what they may have meant."""

import difflib
import unicodedata
from collections.abc import Iterable

# Persian needs the joiners; every other invisible character could disguise or move text.
_JOINERS = "\u200c\u200d"
# Given the choice of every encoding, the library reads "Caffè" as Windows-1250.
_ENCODINGS = "utf_8 utf_16 utf_16_le utf_16_be utf_32 utf_32_le utf_32_be cp1252"


def decode(data: bytes) -> tuple[str, str]:
    """Give a file's text and the name of its encoding, or raise UnicodeError."""
    from charset_normalizer import from_bytes  # slow to import

    # The default threshold takes a table of accented names for noise, and the default
    # five short samples can miss the few letters that tell UTF-8 from Windows-1252.
    match = from_bytes(
        data,
        cp_isolation=_ENCODINGS.split(),
        threshold=3,
        steps=1,
        chunk_size=65_536,
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise UnicodeError("the file is not text in UTF-8, UTF-16, UTF-32 or Windows-1252")
    return str(match), match.encoding


def printable(text: str, limit: int | None = None) -> str:
    """Return one line that no terminal takes for a command, of at most `limit` characters."""
    if limit is not None and len(text) > limit:
        text = text[: limit - 1] + "…"
    return "".join(
        letter if letter.isprintable() or letter in _JOINERS else ascii(letter)[1:-1]
        for letter in text
    )


def without_marks(text: str) -> str:
    """Fold the width of letters and the script of digits, and drop invisible direction marks."""
    if text.isascii():
        return text
    return "".join(
        str(unicodedata.decimal(letter, letter))
        for letter in unicodedata.normalize("NFKC", text)
        if unicodedata.category(letter) != "Cf"
    )


def plain(text: str) -> str:
    """Fold letter case and spacing too."""
    return " ".join(without_marks(text).lower().split())


def closest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """Find the known word that a mistyped one is most like, if it is like any."""
    by_form = {each.lower(): each for each in known}
    matches = difflib.get_close_matches(word[:100].lower(), by_form, n=1, cutoff=cutoff)
    return by_form[matches[0]] if matches else None


def listed(words: Iterable[object], last: str = "or") -> str:
    """Join words as a sentence does: `a, b or c`."""
    *others, final = [str(word) for word in words]
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(number: int, noun: str) -> str:
    """Write `1 part` or `2 parts`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
