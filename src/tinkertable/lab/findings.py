"""What a report comes to, in plain words, with the problems first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from tinkertable.base.text import counted, listed
from tinkertable.lab.figures import Figure
from tinkertable.lab.report import ComponentStats, Report

Tone = Literal["problem", "unsure", "sound", "fact"]
TONES: tuple[Tone, ...] = ("problem", "unsure", "sound", "fact")

_MAX_NAMED = 4
_STRATEGY_TITLES: dict[str, dict[Tone, str]] = {  # by section
    "habits": {
        "problem": "A one-track plan does too well",
        "sound": "One-track plans lose",
        "unsure": "A one-track plan may do too well",
    },
    "plans": {
        "problem": "Not every engine is worth pursuing",
        "sound": "Every engine is worth pursuing",
        "unsure": "More games would tell if every engine pays",
    },
}
_REPORTED_SEPARATELY = ("seats", *_STRATEGY_TITLES)


@dataclass(frozen=True)
class Finding:
    tone: Tone
    topic: str  # the key of the part of the report that holds the evidence
    headline: str
    detail: str


def report_findings(report: Report) -> list[Finding]:
    sources = (_seats, _roles, _cards, _strategies, _targets, _length_and_comebacks, _skill)
    found = [finding for source in sources for finding in source(report)]
    return sorted(found, key=lambda finding: TONES.index(finding.tone))


def _fair(report: Report) -> str:
    return f"A fair share is {report.fair_share:.0%}."


def _seats(report: Report) -> Iterator[Finding]:
    if "seats" not in report.sections:
        return
    seats = list(report.sections["seats"].figures.values())
    worst, *_, best = sorted(seats, key=lambda seat: seat.value)
    detail = (
        f"Wins run from {worst} for {worst.label.lower()} to {best} for {best.label.lower()}. "
        + _fair(report)
    )
    if report.unfair_seats:
        yield Finding("problem", "seats", f"The game favours {best.label.lower()}", detail)
    elif all(seat.status == "met" for seat in seats):
        yield Finding("sound", "seats", "The seats are fair", detail)
    else:
        yield Finding("unsure", "seats", "More games would tell if the seats are fair", detail)


def _roles(report: Report) -> Iterator[Finding]:
    roles = [role for role in report.roles if "wins" in role.figures]
    if len(roles) < 2:
        return
    name = report.statistics.role_name
    ends = (f"{role.figures['wins']} for {role.name}" for role in (roles[-1], roles[0]))
    detail = f"Wins run from {' to '.join(ends)}. {_fair(report)}"
    if any(role.flag for role in roles):
        yield unfair_role(report)
    elif all(role.figures["wins"].status == "met" for role in roles):
        yield Finding("sound", "roles", f"The {name}s are evenly matched", detail)
    else:
        yield Finding("unsure", "roles", f"More games would tell if the {name}s are even", detail)


def unfair_role(report: Report) -> Finding:
    """Lead with the role that is furthest out: its wins or losses come out of all the others'."""
    fair = report.fair_share
    flagged = (role for role in report.roles if role.flag)
    worst, *others = sorted(flagged, key=lambda role: -abs(role.figures["wins"].value - fair))
    lead = worst.figures["lead"].value
    detail = (
        f"It wins {worst.figures['wins']}, and ends {abs(lead):.1f} points "
        f"{'ahead of' if lead > 0 else 'behind'} its rivals. {_fair(report)}"
    )
    if others:
        detail += f" Mend it first, and then look again at {_named(others, 'wins')}."
    return Finding("problem", "roles", f"{worst.name} is too {worst.flag}", detail)


def _cards(report: Report) -> Iterator[Finding]:
    lifts = "Points gained by having the first chance at {it}, and not at another card of its deck"
    kinds: tuple[tuple[list[ComponentStats], str, str, str], ...] = (
        (report.flagged("strong"), "too strong for {its} cost", lifts, "lift"),
        (_unused(report, "neglected"), "hardly ever built", "Built when seen", "built"),
        (_unused(report, "unaffordable"), "hardly ever paid for", "Paid for when seen", "paid"),
        (report.flagged("giveaway"), "as good as free", "Affordable when dealt", "affordable"),
        (report.flagged("weak")[::-1], "too weak for {its} cost", lifts, "lift"),
    )
    for cards, problem, evidence, key in kinds:
        if cards:
            words = (
                {"it": "it", "its": "its"} if len(cards) == 1 else {"it": "each", "its": "their"}
            )
            subject = f"{cards[0].name} is" if len(cards) == 1 else f"{len(cards)} cards are"
            figures = cards[0].figures[key] if len(cards) == 1 else _named(cards, key)
            detail = f"{evidence.format(**words)}: {figures}."
            yield Finding("problem", "cards", f"{subject} {problem.format(**words)}", detail)
    if report.cards and not report.outliers:
        yield no_card_stands_out(report)


def _unused(report: Report, flag: str) -> list[ComponentStats]:
    return [card for card in report.least_paid if card.flag == flag]


def _named(cards: Sequence[ComponentStats], key: str) -> str:
    names = [f"{card.name} {card.figures[key]}" for card in cards[:_MAX_NAMED]]
    more = len(cards) - len(names)
    return listed(names + [f"{more} more"] * (more > 0), "and")


def no_card_stands_out(report: Report) -> Finding:
    """Tell finding nothing from having looked too little to find anything."""
    lifts = [card for card in report.cards if "lift" in card.figures]
    errors = sorted(card.figures["lift"].estimate.std_error for card in lifts)
    if not errors:
        return Finding("unsure", "cards", "The cards cannot be judged", "Too few were dealt.")
    sure_to_show = 4.5 * errors[len(errors) // 2]  # five times in six, after the correction
    if sure_to_show > 2 * report.min_lift:
        detail = f"These games would miss a lift of under about {sure_to_show:.1f} points."
        return Finding("unsure", "cards", "No card stands out yet", detail)
    detail = (
        f"The greatest lift, in points: {_named(lifts[:1], 'lift')}. "
        f"The least often paid for: {_named(report.least_paid[:1], 'paid')}."
    )
    return Finding("sound", "cards", "No card is broken", detail)


def _strategies(report: Report) -> Iterator[Finding]:
    for key, titles in _STRATEGY_TITLES.items():
        if key in report.sections:
            strategies = list(report.sections[key].figures.values())
            detail = " ".join(f'"{strategy.label}" wins {strategy}.' for strategy in strategies)
            statuses = {strategy.status for strategy in strategies}
            tone: Tone = (
                "problem" if "missed" in statuses else "sound" if statuses <= {"met"} else "unsure"
            )
            yield Finding(tone, key, titles[tone], detail)


def _targets(report: Report) -> Iterator[Finding]:
    met = []
    for key, section in report.sections.items():
        if key in _REPORTED_SEPARATELY:
            continue
        targeted = [figure for figure in section.figures.values() if figure.target]
        for figure in targeted:
            detail = f"{figure.label}: {figure}. The aim is {figure.format_target()}."
            if figure.status == "missed":
                yield Finding("problem", key, f"{section.title}: an aim is missed", detail)
            elif figure.status == "unsure":
                yield Finding("unsure", key, f"{section.title}: an aim is in doubt", detail)
        if targeted and all(figure.status == "met" for figure in targeted):
            met.append(key)
    if met:
        titles = listed((report.sections[key].title.lower() for key in met), "and")
        yield Finding("sound", met[0], "Play meets its aims", f"They are met for {titles}.")


def _length_and_comebacks(report: Report) -> Iterator[Finding]:
    length, scores = report.sections["length"].figures, report.sections["scores"].figures
    headline = f"A game lasts about {counted(round(length['median'].value), 'round')}"
    detail = f"Nine in ten take {length['short'].value:.0f} to {length['long'].value:.0f}. "
    if "margin" not in scores:
        yield Finding("fact", "length", headline, f"{detail}The score is {scores['winning']}.")
        return
    detail += f"The winner is ahead by {scores['margin']} on average; {scores['ties']} are tied."
    yield Finding("fact", "length", headline, detail)
    halfway, late = report.sections["comebacks"].figures.values()
    headline = f"{halfway.value:.0%} of games are won from behind"
    detail = f"At halfway, the winner was behind in {halfway}; with a tenth to go, in {late}."
    yield Finding("fact", "comebacks", headline, detail)


def _skill(report: Report) -> Iterator[Finding]:
    if "skill" not in report.sections:
        return
    matchups: list[Figure] = list(report.sections["skill"].figures.values())
    if report.config.variant.teams == 1:
        detail = " ".join(f"{matchup.label}: {matchup}." for matchup in matchups)
        pays = matchups[-1].estimate.interval()[0] > matchups[0].estimate.interval()[1]
    else:
        pays = matchups[-1].estimate.interval()[0] > report.fair_share
        wins = "; ".join(f"{matchup.label} wins {matchup}" for matchup in matchups)
        detail = f"Among bots, {wins}. {_fair(report)}"
    headline = "Looking ahead pays" if pays else "These games do not show that looking ahead pays"
    yield Finding("fact", "skill", headline, detail)
