"""A claim as it is printed: its formula, and everything else that changes what it means."""

from __future__ import annotations

import ast
import inspect
import linecache
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from coreset_theory.claims.claim import Claim
from coreset_theory.claims.conjecture import Conjecture
from coreset_theory.claims.sampling import Option, option_term
from coreset_theory.logic import tree
from coreset_theory.logic.definitions import Definition
from coreset_theory.logic.notation import Fact, Notation


@dataclass(frozen=True)
class Claimed:
    """The formula, and its context as labelled lines."""

    formula: Fact
    context: tuple[tuple[str, Fact], ...]

    @property
    def text(self) -> str:
        """All of it, in one line."""
        lines = (f"{label}: {fact.text}" for label, fact in self.context)
        return "; ".join([self.formula.text, *lines])


def claimed(claim: Claim, conjecture: Conjecture) -> Claimed:
    """What the claim says."""
    context = []
    if claim.form != "reals":
        context.append(("setting", _words(_setting(claim))))
    if claim.form == "probability":
        context.append(("sample", Fact.written(lambda n: _sample(n, claim))))
    if assumed := [a for a in dict.fromkeys(conjecture.assumptions) if not _goes_without_saying(a)]:
        context.append(("assuming", Fact.written(partial(_assumptions, assumed))))
    for node in filter(_is_abbreviation, tree.walk(conjecture.body)):
        context.append(("where", Fact.written(partial(_meaning, node))))
    return Claimed(Fact.written(lambda n: n(conjecture.body)), tuple(dict.fromkeys(context)))


def _words(text: str) -> Fact:
    return Fact.written(lambda n: n.words(text))


def _setting(claim: Claim) -> str:
    center = "one point" if claim.k == 1 else f"at most {claim.k} points"
    return (
        f"{claim.space.description}; a center is {center} (k = {claim.k}); "
        f"a cost is the average of the distances to the power {claim.power}"
    )


def _sample(n: Notation, claim: Claim) -> str:
    size, probability = _option(n, claim, "sample_size"), _option(n, claim, "probability")
    return (
        f"{n.words('Q is ')}{size}{n.words(' uniform draws from P, with replacement, and the ')}"
        f"{n.words('formula holds with probability at least ')}{probability}"
    )


def _option(n: Notation, claim: Claim, option: Option) -> str:
    if (term := option_term(claim, option)) is not None:
        return n(term)
    value = getattr(claim, option)
    return n.words(_source(value) if inspect.isfunction(value) else repr(value))


def _source(function: Callable[..., Any]) -> str:
    """The body of a lambda as it was typed, or else where the function is."""
    code = function.__code__
    spans = [span for span in code.co_positions() if span[2] != span[3]]
    try:
        module = ast.parse("".join(linecache.getlines(code.co_filename)))
    except SyntaxError:  # the file has changed since
        module = ast.Module([], [])
    for node in ast.walk(module):
        if isinstance(node, ast.Lambda):
            body = node.body
            if (body.lineno, body.end_lineno, body.col_offset, body.end_col_offset) in spans:
                return ast.unparse(body)
    return f"the value of {function.__name__} at {code.co_filename}:{code.co_firstlineno}"


def _goes_without_saying(assumption: tree.Node) -> bool:
    """A median's region is part of its name, and a region is never empty."""
    match assumption:
        case tree.Member(tree.Median(), _) | tree.Quantifier(False, _, _, tree.Constant()):
            return True
    return False


def _assumptions(assumed: Sequence[tree.Node], n: Notation) -> str:
    written = []
    for assumption in assumed:
        match assumption:
            case tree.Comparison("<=", tree.Cost(points, tree.Median() as median), tree.Opt()):
                written.append(n(median) + n.words(" is any optimal center for ") + n(points))
            case _:
                written.append(n(assumption, 1))
    return n.words(", ").join(written)


def _is_abbreviation(node: tree.Node) -> bool:
    """Whether it is a named number, or a use of one of the author's own definitions."""
    if isinstance(node, tree.Defined):
        assert isinstance(node.definition, Definition)
        return not node.definition.function.__module__.startswith("coreset_theory.definitions.")
    return isinstance(node, tree.Label)


def _meaning(node: tree.Node, n: Notation) -> str:
    if isinstance(node, tree.Label):
        return f"{n(node)} = {n(node.term)}"
    assert isinstance(node, tree.Defined)
    return n(node) + n.words(" means ") + n(node.body)
