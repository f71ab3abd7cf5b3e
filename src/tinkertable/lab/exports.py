"""The lab's results as JSON and CSV, and the three files that hold one result."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from tinkertable.base.csv import csv_text
from tinkertable.base.errors import OptionError
from tinkertable.base.files import may_replace, require_writable, save_text
from tinkertable.lab.comparison import Comparison, Pair, comparison_findings, describe
from tinkertable.lab.estimates import ALPHA
from tinkertable.lab.figures import Figure
from tinkertable.lab.findings import report_findings
from tinkertable.lab.html import PREFIX
from tinkertable.lab.report import FALSE_ALARM_RATE, ComponentStats, Report
from tinkertable.lab.tuning import Tuning

Json = dict[str, Any]

FORMAT = 1
COLUMNS = (
    "section",
    "id",
    "name",
    "figure",
    "label",
    "unit",
    "value",
    "low",
    "high",
    "games",
    "note",
)
_FIGURE_COLUMNS = COLUMNS[4:-1]

# How each of the lab's own files begins. No other file is ever replaced.
_PREFIXES = {
    ".html": PREFIX,
    ".json": '{\n "lab": ',
    ".csv": "\ufeff" + ",".join(COLUMNS),
}


def report_json(report: Report) -> Json:
    return {
        **_heading("report", report),
        "options": report.config.variant.written_options(),
        "findings": [asdict(finding) for finding in report_findings(report)],
        "sections": {
            key: {
                "title": section.title,
                "figures": _figures(section.figures),
                "series": _figures({str(at): figure for at, figure in section.series.items()}),
            }
            for key, section in report.sections.items()
        },
        "roles": [_entry(role) for role in report.roles],
        "cards": [_entry(card) for card in report.cards],
        "most_affordable": [card.id for card in report.most_affordable],
        "least_paid": [card.id for card in report.least_paid],
    }


def comparison_json(comparison: Comparison) -> Json:
    sides = zip("ab", comparison.names, comparison.reports, strict=True)
    return {
        **_heading("compare", comparison.reports[0]),
        "verdict": comparison.verdict,
        "findings": [asdict(finding) for finding in comparison_findings(comparison)],
        "changes": [
            {
                "id": each.component.id,
                "name": each.component.name,
                "a": describe(each.a),
                "b": describe(each.b),
            }
            for each in comparison.changes
        ],
        "pairs": [_pair(pair) for pair in comparison.pairs],
        **{side: {"name": name, **report_json(report)} for side, name, report in sides},
    }


def tuning_json(tuning: Tuning) -> Json:
    return {
        **_heading("tune", tuning.before),
        "changes": [
            {"id": old.id, "before": _entry(old), "after": _entry(new)}
            for old, new in tuning.changes
        ],
        "outliers_before": [card.id for card in tuning.before.outliers],
        "outliers_after": [card.id for card in tuning.after.outliers],
    }


def _heading(kind: str, report: Report) -> Json:
    config = report.config
    return {
        "lab": kind,
        "format": FORMAT,
        "game": config.variant.name,
        "players": config.variant.players,
        "bot": config.bot,
        "games": report.games,
        "seed": config.seed,
        "confidence": 1 - ALPHA,
        "false_alarms": FALSE_ALARM_RATE,
    }


def _figures(figures: Mapping[str, Figure]) -> Json:
    return {key: figure.to_json() for key, figure in figures.items()}


def _entry(entry: ComponentStats) -> Json:
    about = {key: getattr(entry, key) for key in ("id", "name", "group", "cost", "text", "flag")}
    return {**about, "figures": _figures(entry.figures)}


def _pair(pair: Pair) -> Json:
    low, high = pair.gap(ALPHA)
    gap = {"value": pair.b.value - pair.a.value, "low": low, "high": high}
    return {
        "section": pair.topic,
        "label": pair.label,
        "a": pair.a.to_json(),
        "b": pair.b.to_json(),
        "gap": {key: round(number, 6) for key, number in gap.items()},
        "differs": pair.differs,
        "better": pair.better,
    }


def report_rows(report: Json) -> Iterator[Json]:
    for finding in report["findings"]:
        yield _finding_row(finding)
    for key, section in report["sections"].items():
        for name, figure in (section["figures"] | section["series"]).items():
            yield {"section": key, "figure": name, **_cells(figure), "note": figure["status"]}
    for key in ("roles", "cards"):
        for entry in report[key]:
            about = {
                "section": key,
                "id": entry["id"],
                "name": entry["name"],
                "note": entry["flag"],
            }
            for name, figure in entry["figures"].items():
                yield {**about, "figure": name, **_cells(figure)}


def comparison_rows(comparison: Json) -> Iterator[Json]:
    yield {"section": "verdict", "label": comparison["verdict"]}
    for finding in comparison["findings"]:
        yield _finding_row(finding)
    for change in comparison["changes"]:
        for side in "ab":
            about = {"id": change["id"], "name": change["name"], "label": change[side]}
            yield {"section": "changes", "figure": side, **about}
    for pair in comparison["pairs"]:
        about = {"section": pair["section"], "name": pair["label"]}
        note = pair["better"] and f"{pair['better']} is better"
        for side in "ab":
            yield {**about, "figure": side, **_cells(pair[side])}
        yield {**about, "figure": "gap", **pair["gap"], "note": note}


def _finding_row(finding: Json) -> Json:
    words = {"name": finding["headline"], "label": finding["detail"], "note": finding["tone"]}
    return {"section": "findings", "figure": finding["topic"], **words}


def _cells(figure: Json) -> Json:
    return {column: figure[column] for column in _FIGURE_COLUMNS}


def as_csv(rows: Iterable[Mapping[str, object]]) -> str:
    return csv_text(COLUMNS, rows)


def output_paths(out: Path) -> list[Path]:
    """Name the three files, and refuse before any game is played if one cannot be written."""
    stem = out.with_suffix("") if out.suffix.lower() in _PREFIXES else out
    if not stem.name or os.path.isdir(out):  # noqa: PTH112  (Path's own can raise.)
        raise OptionError("out_is_a_folder", "{path} is a folder. Add a name.", path=out)
    paths = [stem.with_name(stem.name + suffix) for suffix in _PREFIXES]
    for path in paths:
        require_writable(path)
        if not may_replace(path, _PREFIXES[path.suffix]):
            raise OptionError(
                "not_a_lab_file",
                "{path} is not one of the lab's files, so it stays. Choose another --out.",
                path=path,
            )
    return paths


def save(paths: Iterable[Path], html: str, data: Json, rows: Iterable[Json]) -> None:
    texts = (html, json.dumps(data, indent=1, ensure_ascii=False) + "\n", as_csv(rows))
    for path, text in zip(paths, texts, strict=True):
        save_text(path, text)
