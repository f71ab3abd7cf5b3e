"""Works off the queue of alerts. Any process may send one, and one that dies loses none."""

import asyncio
import logging
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from urllib.parse import urlsplit

from tinkertable.web.errors import RequestError
from tinkertable.web.model.clock import DAY
from tinkertable.web.model.json import encode
from tinkertable.web.push.hosts import is_allowed
from tinkertable.web.push.texts import notification
from tinkertable.web.settings import Settings
from tinkertable.web.storage import alerts, server
from tinkertable.web.storage.alerts import ClaimedAlert, Subscription
from tinkertable.web.tables.registry import TableRegistry
from tinkertable.web.workers.threads import ThreadPool

log = logging.getLogger("tinkertable.web")

CLAIM_SECONDS = 12  # longer than a post can take
PRESENT_SECONDS = 600  # for which an alert waits, while its player has the table open

_SENDERS = 8
_LOOK_AGAIN_SECONDS = 5
_FIRST_RETRY_SECONDS, _MAX_RETRY_SECONDS = 2, 3600
_MAX_FAILURES = 35  # about a day of tries
_GONE, _TRY_LATER = (404, 410), (0, 408, 429)
_NO_CONTACT = "mailto:host@example.org"  # Push services want one, and none is asked of the host.


class PushSender:
    def __init__(self, registry: TableRegistry, settings: Settings) -> None:
        self.installed = find_spec("pywebpush") is not None
        self._registry, self._store = registry, registry.store
        self._origins = settings.push_hosts
        name = urlsplit(settings.public_url or "").hostname or ""
        self._contact = f"https://{name}" if "." in name else _NO_CONTACT
        self._threads, self._free = ThreadPool(_SENDERS), asyncio.Semaphore(_SENDERS)
        self._key: str | None = None

    async def public_key(self) -> str:
        protocol = await self._protocol()
        return str(protocol.public_key(await self._private_key()))

    async def subscribe(self, device: str, subscription: Subscription) -> None:
        if not is_allowed(subscription.endpoint, self._origins):
            raise RequestError(
                "unknown_push_host",
                "This server does not post to your browser's push service. "
                "Its host can allow that with --push-host.",
            )
        if not (await self._protocol()).can_encrypt_for(subscription):
            raise RequestError("bad_subscription", "The keys of this subscription are not valid.")
        await self._store.write(alerts.subscribe, device, subscription)

    async def send_due(self) -> None:
        due = await self._store.read(alerts.due_alerts, self._registry.time.now())
        await asyncio.gather(*map(self._work_off, due))

    async def _work_off(self, alert_id: int) -> None:
        protocol, key, time = await self._protocol(), await self._private_key(), self._registry.time
        # It is claimed only when it can leave at once, since until then a move may withdraw it.
        async with self._free:
            alert = await self._store.write(alerts.claim, alert_id, time.now(), CLAIM_SECONDS)
            if alert is None:
                return
            present = alert.seat in self._registry.present_at(alert.table.id)
            seen = present and alert.kind in ("result", "rematch")
            if seen or alert.table.damaged or alert.failures >= _MAX_FAILURES:
                await self._store.write(alerts.remove, alert.id)
            elif not is_allowed(alert.subscription.endpoint, self._origins):
                await self._store.write(alerts.drop_endpoint, alert.subscription.endpoint)
            elif present and alert.waited < PRESENT_SECONDS:
                await self._postpone(alert, _LOOK_AGAIN_SECONDS, alert.failures)
            else:
                message = notification(
                    alert.kind, alert.table, alert.seat, alert.subscription.language
                )
                sent = alert.subscription, encode(message), self._headers(alert), key, self._contact
                await self._settle(alert, *await self._threads.run(protocol.post, *sent))

    def _headers(self, alert: ClaimedAlert) -> dict[str, str]:
        """A push service keeps only a topic's latest message, and none past its deadline."""
        urgent, deadline = alert.kind in ("turn", "hurry"), alert.table.deadline
        left = deadline - self._registry.time.now().uptime if urgent and deadline else DAY
        urgency = "high" if urgent else "normal"
        return {
            "TTL": str(int(min(max(left, 1), DAY))),
            "Topic": alert.table.id,
            "Urgency": urgency,
        }

    async def _settle(self, alert: ClaimedAlert, status: int, retry_after: int) -> None:
        endpoint = alert.subscription.endpoint
        if status in _GONE:
            await self._store.write(alerts.drop_endpoint, endpoint)
        elif status in _TRY_LATER or status >= 500:
            pause = max(_FIRST_RETRY_SECONDS * 2**alert.failures, retry_after)
            await self._postpone(alert, min(pause, _MAX_RETRY_SECONDS), alert.failures + 1)
        else:
            if status >= 300:
                log.warning("%s refused an alert with %d.", urlsplit(endpoint).hostname, status)
            await self._store.write(alerts.remove, alert.id)

    async def _postpone(self, alert: ClaimedAlert, seconds: float, failures: int) -> None:
        due = self._registry.time.now().wall + seconds
        await self._store.write(alerts.postpone, alert.id, due, failures)

    async def _private_key(self) -> str:
        if self._key is None:
            offered = (await self._protocol()).new_private_key()
            self._key = await self._store.write(server.push_key, offered)
        return self._key

    async def _protocol(self) -> ModuleType:
        """Its libraries are slow to import, and are not needed until somebody asks for alerts."""
        if not self.installed:
            raise RequestError("no_push", "This server was installed without the push extra.")
        return await self._threads.run(import_module, "tinkertable.web.push.protocol")
