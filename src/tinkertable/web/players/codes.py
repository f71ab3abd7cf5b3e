"""The codes that sign a device in. They can be typed, as an installed app opens no links."""

import secrets
import unicodedata

from tinkertable.web.model.clock import DAY
from tinkertable.web.storage.players import CodeKind
from tinkertable.web.tokens import digest

LIFETIMES: dict[CodeKind, float] = {"link": 600, "recovery": 3 * 365 * DAY}

_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's, with five bits to a letter
_GROUPS: dict[CodeKind, int] = {"link": 3, "recovery": 6}  # of four letters: 60 and 120 bits
_LOOKALIKES = str.maketrans("OIL", "011")


def new_code(kind: CodeKind) -> str:
    groups = ("".join(secrets.choice(_ALPHABET) for _ in range(4)) for _ in range(_GROUPS[kind]))
    return "-".join(groups)


def code_digest(typed: str) -> str:
    """Read a code in any letter case, spacing and digits, or at the end of a link."""
    letters = unicodedata.normalize("NFKC", typed.rpartition("/")[2]).upper()
    plain = (str(unicodedata.decimal(each, each)) for each in letters if each.isalnum())
    return digest("".join(plain).translate(_LOOKALIKES))
