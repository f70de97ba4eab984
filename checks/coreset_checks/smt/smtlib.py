"""Writes a formula over real unknowns as SMT-LIB, the one language that both solvers read."""

from __future__ import annotations

import functools
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from urllib.parse import quote

from coreset_checks.smt.functions import without_functions
from coreset_theory.errors import Unreadable
from coreset_theory.logic import tree
from coreset_theory.logic.formulas import Truth, statement

_NAMES = {"==": "=", "!=": "distinct", "implies": "=>"}


@dataclass(frozen=True)
class Query:
    """Is there a value of the unknowns that makes every clause true?"""

    unknowns: tuple[str, ...]
    shared: tuple[tuple[str, str], ...]
    clauses: tuple[str, ...]
    quantified: bool

    def text(self, fixed: Mapping[str, Fraction] | None = None, also: Sequence[str] = ()) -> str:
        """The query with some unknowns fixed, and some more clauses."""
        fixed = fixed or {}
        free = (f"(declare-const {symbol(n)} Real)" for n in self.unknowns if n not in fixed)
        values = [(symbol(name), number(fixed[name])) for name in self.unknowns if name in fixed]
        # `let`, because z3 remembers each define-fun for as long as its context lives.
        lets = [f"(let (({name} {value}))" for name, value in (*values, *self.shared)]
        clauses = (f"  {clause}" for clause in (*self.clauses, *also))
        return "\n".join(
            [*free, "(assert", *lets, "(and true true", *clauses, "))" + ")" * len(lets)]
        )


def query_of(*clauses: Truth) -> Query:
    """The query that asks whether these formulas can all be true."""
    root = tree.Connective("and", tuple(map(statement, clauses)))
    if any(isinstance(node, tree.Function) for node in tree.walk(root)):
        plain, conditions = without_functions(root)
        root = tree.Connective("and", (*plain.children, *conditions))
    writer = _Writer(root)
    written = tuple(map(writer.write, root.operands))
    return Query(tuple(writer.unknowns), tuple(writer.definitions), written, bool(writer.bound))


@functools.cache
def symbol(name: str) -> str:
    """A name that cannot clash with SMT-LIB's own, whatever the user called it."""
    return f"|${quote(name, safe='(),[]#')}|"


def number(value: Fraction) -> str:
    """An exact real literal."""
    size = f"{abs(value.numerator)}.0"
    size = size if value.denominator == 1 else f"(/ {size} {value.denominator}.0)"
    return f"(- {size})" if value < 0 else size


class _Writer:
    """Writes each shared part once, as a definition, unless a quantifier binds something in it."""

    def __init__(self, root: tree.Node) -> None:
        nodes = list(tree.walk(root))
        self.uses = Counter(id(child) for node in nodes for child in node.children)
        self.bound = {n for q in nodes if isinstance(q, tree.RealQuantifier) for n in q.names}
        self.unknowns: dict[str, None] = {}
        self.definitions: list[tuple[str, str]] = []
        self.written: dict[int, str] = {}
        self.open: set[int] = set()

    def write(self, node: tree.Node) -> str:
        if id(node) not in self.written:
            text = self._text(node)
            if self.bound and any(id(child) in self.open for child in node.children):
                self.open.add(id(node))
            elif node.children and self.uses[id(node)] > 1:
                name = f"part{len(self.definitions)}"
                self.definitions.append((name, text))
                text = name
            self.written[id(node)] = text
        return self.written[id(node)]

    def _text(self, node: tree.Node) -> str:
        match node:
            case tree.Constant(value):
                return str(value).lower() if isinstance(value, bool) else number(value)
            case tree.Parameter(name):
                if name in self.bound:
                    self.open.add(id(node))
                else:
                    self.unknowns[name] = None
                return symbol(name)
            case tree.RealQuantifier(universal, names, body):
                variables = " ".join(f"({symbol(name)} Real)" for name in names)
                return f"({'forall' if universal else 'exists'} ({variables}) {self.write(body)})"
            case tree.Arithmetic("^", (base, tree.Constant(exponent))):
                return f"(* 1.0 1.0 {' '.join([self.write(base)] * int(exponent))})"
            case tree.Comparison("<" | "<=" | ">" | ">=" as sign, tree.Arithmetic("abs", (a,)), b):
                # Solvers do far better on two inequalities than on a case split.
                inner, bound = self.write(a), self.write(b)
                self.write(node.children[0])
                joiner = "and" if sign[0] == "<" else "or"
                return f"({joiner} ({sign} {inner} {bound}) ({sign} (- {inner}) {bound}))"
        operands = [self.write(child) for child in node.children]
        if isinstance(node, tree.Provided):
            return f"(ite {operands[0]} {operands[1]} 0.0)"
        if not isinstance(node, tree.Arithmetic | tree.Connective | tree.Comparison):
            raise Unreadable(f"a term of the kind {type(node).__name__}")
        return _application(
            node.relation if isinstance(node, tree.Comparison) else node.operator, operands
        )


def _application(operator: str, operands: list[str]) -> str:
    if operator == "abs":
        return f"(let ((a {operands[0]})) (ite (>= a 0.0) a (- a)))"
    if len(operands) == 1 and operator not in ("-", "not"):
        return operands[0]
    if operator in ("max", "min"):
        rest = _application(operator, operands[1:])
        wins = ">=" if operator == "max" else "<="
        return f"(let ((a {operands[0]}) (b {rest})) (ite ({wins} a b) a b))"
    return f"({_NAMES.get(operator, operator)} {' '.join(operands)})"
