"""A proof or a counterexample as LaTeX. It needs amsmath, and nothing else."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from coreset_theory.logic.notation import LATEX, latex_text
from coreset_theory.proofs.wording import lines_of

if TYPE_CHECKING:
    from coreset_checks.reporting.results import Result
    from coreset_theory.evaluation.counterexample import Counterexample
    from coreset_theory.evaluation.example import Example

_BALANCED = r"(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*"
_WORDS = re.compile(rf"\\text\{{({_BALANCED} {_BALANCED})\}}")
"""A \\text with a space in it, and so not a name."""


def latex(results: list[Result]) -> str:
    """A paragraph for each proof and each counterexample."""
    shown = (r for r in results if r.proof is not None or r.counterexample)
    return "\n".join(_paragraph(r) if r.counterexample else _proof(r) for r in shown)


def _claim(result: Result) -> list[str]:
    if result.claimed is None:
        return []
    context = (f"{label.title()}: {inline(fact.latex)}." for label, fact in result.claimed.context)
    return [f"The claim is that ${result.claimed.formula.latex}$.", *context]


def inline(mathematics: str) -> str:
    """A formula with words in it, as running text that can be broken into lines."""
    pieces = _WORDS.split(mathematics)
    return "".join(
        piece if index % 2 else f"${piece}$" for index, piece in enumerate(pieces) if piece
    )


def _proof(result: Result) -> str:
    assert result.proof is not None
    lines = [f"\\paragraph{{Proof of {latex_text(result.id)}.}}", *_claim(result)]
    for line in lines_of(result.proof):
        indent = f"\\par\\noindent\\hspace*{{{line.statement.depth}em}}"
        if line.reason is None:
            lines.append(indent + inline(line.statement.latex))
        else:
            reason = inline(line.reason.latex)
            numbered = f"({line.number})\\quad ${line.statement.latex}$"
            lines.append(f"{indent}{numbered} \\hfill {{\\small {reason}}}")
    return "\n".join(lines) + "\\hfill\\textbf{QED}\n"


def _paragraph(result: Result) -> str:
    assert result.counterexample
    example = result.counterexample.example
    lines = [f"\\paragraph{{Counterexample to {latex_text(result.id)}.}}"]
    lines += _claim(result)
    if example and example.labels:
        lines.append(f"Work with {latex_text(example.space.description)}.")
    elif example and example.rows and not example.space.has_coordinates:
        lines += ["Take the metric", f"\\[{distance_table(example)}\\]"]
    elif example and example.rows:
        lines.append(f"Work in $\\mathbf{{R}}^{{{len(example.rows[0])}}}$ ({example.space.name}).")
    if setting := result.counterexample.setting(LATEX):
        lines.append("Let " + ", ".join(f"${entry}$" for entry in setting) + ".")
    if result.counterexample.facts:
        lines += ["Then", r"\begin{align*}", aligned_facts(result.counterexample), r"\end{align*}"]
    return "\n".join(lines) + "\n"


def aligned_facts(counterexample: Counterexample) -> str:
    """The facts, as the rows of an alignment."""
    return " \\\\\n".join("&" + r"\quad " * f.depth + f.latex for f in counterexample.facts)


def distance_table(example: Example) -> str:
    """The distances between the points, as an array."""
    names = [LATEX.point(a, None) for a in range(len(example.rows))]
    rows = ([n, *map(LATEX.number, row)] for n, row in zip(names, example.rows, strict=True))
    lines = [
        f"\\begin{{array}}{{c|{'c' * len(names)}}}",
        " & ".join(["", *names]) + r" \\ \hline",
        " \\\\\n".join(" & ".join(row) for row in rows),
        r"\end{array}",
    ]
    return "\n".join(lines)
