"""Tests on a real cluster of two nodes. `test_cluster.py` runs them, cut off from the network."""

import json
import os
import subprocess
import sys

import numpy as np
import pytest

import tinkertable as tt
from scripts.cluster import two_nodes
from tests.arena.bots import worker_killer_in
from tests.runs.jobs import KillsOneWorker, ListsNumbers, ReportsNode
from tinkertable.core.registry import find_variant
from tinkertable.lab.study import play_tally
from tinkertable.runs.cluster import OFFLINE_ENV, Cluster
from tinkertable.runs.tally import TallyJob


@pytest.fixture(scope="module")
def address():
    with two_nodes((1, 1)) as address:
        yield address


@pytest.fixture(scope="module")
def cluster(address):
    """One connection, which later ones share, so that Ray starts few workers."""
    with Cluster(address) as cluster:
        yield cluster


def test_both_nodes_play(cluster, tmp_path):
    assert len({node for _, node in cluster.play(ReportsNode(tmp_path), [range(2)])}) == 2


def test_the_arena_gives_one_result_anywhere_though_a_worker_is_killed(cluster, address, tmp_path):
    def arena(**where):
        bots = [worker_killer_in(tmp_path), "search:nodes=20", "random"]
        result = tt.run_arena("ingenious", bots, games=24, seed=5, **where)
        return result.to_json(), [result.record(game) for game in range(1, 25)]

    alone = arena(workers=1)
    (tmp_path / "kill").touch()
    assert arena(cluster=address) == alone
    assert not (tmp_path / "kill").exists()


def test_the_labs_totals_are_the_same_though_a_worker_is_killed(cluster, tmp_path):
    job = TallyJob(find_variant("ingenious", 3, {}), ["search:nodes=20", "greedy", "random"], 7)
    # Here first, so that the workers find the kernels compiled.
    tallies = [play_tally(threads, job, range(5, 105), None) for threads in (1, 2)]
    (order := tmp_path / "kill").touch()
    tallies.append(play_tally(cluster, KillsOneWorker(job, order), range(5, 105), None))
    assert not order.exists()
    for other in tallies[1:]:
        assert np.array_equal(other.common, tallies[0].common)
        assert np.array_equal(other.specific, tallies[0].specific)
    assert play_tally(cluster, job, range(0), None).games == 0


def test_a_workers_failure_is_an_error_with_the_cause(cluster, monkeypatch):
    with pytest.raises(tt.TinkertableError, match=r"cannot play the games: .*'play'"):
        list(cluster.play("no job", [range(1)]))
    monkeypatch.setattr("tinkertable.runs.cluster.__version__", "0.0")
    with pytest.raises(tt.TinkertableError, match=r"and this machine has 0\.0"):
        list(cluster.play(ListsNumbers(), [range(1)]))


def test_the_lab_writes_the_same_report_from_a_client_with_no_settings(address, tmp_path):
    """Without the settings, Ray would swap loopback for an address that it finds by calling out."""
    environment = {name: value for name, value in os.environ.items() if name not in OFFLINE_ENV}
    script = (
        "import atexit, sys, tinkertable.cli; atexit.register(lambda: 'ray' in sys.modules and "
        "print(sys.modules['ray']._private.ray_constants.ENABLE_RAY_CLUSTER, file=sys.stderr)); "
        "tinkertable.cli.main()"
    )

    def lab(where):
        command = [
            sys.executable,
            "-c",
            script,
            "lab",
            "ingenious",
            "--games=20",
            "--seed=1",
            where,
        ]
        command += ["--json", f"--out={tmp_path / 'report'}"]
        done = subprocess.run(command, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout), done.stderr

    expected, _ = lab("--threads=1")
    report, said = lab("--cluster=auto")
    assert said.split()[-1] == "False"
    assert report == expected
