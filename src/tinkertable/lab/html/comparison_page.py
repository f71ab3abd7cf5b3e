"""A comparison as one HTML page that needs nothing else."""

from collections.abc import Iterator, Sequence

from tinkertable.lab.comparison import Comparison, Pair, comparison_findings, describe
from tinkertable.lab.html.markup import (
    Child,
    Html,
    figure_cell,
    findings_list,
    page,
    panel,
    table,
    tag,
)
from tinkertable.lab.report import FALSE_ALARM_RATE


def comparison_page(comparison: Comparison, options: Sequence[str]) -> str:
    report = comparison.reports[0]
    config = report.config
    sides = (f"{side}: {name}" for side, name in zip("AB", comparison.names, strict=True))
    return page(
        comparison.format_verdict(),
        f"{config.variant.title} for {config.variant.players}, "
        f"{report.games:,} games of {config.bot} on each side",
        [*sides, *options, f"seed {config.seed}"],
        tag("h2", "Findings"),
        findings_list(comparison_findings(comparison)),
        tag(
            "p.note",
            "A range after a figure is its 95% confidence interval. A side is called better where "
            "it is surely nearer to a fair share, to an aim, or to a lift of zero. Of two sides "
            f"that are alike, one is called better at most {FALSE_ALARM_RATE:.0%} of the time.",
        ),
        tag("h2", "Side by side"),
        _changes(comparison),
        tag("div.columns", _topics(comparison)),
    )


def _changes(comparison: Comparison) -> Html | None:
    rows = [
        (
            tag("th", tag("bdi", change.component.name), scope="row"),
            tag("td", tag("small", "A"), describe(change.a)),
            tag("td", tag("small", "B"), describe(change.b)),
        )
        for change in comparison.changes
    ]
    return panel("changes", "What changed", "", table((), rows)) if rows else None


def _topics(comparison: Comparison) -> Iterator[Html]:
    report = comparison.reports[0]
    titles = {"cards": "Changed cards", "roles": f"Wins by {report.statistics.role_name}"}
    titles |= {key: section.title for key, section in report.sections.items()}
    for topic, title in titles.items():
        if rows := [_row(pair) for pair in comparison.pairs if pair.topic == topic]:
            yield panel(topic, title, "", table(("", "A", "B", "B less A"), rows))


def _row(pair: Pair) -> Child:
    badge = tag("span.badge.fact", "differs") if pair.differs else None
    if pair.better:
        tone = "sound" if pair.better == "b" else "problem"
        badge = tag(f"span.badge.{tone}", f"{pair.better.upper()} is better")
    gap, interval = pair.format_gap()
    return (
        tag("th", pair.label, " ", badge, scope="row"),
        figure_cell(pair.a),
        figure_cell(pair.b),
        tag("td.figure", tag("b", gap), " ", tag("small", interval)),
    )
