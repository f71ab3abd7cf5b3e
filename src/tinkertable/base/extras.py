"""Optional libraries, and the error that says which extra brings them."""

from importlib.util import find_spec

from tinkertable.base.errors import TinkertableError
from tinkertable.base.text import listed


class MissingExtraError(TinkertableError, ImportError):
    """A library that is not installed. It is an ImportError too, since imports can raise it."""


def require_extra(extra: str, who: str, *modules: str) -> None:
    """Refuse unless the modules are installed. `who` begins the sentence, as "The lab" does."""
    if missing := [name for name in modules if find_spec(name) is None]:
        raise MissingExtraError(
            "missing_extra",
            '{who} needs {missing}. Install the extra, in a clone: pip install ".[{extra}]"',
            who=who,
            missing=listed(missing, "and"),
            extra=extra,
        )
