"""Proposes cost changes that flatten a card set's outliers, and checks them on fresh games."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tinkertable.base.errors import OptionError
from tinkertable.base.text import listed
from tinkertable.core.registry import find_variant
from tinkertable.lab.findings import Finding, no_card_stands_out, unfair_role
from tinkertable.lab.report import ComponentStats, Report, make_report
from tinkertable.lab.study import Config, Cores, Study, check_sizes, offset_progress
from tinkertable.runs.threads import Progress
from tinkertable.spec.statistics import Statistics

MAX_PASSES = 50
CHECKS = 2  # batches after the passes: the old set and the new
_MAX_STRIDE = 4


@dataclass(frozen=True)
class Tuning:
    """The old set and the new, on games that had no part in choosing the changes."""

    before: Report
    after: Report

    @property
    def changes(self) -> list[tuple[ComponentStats, ComponentStats]]:
        new = {card.id: card for card in self.after.cards}
        pairs = ((card, new[card.id]) for card in self.before.cards)
        return [(old, card) for old, card in pairs if old.cost != card.cost]


@dataclass
class _PriceSearch:
    """The hunt for one card's price, in steps from where it began."""

    step: int = 0
    stride: int = 1
    too_cheap: int | None = None
    too_costly: int | None = None

    def move(self, direction: int, first_guess: int) -> bool:
        """Stride on until the price is bracketed, then halve. Say whether there is room to."""
        if direction > 0:
            self.too_cheap = self.step
        else:
            self.too_costly = self.step
        if self.too_cheap is None or self.too_costly is None:
            self.step += direction * (self.stride if self.step else max(first_guess, 1))
            self.stride = min(2 * self.stride, _MAX_STRIDE)
            return True
        was, self.step = self.step, (self.too_cheap + self.too_costly + 1) // 2
        return self.step != was


def require_cards(config: Config) -> Statistics:
    statistics = config.variant.statistics()
    if not statistics.cards:
        raise OptionError("no_cards", "{game} has no cards to tune.", game=config.variant.title)
    return statistics


def tune(
    config: Config, games: int, passes: int, cores: Cores, progress: Progress = lambda done: None
) -> Tuning:
    check_sizes(games, cores)
    statistics = require_cards(config)

    def measure(trial: Config, batch: int, place: int) -> Report:
        numbers = range(batch * games, (batch + 1) * games)
        tally = trial.self_play(numbers, cores, offset_progress(place * games, progress))
        return make_report(Study(trial, tally))

    searches: dict[str, _PriceSearch] = {}
    tuned = config
    for number in range(passes):
        if not _reprice(searches, measure(tuned, number, number).cards, statistics):
            break
        options = statistics.repriced({card: each.step for card, each in searches.items()})
        variant = find_variant(config.variant.name, config.variant.players, options)
        tuned = replace(config, variant=variant)
    before = measure(config, passes, passes)
    return Tuning(before, measure(tuned, passes, passes + 1) if searches else before)


def _reprice(
    searches: dict[str, _PriceSearch], cards: Sequence[ComponentStats], statistics: Statistics
) -> bool:
    """Move each outlier's price, at first towards its group's usual one. Say whether any moved."""
    moved = False
    for card in cards:
        if card.flag:
            direction = 1 if card.flag in ("strong", "giveaway") else -1
            towards_usual = -direction * statistics.overpricing(card.id)
            # A card that nobody or anybody can pay for gives no hint of its price: try the usual.
            guess = towards_usual // 2 if card.flag in ("strong", "weak") else towards_usual
            moved |= searches.setdefault(card.id, _PriceSearch()).move(direction, guess)
    return moved


def tuning_findings(tuning: Tuning) -> list[Finding]:
    findings = [_proposal(old, new) for old, new in tuning.changes]
    before, left = tuning.before.outliers, tuning.after.outliers
    counts = f"On fresh games, outliers went from {len(before)} to {len(left)}."
    if left:
        names = listed((f"{card.name} ({card.flag})" for card in left), "and")
        advice = "Tune again, or change what they do: cost alone may not mend them."
        findings.append(Finding("problem", "cards", f"Still out: {names}", f"{counts} {advice}"))
    else:
        verdict = no_card_stands_out(tuning.after)
        findings.append(
            replace(verdict, detail=f"{counts} {verdict.detail}") if findings else verdict
        )
    if any(role.flag for role in tuning.after.roles):
        role = unfair_role(tuning.after)
        findings.append(replace(role, detail=f"{role.detail} It has no cost for tuning to change."))
    return findings


def _proposal(old: ComponentStats, new: ComponentStats) -> Finding:
    changes = (
        f"{old.figures[key].label}: from {old.figures[key]} to {new.figures[key]}."
        for key in ("lift", "paid")
        if key in old.figures and key in new.figures
    )
    headline = f"{old.name} ({old.id}): from {old.cost} to {new.cost}"
    return Finding("fact", "cards", headline, " ".join(changes))
