"""Where the server may post. A browser names its endpoint, and so could name any address."""

import re
from collections.abc import Collection

# Those of Chrome, Firefox, Safari and Edge, which other browsers share.
_KNOWN = re.compile(
    r"https://(fcm\.googleapis\.com|updates\.push\.services\.mozilla\.com"
    r"|([a-z0-9-]+\.)+(push\.apple\.com|notify\.windows\.com))"
)
# It has no "@" or backslash before its path, about which two readers of URLs could disagree.
_ENDPOINT = re.compile(r"(?P<origin>https?://[a-z0-9.:\[\]-]+)/[!-~]*")


def is_allowed(endpoint: str, allowed_origins: Collection[str]) -> bool:
    parts = _ENDPOINT.fullmatch(endpoint)
    return bool(parts and (parts["origin"] in allowed_origins or _KNOWN.fullmatch(parts["origin"])))
