"""What `tinkertable lab` prints: a heading, the findings, and the files that it wrote."""

import shutil
import textwrap
from collections.abc import Sequence
from pathlib import Path

from tinkertable.base.text import counted, listed, printable
from tinkertable.lab.comparison import Comparison, describe
from tinkertable.lab.findings import Finding
from tinkertable.lab.report import Report

_SIGNS = {"problem": "!", "unsure": "?", "sound": "+", "fact": "-"}
_MAX_CHANGES_SHOWN = 30


def heading(report: Report) -> list[str]:
    config = report.config
    return [
        f"{config.variant.title} for {counted(config.variant.players, 'player')}: "
        f"{report.games:,} games of {config.bot}, seed {config.seed}. "
        "Ranges are 95% confidence intervals."
    ]


def comparison_heading(comparison: Comparison) -> list[str]:
    lines = [*heading(comparison.reports[0]), ""]
    lines += [f"{label}: {name}" for label, name in zip("AB", comparison.names, strict=True)]
    changes = comparison.changes
    if changes:
        lines += ["", f"{counted(len(changes), 'card')} changed:"]
    for change in changes[:_MAX_CHANGES_SHOWN]:
        lines += [f"  {change.component.name} ({change.component.id})"]
        lines += [f"    A: {describe(change.a)}", f"    B: {describe(change.b)}"]
    if rest := changes[_MAX_CHANGES_SHOWN:]:
        lines.append(f"  And {listed((change.component.id for change in rest), 'and')}.")
    return [*lines, "", f"Verdict: {comparison.format_verdict()}."]


def show(lines: Sequence[str], findings: Sequence[Finding], paths: Sequence[Path]) -> None:
    width = min(max(shutil.get_terminal_size().columns, 40), 100)
    print("\n".join(map(printable, lines)), end="\n\n")
    for finding in findings:
        print(f"{_SIGNS[finding.tone]} {printable(finding.headline)}")
        print(textwrap.indent(textwrap.fill(printable(finding.detail), width - 4), "    "))
    print(f"\nWrote {printable(listed(paths, 'and'))}.")
