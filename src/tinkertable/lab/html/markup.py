"""The parts that the lab's pages are made of. Text is escaped unless it is already `Html`."""

from collections.abc import Iterable, Sequence
from html import escape
from importlib.resources import files

from tinkertable.base.text import printable
from tinkertable.base.version import __version__
from tinkertable.lab.figures import Figure
from tinkertable.lab.findings import Finding

PREFIX = '<!doctype html>\n<html lang="en" data-made-by="tinkertable lab">'

_SIGNS = {"problem": "!", "unsure": "?", "sound": "✓", "fact": "i"}
_TONE_OF_STATUS = {"missed": "problem", "unsure": "unsure", "met": "sound"}


class Html(str):
    __slots__ = ()


Child = str | Iterable["Child"] | None


def join(child: Child) -> Html:
    if isinstance(child, str):
        return child if isinstance(child, Html) else Html(escape(printable(child)))
    return Html("".join(map(join, child or ())))


def tag(name: str, *children: Child, **attributes: object) -> Html:
    """Write an element. Its name may carry classes, as in "p.note"."""
    element, *classes = name.split(".")
    given = {"class": " ".join(classes) or None} | attributes
    written = "".join(
        f' {key.replace("_", "-")}="{escape(str(value))}"'
        for key, value in given.items()
        if value is not None
    )
    return Html(f"<{element}{written}>{join(children)}</{element}>")


def page(title: str, subtitle: str, settings: Sequence[str], *body: Child) -> str:
    style, script = (
        Html((files(__package__) / name).read_text(encoding="utf-8"))
        for name in ("page.css", "page.js")
    )
    head = (
        Html('<meta charset="utf-8">'),
        Html('<meta name="viewport" content="width=device-width, initial-scale=1">'),
        Html('<link rel="icon" href="data:,">'),
        tag("title", f"{title}: {subtitle}"),
        tag("style", style),
    )
    header = tag(
        "header",
        tag("p.kicker", "Tinkertable lab"),
        tag("h1", title),
        tag("p.subtitle", subtitle),
        tag("ul.settings", (tag("li", config) for config in settings)),
    )
    footer = tag("footer", f"Made by Tinkertable {__version__}.")
    content = tag("body", header, tag("main", body), footer, tag("script", script))
    return f"{PREFIX}{tag('head', head)}{content}</html>\n"


def findings_list(findings: Iterable[Finding]) -> Html:
    return tag(
        "ul.findings",
        (
            tag(
                f"li.{finding.tone}",
                tag("span.sign", _SIGNS[finding.tone], role="img", aria_label=finding.tone),
                tag("a", finding.headline, href=f"#{finding.topic}"),
                tag("p", finding.detail),
            )
            for finding in findings
        ),
    )


def panel(key: str, title: str, note: str, *content: Child, wide: bool = False) -> Html:
    heading = (tag("h3", title), tag("p.note", note) if note else None)
    return tag(f"section.panel{'.wide' * wide}", heading, content, id=key)


def figure_cell(figure: Figure | None) -> Html:
    if figure is None:
        return tag("td.figure", "–", title="Too few games")
    value, interval = figure.formatted()
    return tag("td.figure", tag("b", value), " ", tag("small", interval), data_value=figure.value)


def gauge(figure: Figure | None, least: float = 0.0, most: float = 1.0) -> Html:
    """Draw a figure as a bar from zero, with its interval as a line."""
    if figure is None:
        return tag("td")

    def stretch(name: str, *ends: float) -> Html:
        left, right = sorted(min(max((end - least) / (most - least), 0), 1) for end in ends)
        return tag(name, style=f"left:{left:.2%};width:{right - left:.2%}")

    marks = (stretch("i.bar", 0, figure.value), stretch("i.span", *figure.estimate.interval()))
    return tag("td.gauge", tag("div", marks, aria_hidden="true"))


def target_badge(figure: Figure) -> Html | None:
    if figure.status is None:
        return None
    tone = _TONE_OF_STATUS[figure.status]
    return tag(f"span.badge.{tone}", f"{_SIGNS[tone]} aim: {figure.format_target()}")


def table(headings: Sequence[str], rows: Iterable[Child], *, sortable: bool = False) -> Html:
    def heading(text: str) -> Html:
        return tag("th", tag("button", text) if sortable and text else text, scope="col")

    head = tag("thead", tag("tr", map(heading, headings))) if headings else None
    body = tag("tbody", (tag("tr", row) for row in rows))
    return tag("div.scroll", tag("table.sortable" if sortable else "table", head, body))
