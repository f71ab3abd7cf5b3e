"""Runs a real Ray cluster of two nodes on loopback, for the tests and the benchmarks.

Left to itself, Ray asks cloud metadata addresses what machine it is on, and reports to a statistics
host even with statistics off. The settings here stop both, as read from the source of the locked
version: read it again before raising that. It also starts only in a network namespace that has
only loopback, which holds for whatever Ray's C++ servers do too.
"""

import os
import secrets
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from unittest import mock

from scripts.namespace import require_isolation
from tinkertable.base.files import cache_root
from tinkertable.runs.cluster import OFFLINE_ENV

_ROOT = Path(__file__).parents[1]


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


@contextmanager
def two_nodes(cores: tuple[int, int]) -> Iterator[str]:
    """Give the head's address. Meanwhile this process, and any that it starts, may be a client."""
    require_isolation("Ray")
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="ray")))
        (home / "ray_bootstrap_config.yaml").write_text("{}")  # which skips the metadata queries
        environment = OFFLINE_ENV | {
            "RAY_USAGE_STATS_REPORT_URL": stack.enter_context(_statistics_stub()),
            "RAY_AUTH_TOKEN": secrets.token_hex(),
            "HOME": str(home),
            "USERPROFILE": str(home),
            "RAY_TMPDIR": str(home),
            "TINKERTABLE_CACHE_DIR": str(cache_root()),
            "no_proxy": "*",
        }
        stack.enter_context(mock.patch.dict(os.environ, environment))
        os.environ.pop("RAY_ADDRESS", None)
        command = [sys.executable, "-m", "scripts.cluster", *map(str, cores)]
        # Leaving this closes the process's input, which ends the cluster.
        nodes = stack.enter_context(
            subprocess.Popen(
                command, cwd=_ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
            )
        )
        assert nodes.stdout
        if not (address := nodes.stdout.readline().strip()):
            raise RuntimeError("Ray did not start.")
        yield address


def _run_nodes(cores: Sequence[int]) -> None:
    """Use Ray's own means for tests. Under these settings `ray start` makes only a head."""
    if "RAY_USAGE_STATS_REPORT_URL" not in os.environ:
        sys.exit("This is for `two_nodes` to run, with its settings.")
    from ray.cluster_utils import Cluster

    cluster = Cluster()
    try:
        for count in cores:
            cluster.add_node(
                num_cpus=count,
                node_ip_address="127.0.0.1",
                resources={"TPU": 0},  # or it would ask a metadata address about them
                include_dashboard=False,
            )
        print(cluster.address, flush=True)
        sys.stdin.read()
    finally:
        cluster.shutdown()


class _Sink(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        self.send_response(200)
        self.end_headers()

    def log_message(self, *_: object) -> None:
        return


@contextmanager
def _statistics_stub() -> Iterator[str]:
    with HTTPServer(("127.0.0.1", 0), _Sink) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


if __name__ == "__main__":
    _run_nodes([int(count) for count in sys.argv[1:]])
