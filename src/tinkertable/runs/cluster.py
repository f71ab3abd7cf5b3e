"""Batches of games on a Ray cluster, which this machine must be a node of."""

import logging
import os
import socket
from concurrent.futures import Future
from typing import Any
from urllib.parse import urlsplit

from tinkertable.base.errors import OptionError, TinkertableError, quoted
from tinkertable.base.extras import require_extra
from tinkertable.base.validation import whole_number
from tinkertable.base.version import __version__
from tinkertable.runs.pools import MAX_ATTEMPTS, Job, Pool, Result, play_timed

# Ray reads these as it is imported. Without them a client looks for its own address by opening a
# socket towards a public one, and under `uv run` uploads the working folder. The address is known
# anyway: it is that of the node on this machine.
OFFLINE_ENV = {
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0",
    "RAY_USAGE_STATS_ENABLED": "0",
}

MAX_CORES = 1_000_000
MAX_BATCHES_PER_SECOND = 100  # On more cores than this, batches are longer than a second.

_ANSWER_SECONDS = 5
_SETTINGS_FRAME = 4
_HTTP2_GREETING = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n" + bytes(
    [0, 0, 0, _SETTINGS_FRAME, 0, 0, 0, 0, 0]
)


class Cluster(Pool):
    """Ray plays a batch again if its worker or node is lost, and gives one answer for it."""

    def __init__(self, address: str, max_cores: int | None = None) -> None:
        require_extra("cluster", "A cluster", "ray")
        if max_cores is not None:
            whole_number("The number of cores", max_cores, range(1, MAX_CORES + 1))
        if address != "auto":
            _probe(address)
        self._ray = ray = _import_ray()
        self._joined = not ray.is_initialized()  # A connection that the user made is theirs.
        self._in_flight: dict[Future[Any], object] = {}
        self._stored: tuple[object, object] = (None, None)  # a job, and Ray's reference to it
        if self._joined:
            _join(ray, address)
        cores = int(ray.cluster_resources().get("CPU", 0))
        if not cores:
            self.close()
            raise _unusable(address, "it has no CPUs")
        # A second batch waits for each core, so that none idles while its answer travels.
        self.max_in_flight = max_cores if max_cores and max_cores < cores else 2 * cores
        self.batch_seconds = max(1, min(cores, self.max_in_flight) / MAX_BATCHES_PER_SECOND)
        self._task = ray.remote(num_cpus=1, max_retries=MAX_ATTEMPTS - 1)(_play_on_worker)

    def submit(self, job: Job[Result], numbers: range) -> Future[tuple[Result, float]]:
        if self._stored[0] is not job:
            self._stored = job, self._ray.put(job)
        reference = self._task.remote(__version__, self._stored[1], numbers)
        future: Future[tuple[Result, float]] = reference.future()
        self._in_flight[future] = reference
        return future

    def collect(self, future: Future[Result]) -> Result:
        del self._in_flight[future]
        try:
            answer = future.result()
        except self._ray.exceptions.RayError as error:
            cause = getattr(error, "cause", None) or error
            raise TinkertableError(
                "cluster_failed",
                "The cluster cannot play the games: {why}",
                why=_last_line(cause),
            ) from error
        if isinstance(answer, TinkertableError):
            raise answer
        return answer

    def close(self) -> None:
        if self._joined:
            self._ray.shutdown()
        else:
            for reference in self._in_flight.values():
                self._ray.cancel(reference)
        self._in_flight.clear()


def _play_on_worker(
    release: str, job: Job[Result], numbers: range
) -> tuple[Result, float] | TinkertableError:
    """Give an error as the answer, since Ray would wrap one that was raised."""
    if release != __version__:
        return TinkertableError(
            "other_release",
            "The node {node} has Tinkertable {theirs}, and this machine has {ours}.",
            node=socket.gethostname(),
            theirs=__version__,
            ours=release,
        )
    try:
        return play_timed(job, numbers)
    except TinkertableError as error:
        return error


def _import_ray() -> Any:
    added = {name: value for name, value in OFFLINE_ENV.items() if name not in os.environ}
    os.environ.update(added)
    try:
        import ray
    finally:
        for name in added:  # They must not reach a `ray start` that the user runs from here.
            del os.environ[name]
    return ray


def _join(ray: Any, address: str) -> None:
    """Ray waits a minute or more for what is not there, so look first, by its private means."""
    services = ray._private.services
    if not services.find_node_ids():
        raise _unusable(address, "no Ray node runs on this machine. Start one with `ray start`")
    try:
        if address == "auto":
            _probe(address := services.canonicalize_bootstrap_address_or_die(address))
        ray.init(address, logging_level=logging.ERROR)
    except TinkertableError:
        raise
    except (OSError, RuntimeError, ValueError, ray.exceptions.RayError) as error:
        raise _unusable(address, _last_line(error).rstrip(".")) from error


def _probe(address: str) -> None:
    """Check that the address answers, and in HTTP/2 as the head of a cluster does."""
    try:
        with socket.create_connection(_host_and_port(address), _ANSWER_SECONDS) as connection:
            if os.environ.get("RAY_USE_TLS", "").lower() in ("1", "true"):
                return
            connection.sendall(_HTTP2_GREETING)
            with connection.makefile("rb") as answer:
                frame = answer.read(4)
    except (OSError, UnicodeError) as error:
        raise _unusable(address, getattr(error, "strerror", None) or str(error)) from error
    if frame[3:] != bytes([_SETTINGS_FRAME]):
        raise _unusable(address, "what answers there is not the head of a Ray cluster")


def _host_and_port(address: object) -> tuple[str, int]:
    try:
        parts = urlsplit(f"//{address}")
        if parts.hostname and parts.port and parts.netloc == address:
            return parts.hostname, parts.port
    except ValueError:
        pass
    raise OptionError(
        "bad_cluster_address",
        "A cluster's address is \"auto\", or its head's HOST:PORT as `ray start` prints it, "
        "not {value}.",
        value=quoted(address),
    )


def _unusable(address: str, why: str) -> OptionError:
    return OptionError(
        "cluster_unreachable",
        "Cannot use the cluster at {address}: {why}.",
        address=address,
        why=why,
    )


def _last_line(error: BaseException) -> str:
    return (str(error).strip() or type(error).__name__).splitlines()[-1]
