"""What is shared while the proof of one theorem is written. A proof is the text of a Lean term."""

from __future__ import annotations

import itertools
from collections.abc import Mapping, Sequence

from coreset_checks.lean.notation import Notation
from coreset_theory.logic import tree
from coreset_theory.proofs.context import Context

Rewriting = tuple[tree.Node, str | None]
"""Another term, and the proof that it is equal. None means that it is so by definition."""


class Scope:
    def __init__(self, name: str, context: Context, notation: Notation) -> None:
        self.name, self.context, self.notation = name, context, notation
        self.terms = context.terms
        self.rewritings: dict[tree.Node, Rewriting] = {}
        self.lemmas: dict[str, str] = {}
        """The text of each lemma about numbers that the proof needs, and its name."""
        self._serials = itertools.count(1)

    def fresh(self) -> str:
        """A name for a hypothesis."""
        return f"h{next(self._serials)}"

    def shown(self, formula: tree.Node, proof: str) -> str:
        """The proof with its statement, from which Lean infers what the proof leaves out."""
        return f"(show {self.notation.formula(formula)} from {proof})"

    def equation(self, left: tree.Node, right: tree.Node, proof: str | None) -> str:
        return self.shown(tree.Comparison("==", left, right), proof or "rfl")

    def lemma(
        self,
        numbers: Mapping[str, str],
        hypotheses: Sequence[tuple[str, str, str]],
        conclusion: str,
        tactics: Sequence[str],
    ) -> str:
        """A use of a lemma about any numbers. A hypothesis is a name, a statement and a proof."""
        head = "(R : Type) [OrderedField R]" + (f" ({' '.join(numbers)} : R)" if numbers else "")
        given = "".join(f"\n    ({name} : {statement})" for name, statement, _ in hypotheses)
        text = f"{head}{given} :\n    {conclusion} := by" + "".join(f"\n  {t}" for t in tactics)
        name = self.lemmas.setdefault(text, f"{self.name}.arithmetic_{len(self.lemmas) + 1}")
        return applied(name, "R", *numbers.values(), *(proof for _, _, proof in hypotheses))


def applied(function: str, *arguments: str) -> str:
    return f"({' '.join([function, *arguments])})" if arguments else function


def function_of(names: Sequence[str], body: str) -> str:
    return f"(fun {' '.join(names)} => {body})" if names else body


def conjunction(proofs: Sequence[str]) -> str:
    if len(proofs) < 2:
        return proofs[0] if proofs else "True.intro"
    return applied("And.intro", proofs[0], conjunction(proofs[1:]))


def projections(proof: str, count: int) -> list[str]:
    """A proof of each part of a conjunction."""
    return [proof + ".2" * index + (".1" if index < count - 1 else "") for index in range(count)]


def chained(*links: str | None) -> str | None:
    """The proof of a = c from those of a = b and b = c."""
    result = None
    for link in filter(None, links):
        result = link if result is None else applied("Eq.trans", result, link)
    return result
