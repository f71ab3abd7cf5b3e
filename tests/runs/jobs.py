"""Jobs for the pools' tests, in a module that workers can import."""

import os
import signal
import time
from dataclasses import dataclass
from pathlib import Path


@dataclass
class ListsNumbers:
    fatal: int = -1

    def play(self, numbers):
        if self.fatal in numbers:
            os._exit(9)
        return list(numbers)


@dataclass
class KillsOneWorker:
    """Plays another job, but the first worker to finish one of its later batches is killed."""

    job: object
    order: Path  # a file, which that worker removes

    def play(self, numbers):
        result = self.job.play(numbers)
        try:
            if numbers.start > 10:
                self.order.unlink()
                os.kill(os.getpid(), signal.SIGKILL)
        except FileNotFoundError:
            pass
        return result


class ReportsNode:
    """Says which node plays it, once another batch is under way on some other node."""

    def __init__(self, folder):
        self.folder = folder

    def play(self, numbers):
        import ray

        (self.folder / (node := ray.get_runtime_context().get_node_id())).touch()
        for _ in range(600):
            if len(list(self.folder.iterdir())) > 1:
                break
            time.sleep(0.1)
        return node
