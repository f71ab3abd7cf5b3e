"""The report's plots, as SVG that takes its colours and type from the page around it."""

import io
import re
import warnings
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from typing import Concatenate, ParamSpec

from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Canvas
from matplotlib.ticker import MaxNLocator, PercentFormatter

from tinkertable.base.text import printable
from tinkertable.lab.figures import Figure
from tinkertable.lab.report import USAGE_TARGET, ComponentStats
from tinkertable.spec.statistics import Target

P = ParamSpec("P")

# Stand-ins, each of which becomes the page's variable of that name.
_COLOURS = {
    name: f"#0000{number:02x}"
    for number, name in enumerate(("ink", "soft", "line", "accent", "band", "danger", "gold"), 1)
}
INK, SOFT, LINE, ACCENT, BAND, DANGER, GOLD = _COLOURS.values()
_GROUP_STYLES = (("o", ACCENT), ("s", GOLD), ("^", SOFT))
_MAX_LABELS = 6

_STYLE = {
    "svg.fonttype": "none",
    "svg.hashsalt": "lab",
    "text.parse_math": False,
    "font.size": 10,
    "text.color": INK,
    "axes.edgecolor": LINE,
    "axes.labelcolor": SOFT,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "axes.axisbelow": True,
    "grid.color": LINE,
    "grid.linewidth": 0.6,
    "xtick.color": LINE,
    "xtick.labelcolor": SOFT,
    "ytick.left": False,
    "ytick.labelcolor": SOFT,
    "legend.frameon": False,
}


def _plot(
    width: float, height: float
) -> Callable[[Callable[Concatenate[Axes, P], None]], Callable[P, str]]:
    """Turn a function that draws on axes into one that gives SVG."""

    def decorate(draw: Callable[Concatenate[Axes, P], None]) -> Callable[P, str]:
        @wraps(draw)
        def plot(*arguments: P.args, **keywords: P.kwargs) -> str:
            out = io.StringIO()
            with style.context(["default", _STYLE]), warnings.catch_warnings():
                # The browser sets the text, so the letters that Matplotlib lacks do not matter.
                warnings.simplefilter("ignore", UserWarning)
                canvas = Canvas((width, height), layout="constrained")
                draw(canvas.add_subplot(), *arguments, **keywords)
                canvas.savefig(out, format="svg", transparent=True)
            return _for_a_page(out.getvalue())

        return plot

    return decorate


def _for_a_page(svg: str) -> str:
    box = re.findall(r'viewBox="[^"]*"', svg)[0]
    body = svg[svg.index("</defs>") + len("</defs>") :]  # past the metadata, and a global style
    body = re.sub(r'<g id="[^"]*"', "<g", body)
    body = re.sub(r' style="[^"]*"', _in_page_style, body)
    return f'<svg {box} aria-hidden="true">{body}'


def _in_page_style(attribute: re.Match[str]) -> str:
    rules = re.sub(r"font-family: [^;\"]*;? ?", "", attribute[0])
    for name, colour in _COLOURS.items():
        rules = rules.replace(colour, f"var(--{name})")
    return rules


def _interval_ends(figures: Sequence[Figure]) -> tuple[list[float], list[float]]:
    spans = [figure.estimate.interval() for figure in figures]
    return [low for low, _ in spans], [high for _, high in spans]


@_plot(6, 2.7)
def shares(axes: Axes, figures: Sequence[Figure], names: Sequence[str], fair: Target) -> None:
    """Draw a bar for each share of the wins, in front of the band that is fair."""
    places = range(len(figures))
    colours = [DANGER if figure.status == "missed" else ACCENT for figure in figures]
    axes.axhspan(fair.least or 0, fair.most or 1, color=BAND, linewidth=0)
    axes.bar(places, [figure.value for figure in figures], 0.5, color=colours)
    axes.vlines(places, *_interval_ends(figures), color=INK, linewidth=1.5)
    labels = [printable(name, 56 // len(names)) for name in names]
    axes.set_xticks(places, labels)
    axes.set_xlim(-0.6, len(figures) - 0.4)
    axes.yaxis.set_major_formatter(PercentFormatter(1, 0))
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))


@_plot(6, 2.7)
def histogram(axes: Axes, series: Mapping[int, Figure], label: str, usual: range | None) -> None:
    # A long thin tail would squeeze the bulk of the games into a corner.
    tallest = max(figure.value for figure in series.values())
    seen = [at for at, figure in series.items() if figure.value > tallest / 500]
    places = range(seen[0], seen[-1] + 1)
    figures = [series[at] for at in places]
    if usual:
        axes.axvspan(usual[0] - 0.5, usual[-1] + 0.5, color=BAND, linewidth=0, zorder=0)
    axes.bar(places, [figure.value for figure in figures], 0.82, color=ACCENT)
    axes.vlines(places, *_interval_ends(figures), color=INK, linewidth=0.8)
    axes.set_xlabel(label)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(PercentFormatter(1, 0))


@_plot(6, 2.7)
def curve(axes: Axes, series: Mapping[int, Figure], label: str) -> None:
    places, figures = list(series), list(series.values())
    axes.fill_between(places, *_interval_ends(figures), color=ACCENT, alpha=0.2, linewidth=0)
    axes.plot(places, [figure.value for figure in figures], "o-", color=ACCENT, markersize=4)
    axes.set_xlabel(label)
    axes.set_ylim(bottom=0)
    axes.xaxis.set_major_formatter(PercentFormatter(100, 0))
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(PercentFormatter(1, 0))


@_plot(12, 4.6)
def card_map(axes: Axes, cards: Sequence[ComponentStats], min_lift: float) -> None:
    """Place each card by how often it is built and how much it helps, and name the extremes."""
    axes.axhspan(-min_lift, min_lift, color=BAND, linewidth=0, zorder=0)
    axes.axvline(USAGE_TARGET.least or 0, color=DANGER, linewidth=0.8, linestyle=(0, (4, 4)))
    for number, group in enumerate(sorted({card.group for card in cards})):
        marker, colour = _GROUP_STYLES[number % len(_GROUP_STYLES)]
        members = [card for card in cards if card.group == group]
        built, lifts = ([card.figures[key] for card in members] for key in ("built", "lift"))
        across, up = ([figure.value for figure in figures] for figures in (built, lifts))
        axes.vlines(across, *_interval_ends(lifts), color=colour, alpha=0.35, linewidth=1)
        axes.hlines(up, *_interval_ends(built), color=colour, alpha=0.35, linewidth=1)
        axes.plot(across, up, marker, color=colour, markersize=5, label=group)
    axes.set_xlim(-0.02, 1.02)
    axes.margins(y=0.12)
    _name_extremes(axes, cards)
    axes.set_xlabel("Built when seen")
    axes.set_ylabel("Lift in points")
    axes.xaxis.set_major_formatter(PercentFormatter(1, 0))
    axes.legend(ncols=3, loc="lower right", bbox_to_anchor=(1, 1), handletextpad=0)


def _name_extremes(axes: Axes, cards: Sequence[ComponentStats]) -> None:
    rarest = min(cards, key=lambda card: card.figures["built"].value)
    flagged = sorted((card for card in cards if card.flag), key=_by_size_of_lift)
    height = axes.get_ylim()[1] - axes.get_ylim()[0]
    named: list[tuple[float, float]] = []
    for card in flagged[:_MAX_LABELS] or (cards[0], rarest):
        x, y = card.figures["built"].value, card.figures["lift"].value
        if all(abs(x - left) > 0.16 or abs(y - top) > height / 18 for left, top in named):
            named.append((x, y))
            axes.annotate(
                printable(card.name, 28),
                (x, y),
                (-7 if x > 0.8 else 7, 4),
                textcoords="offset points",
                horizontalalignment="right" if x > 0.8 else "left",
                color=DANGER if card.flag else INK,
            )


def _by_size_of_lift(card: ComponentStats) -> float:
    return -abs(card.figures["lift"].value)
