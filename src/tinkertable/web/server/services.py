"""Makes the parts that the routes and the background jobs share."""

import time
from collections.abc import Callable

from tinkertable.web.network import HomeNetwork
from tinkertable.web.players.sessions import Sessions
from tinkertable.web.push.sender import PushSender
from tinkertable.web.rate_limit import RateLimiter
from tinkertable.web.routes.context import Services
from tinkertable.web.settings import Settings
from tinkertable.web.storage.database import open_database, read_url
from tinkertable.web.storage.store import Store
from tinkertable.web.tables.registry import TableRegistry
from tinkertable.web.tokens import digest


def open_services(
    settings: Settings,
    network: HomeNetwork,
    host_key: str,
    identity: str,
    read_time: Callable[[], float] = time.time,
) -> Services:
    store = Store(open_database(read_url(settings.database)))
    registry = TableRegistry(store, settings.limits, settings.user_bots, read_time)
    limiter, push = RateLimiter(settings.limits), PushSender(registry, settings)
    return Services(registry, limiter, network, Sessions(store), push, digest(host_key), identity)
