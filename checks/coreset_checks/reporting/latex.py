"""A counterexample as LaTeX. It needs amsmath, and nothing else."""

from __future__ import annotations

from typing import TYPE_CHECKING

from coreset_theory.logic.notation import LATEX, latex_text

if TYPE_CHECKING:
    from coreset_checks.reporting.results import Result
    from coreset_theory.evaluation.counterexample import Counterexample
    from coreset_theory.evaluation.example import Example


def latex(results: list[Result]) -> str:
    """A paragraph for each counterexample."""
    return "\n".join(_paragraph(result) for result in results if result.counterexample)


def _paragraph(result: Result) -> str:
    assert result.counterexample
    example = result.counterexample.example
    lines = [f"\\paragraph{{Counterexample to {latex_text(result.id)}.}}"]
    if result.claimed:
        lines.append(f"The claim is that ${result.claimed.formula.latex}$.")
        lines += [f"{label.title()}: ${fact.latex}$." for label, fact in result.claimed.context]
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
