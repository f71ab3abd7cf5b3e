"""A report as one HTML page that needs nothing else."""

from collections.abc import Iterator, Sequence

from tinkertable.lab.figures import Figure, Section
from tinkertable.lab.findings import report_findings
from tinkertable.lab.html import plots
from tinkertable.lab.html.markup import (
    Child,
    Html,
    figure_cell,
    findings_list,
    gauge,
    page,
    panel,
    table,
    tag,
    target_badge,
)
from tinkertable.lab.report import FALSE_ALARM_RATE, ComponentStats, Report
from tinkertable.lab.sections import FAIR_TOLERANCE, fair_target

_SHORT_LIST = 5
_FLAGS = {
    "strong": "too strong",
    "weak": "too weak",
    "neglected": "hardly built",
    "unaffordable": "hardly paid for",
    "giveaway": "as good as free",
}
_CARD_COLUMNS = {
    "swing": "Lift in wins",
    "built": "Built when seen",
    "paid": "Paid for",
    "affordable": "Affordable when dealt",
    "snapped_up": "Gone in a round",
    "round": "Built in round",
    "builder_wins": "Its builder wins",
}


def report_page(report: Report, options: Sequence[str]) -> str:
    config = report.config
    players = config.variant.players
    panels = [_section(report, key, section) for key, section in report.sections.items()]
    if report.roles:
        panels.insert(1, _roles(report))
    return page(
        config.variant.title,
        f"{report.games:,} games of {config.bot}, {players} player{'s' * (players > 1)}",
        [*options, f"seed {config.seed}"],
        tag("h2", "Findings"),
        findings_list(report_findings(report)),
        tag("p.note", "A range after a figure is its 95% confidence interval."),
        (tag("h2", "The cards", id="cards"), tag("div.panels.lists", _cards(report)))
        * bool(report.cards),
        tag("h2", "The game"),
        tag("div.columns", panels),
        (tag("h2", "Every card"), _card_table(report)) if report.cards else None,
        tag("h2", "Method"),
        tag("div.panels", _method(report)),
    )


def _section(report: Report, key: str, section: Section) -> Html:
    rows = (
        (
            tag("th", figure.label, " ", target_badge(figure), scope="row"),
            gauge(figure if figure.unit == "share" else None),
            figure_cell(figure),
        )
        for figure in section.figures.values()
    )
    return panel(key, section.title, section.note, Html(_plot(report, key)), table((), rows))


def _plot(report: Report, key: str) -> str:
    section = report.sections[key]
    if key == "seats":
        seats = list(section.figures.values())
        return plots.shares(
            seats, [seat.label for seat in seats], fair_target(report.config.variant)
        )
    if key == "length":
        return plots.histogram(section.series, "Rounds", report.statistics.typical_rounds)
    if key == "comebacks":
        return plots.curve(section.series, "Share of the game played")
    return plots.histogram(section.series, "Winning margin", None) if section.series else ""


def _name_cell(entry: ComponentStats) -> Html:
    component = entry.component
    flag = tag("span.badge.problem", _FLAGS[entry.flag]) if entry.flag else None
    about = " · ".join(filter(None, (component.group, component.cost, component.text)))
    return tag(
        "th",
        tag("bdi", component.name),
        " ",
        flag,
        tag("small", about),
        scope="row",
        title=component.id,
    )


def _roles(report: Report) -> Html:
    played = [role for role in report.roles if "wins" in role.figures]
    wins, names = (
        [role.figures["wins"] for role in played],
        [role.component.name for role in played],
    )
    rows = (
        (_name_cell(role), (figure_cell(role.figures.get(key)) for key in ("wins", "lead", "used")))
        for role in report.roles
    )
    name = report.statistics.role_name
    return panel(
        "roles",
        f"Wins by {name}",
        f"{name.capitalize()}s are handed out at random, so the gaps are their own doing.",
        Html(plots.shares(wins, names, fair_target(report.config.variant))) if played else None,
        table(("", "Wins", "Points ahead", "Turns used"), rows),
    )


def _cards(report: Report) -> Iterator[Html]:
    measured = [card for card in report.cards if "lift" in card.figures]
    if measured:
        note = (
            "A card's lift is what it is worth to you that it, and not another card of its deck, "
            "turns up just before your turn. Cards above the band are too good for their cost, "
            "and those left of the dashes are hardly built."
        )
        plot = tag("div.scroll", Html(plots.card_map(measured, report.min_lift)))
        yield panel("map", "Use and lift", note, plot, wide=True)
        yield _short_list("strongest", "Greatest lift, in points", measured, "lift")
    yield _short_list("most_affordable", "Easiest to afford", report.most_affordable, "affordable")
    yield _short_list("least_paid", "Least often paid for", report.least_paid, "paid")


def _short_list(key: str, title: str, cards: Sequence[ComponentStats], figure: str) -> Html:
    rows = ((_name_cell(card), figure_cell(card.figures[figure])) for card in cards[:_SHORT_LIST])
    return panel(key, title, "", table((), rows))


def _card_table(report: Report) -> Html:
    lifts: list[Figure] = [card.figures["lift"] for card in report.cards if "lift" in card.figures]
    ends = [abs(end) for lift in lifts for end in lift.estimate.interval()]
    reach = max([*ends, report.min_lift]) or 1.0

    def row(card: ComponentStats) -> Child:
        lift = card.figures.get("lift")
        others = (figure_cell(card.figures.get(key)) for key in _CARD_COLUMNS)
        return _name_cell(card), gauge(lift, -reach, reach), figure_cell(lift), others

    headings = ("Card", "", "Lift in points", *_CARD_COLUMNS.values())
    note = (
        "Choose a heading to sort by it. The last column misleads, since winners build more of "
        "everything: it is here to be set beside the lift."
    )
    cards = table(headings, map(row, report.cards), sortable=True)
    return tag("section.panel.cards", tag("p.note", note), cards)


def _method(report: Report) -> Iterator[Html]:
    if report.cards:
        yield panel(
            "lift",
            "How much a card helps",
            "",
            tag(
                "p",
                "Whoever is winning builds more, and builds the dearer cards, so a card's builder "
                "may win often even if the card is poor. The lift avoids this by never asking who "
                "built what. Each deal is an experiment: chance alone picks the card, and the "
                "next player gets the first chance at it. The lift is how much better that player "
                "finishes when this card is dealt than when another of the same deck is.",
            ),
            tag(
                "p",
                "It counts the cost, and the times when a rival gets the card after all. A fairly "
                "priced card has a lift near zero. A poor card is only passed over, so it shows "
                "more clearly in how seldom it is paid for.",
            ),
        )
    yield panel(
        "certainty",
        "How sure the figures are",
        "",
        tag(
            "p",
            "Each interval holds the true figure 19 times in 20, so among many a few will miss. "
            "Naming an outlier takes more: were the game flawless, a report would name one at "
            f"most {FALSE_ALARM_RATE:.0%} of the time, all tests taken together. An outlier must "
            "also be large enough to matter: "
            f"{100 * FAIR_TOLERANCE:.0f} points from a fair share of wins",
            f", or a lift of {report.min_lift:.2f} points." if report.cards else ".",
        ),
        tag(
            "p",
            f"The figures describe the play of {report.config.bot}. A bot that looks further "
            "ahead finds combinations that a simple one misses, and people differ from both.",
        ),
    )
