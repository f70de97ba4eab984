"""A counterexample as LaTeX. It needs amsmath, and nothing else."""

from __future__ import annotations

from coreset_checks.reporting.results import Result
from coreset_theory.evaluation.example import Example
from coreset_theory.logic.notation import LATEX, latex_text


def latex(results: list[Result]) -> str:
    """A paragraph for each counterexample."""
    return "\n".join(_paragraph(result) for result in results if result.counterexample)


def _paragraph(result: Result) -> str:
    assert result.counterexample
    example = result.counterexample.example
    lines = [f"\\paragraph{{Counterexample to {latex_text(result.id)}.}}"]
    if result.claimed:
        lines.append(f"The claim is that ${result.claimed.latex}$.")
    if example and example.rows and not example.space.has_coordinates:
        lines += ["Take the metric", *_matrix(example)]
    elif example and example.rows:
        lines.append(f"Work in $\\mathbf{{R}}^{{{len(example.rows[0])}}}$ ({example.space.name}).")
    if setting := result.counterexample.setting(LATEX):
        lines.append("Let " + ", ".join(f"${entry}$" for entry in setting) + ".")
    facts = ["&" + r"\quad " * fact.depth + fact.latex for fact in result.counterexample.facts]
    if facts:
        lines += ["Then", r"\begin{align*}", " \\\\\n".join(facts), r"\end{align*}"]
    return "\n".join(lines) + "\n"


def _matrix(example: Example) -> list[str]:
    names = [LATEX.point(a, None) for a in range(len(example.rows))]
    rows = ([n, *map(LATEX.number, row)] for n, row in zip(names, example.rows, strict=True))
    return [
        f"\\[\\begin{{array}}{{c|{'c' * len(names)}}}",
        " & ".join(["", *names]) + r" \\ \hline",
        " \\\\\n".join(" & ".join(row) for row in rows),
        r"\end{array}\]",
    ]
