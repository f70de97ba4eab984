"""A verdict in Markdown, with its mathematics typeset, as a notebook shows it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from coreset_checks.reporting.latex import aligned_facts, distance_table
from coreset_checks.reporting.text import grounds, shows_matrix
from coreset_theory.logic.notation import LATEX
from coreset_theory.proofs.wording import lines_of
from coreset_theory.text import markdown_text

if TYPE_CHECKING:
    from coreset_checks.reporting.results import Result
    from coreset_theory.evaluation.counterexample import Counterexample


def markdown(result: Result) -> str:
    """The same content as `text.in_full`."""
    head = f"**{markdown_text(result.id)}**: **{result.verdict}**"
    if result.engine and result.verdict not in ("error", "cited"):
        head += f" by {result.engine}"
    blocks = [f"{head} ({result.seconds:.2f} s)"]
    if result.claimed:
        blocks.append(f"$${result.claimed.formula.latex}$$")
        blocks += [f"*{label}:* ${fact.latex}$" for label, fact in result.claimed.context]
    blocks.append(
        "\n".join(f"- *{label}:* {markdown_text(text)}" for label, text in grounds(result))
    )
    for line in lines_of(result.proof) if result.proof is not None else ():
        number = "" if line.number is None else f"({line.number})\\quad "
        reason = f"\\qquad {line.reason.latex}" if line.reason else ""
        blocks.append(
            "$" + r"\quad " * line.statement.depth + f"{number}{line.statement.latex}{reason}$"
        )
    if result.counterexample:
        blocks += _counterexample(result.counterexample)
    return "\n\n".join(blocks) + "\n"


def _counterexample(counterexample: Counterexample) -> list[str]:
    blocks = []
    if counterexample.example and shows_matrix(counterexample.example):
        blocks.append(f"$${distance_table(counterexample.example)}$$")
    if setting := counterexample.setting(LATEX):
        blocks.append("$$" + r", \quad ".join(setting) + "$$")
    if counterexample.facts:
        blocks.append(f"$$\\begin{{aligned}}{aligned_facts(counterexample)}\\end{{aligned}}$$")
    return blocks
