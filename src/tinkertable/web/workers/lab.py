"""Short lab reports, played in slices that take their turns with the bots."""

import hashlib
import secrets
import threading
from collections.abc import Iterable
from time import monotonic
from typing import TYPE_CHECKING, Literal

from typing_extensions import TypedDict

from tinkertable.spec.variant import Variant
from tinkertable.web.model.json import encode
from tinkertable.web.workers.queue import FairQueue

if TYPE_CHECKING:
    from tinkertable.lab.figures import Figure
    from tinkertable.lab.report import ComponentStats, Report

GAMES = 2000
BOT = "club"

_SLICE_SECONDS = 0.3
_MAX_JOBS = 16


class Measured(TypedDict):
    value: float
    low: float  # of its 95% interval
    high: float


class Line(TypedDict):
    """A role, with its wins; or a card, with its lift or how often it is paid for."""

    id: str
    flag: Literal["strong", "weak", "neglected", "unaffordable", "giveaway"] | None
    figure: Measured


class ShortReport(TypedDict):
    rounds: Measured
    usual_ending: Measured  # the share of games that end as most should
    seats: list[Measured]
    roles: list[Line]
    outliers: list[Line]
    strongest: list[Line]
    least_paid: list[Line]


class LabProgress(TypedDict):
    done: int  # games
    total: int
    report: ShortReport | None


class _Job:
    """A report under way. It goes on only while someone keeps asking for it."""

    def __init__(self, variant: Variant) -> None:
        from tinkertable.lab.study import new_config  # slow to import

        self._config = new_config(variant, BOT, secrets.randbits(32))
        self._tally = self._config.self_play(range(1), 1)
        self._step = 1
        self._lock = threading.Lock()
        self.finished: LabProgress | None = None

    def run_slice(self) -> LabProgress:
        from tinkertable.lab.report import make_report
        from tinkertable.lab.study import Study

        with self._lock:
            done, started = self._tally.games, monotonic()
            if done < GAMES:
                self._tally += self._config.self_play(range(done, min(done + self._step, GAMES)), 1)
                pace = _SLICE_SECONDS / max(monotonic() - started, 1e-3)
                self._step = max(int(self._step * min(pace, 4)), 1)
                return LabProgress(done=self._tally.games, total=GAMES, report=None)
            report = _shortened(make_report(Study(self._config, self._tally)))
            self.finished = LabProgress(done=done, total=GAMES, report=report)
            return self.finished


class Lab:
    def __init__(self, queue: FairQueue) -> None:
        self._queue = queue
        self._starting = FairQueue(1)  # The first start compiles, which no bot should wait behind.
        self._jobs: dict[bytes, _Job] = {}  # the one that was asked for last comes last

    async def report(self, variant: Variant) -> LabProgress:
        """Take a variant's report one slice further, and say how far it is."""
        key = hashlib.sha256(
            encode([variant.name, variant.players, variant.written_options()])
        ).digest()
        job = self._jobs.pop(key, None) or await self._starting.run(_Job, variant)
        while len(self._jobs) >= _MAX_JOBS:
            del self._jobs[next(iter(self._jobs))]
        self._jobs[key] = job
        return job.finished or await self._queue.run(job.run_slice)


def _measured(figure: "Figure") -> Measured:
    low, high = figure.estimate.interval()
    return {"value": figure.value, "low": low, "high": high}


def _shortened(report: "Report") -> ShortReport:
    def lines(entries: "Iterable[ComponentStats]", key: str) -> list[Line]:
        return [
            {"id": each.id, "flag": each.flag, "figure": _measured(each.figures[key])}
            for each in entries
            if key in each.figures
        ]

    sections = {key: section.figures for key, section in report.sections.items()}
    shown = {"strong": "lift", "weak": "lift", "giveaway": "affordable"}
    return {
        "rounds": _measured(sections["length"]["rounds"]),
        "usual_ending": _measured(next(iter(sections["endings"].values()))),
        "seats": list(map(_measured, sections["seats"].values())),
        "roles": lines(report.roles, "wins"),
        "outliers": [
            line
            for card in report.outliers
            for line in lines([card], shown.get(card.flag or "", "paid"))
        ],
        "strongest": lines(report.cards, "lift")[:3],
        "least_paid": lines(report.least_paid, "paid")[:3],
    }
