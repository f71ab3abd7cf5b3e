"""Fills in the templates. Every value is escaped, unless a template marks it `safe`."""

from collections.abc import Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined

from tinkertable.base.text import counted, printable
from tinkertable.base.version import __version__
from tinkertable.lab.comparison import Comparison, comparison_findings, describe
from tinkertable.lab.findings import report_findings
from tinkertable.lab.html import PREFIX, plots
from tinkertable.lab.report import FALSE_ALARM_RATE, Report
from tinkertable.lab.sections import FAIR_TOLERANCE, fair_target

_templates = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    # Escaping leaves invisible characters, which could disguise or move text.
    finalize=lambda value: printable(value) if type(value) is str else value,  # not Markup
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
_templates.filters.update(
    counted=counted,
    describe=describe,
    percent=lambda share, places=0: f"{share:.{places}%}",
    scaled=lambda ends, low, high: sorted(min(max((x - low) / (high - low), 0), 1) for x in ends),
)
_templates.globals.update(PREFIX=PREFIX, VERSION=__version__, FALSE_ALARM_RATE=FALSE_ALARM_RATE)


def report_page(report: Report, options: Sequence[str]) -> str:
    lifts = [card.figures["lift"] for card in report.cards if "lift" in card.figures]
    ends = [abs(end) for lift in lifts for end in lift.estimate.interval()]
    return _templates.get_template("report.html").render(
        report=report,
        options=options,
        findings=report_findings(report),
        plots=plots,
        fair=fair_target(report.config.variant),
        tolerance=FAIR_TOLERANCE,
        max_lift=max([*ends, report.min_lift]) or 1.0,
    )


def comparison_page(comparison: Comparison, options: Sequence[str]) -> str:
    report = comparison.reports[0]
    titles = {"cards": "Changed cards", "roles": f"Wins by {report.statistics.role_name}"}
    return _templates.get_template("comparison.html").render(
        comparison=comparison,
        report=report,
        options=[f"A: {comparison.names[0]}", f"B: {comparison.names[1]}", *options],
        findings=comparison_findings(comparison),
        titles=titles | {key: section.title for key, section in report.sections.items()},
    )
