"""A hierarchy as the command line and a REPL show it, and in Markdown for a notebook."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from coreset_checks.hierarchy.implications import READING, READING_MARKDOWN
from coreset_checks.reporting.tables import markdown_table
from coreset_checks.reporting.text import in_full, wrapped
from coreset_theory import Verdict
from coreset_theory.text import markdown_text, printable

if TYPE_CHECKING:
    from coreset_checks.hierarchy.findings import Arrow, Unplaced
    from coreset_checks.reporting.results import Result

HEADING = READING + "\n"
_INDENT = 36


def hierarchy_text(findings: Sequence[Arrow | Unplaced]) -> str:
    """What an arrow means, and then each finding."""
    return "\n".join([HEADING, *map(finding_text, findings)])


def finding_text(
    finding: Arrow | Unplaced, details: bool = False, style: Callable[[str], str] = str
) -> str:
    """One line, or with `details` each verdict in full. `style` may colour those."""
    lines = [wrapped(finding.summary, f"{printable(finding.title)}  ".ljust(_INDENT), _INDENT)]
    if details:
        for result in finding.decisive:
            lines += ["", in_full(result, style)]
    elif scope := _scope(finding.result):
        lines.append(wrapped(scope, " " * _INDENT, _INDENT))
    return "\n".join(lines)


def hierarchy_markdown(findings: Sequence[Arrow | Unplaced]) -> str:
    """The same content as `hierarchy_text`."""
    rows = []
    for finding in findings:
        found = markdown_text(finding.summary)
        if scope := _scope(finding.result):
            found += f"<br>{markdown_text(scope)}"
        rows.append([markdown_text(finding.title), found])
    return f"{READING_MARKDOWN}\n\n{markdown_table(['implication', 'finding'], rows)}\n"


def _scope(result: Result) -> str | None:
    """What was searched, where a pass is not a proof."""
    if result.verdict not in (Verdict.IN_SCOPE, Verdict.SAMPLED):
        return None
    if result.late:
        return f"scope: {result.scope}; time ran out for: {', '.join(result.late)}"
    return f"scope: {result.scope}"
