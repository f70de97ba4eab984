"""Reads a certificate of proofs, and confirms it. Nothing in the file is run or believed."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

from coreset_theory.claims.claimed import claimed
from coreset_theory.claims.conjecture import Conjecture, conjecture_from
from coreset_theory.claims.sampling import DATA, POPULATION, Sampling
from coreset_theory.definitions.approximation import approximation
from coreset_theory.definitions.dispersed import dispersed
from coreset_theory.definitions.rcda import rcda, rcda_from
from coreset_theory.definitions.stable import stable
from coreset_theory.definitions.strong import strong
from coreset_theory.definitions.weak import weak
from coreset_theory.errors import InputError
from coreset_theory.logic import tree
from coreset_theory.logic.formulas import Real
from coreset_theory.logic.geometry import Center, Instance, Points
from coreset_theory.logic.notation import TEXT
from coreset_theory.proofs.checker import confirm
from coreset_theory.proofs.context import DRAWS, average_over_a_set
from coreset_theory.proofs.encoding import VERSION, is_of_an_argument
from coreset_theory.proofs.proof import (
    Clash,
    Contradiction,
    InvalidProof,
    Path,
    Product,
    Refutation,
    Split,
    Step,
    Sum,
    Theorem,
    require,
)
from coreset_theory.spaces import space_named

MAX_SIZE = 100_000
"""Nodes in one formula, with its shared parts written out."""

_BUILT_IN = {d.name: d for d in (approximation, dispersed, rcda, rcda_from, stable, strong, weak)}
_RESERVED = {DRAWS.name, *(parameter.name for parameter in POPULATION.values())}
_ONLY_IN_PROOFS = (tree.Part, tree.Union, tree.Cuts)

# Each kind of node, and what each of its fields must be: a row of the table (n) or none (o), a list
# of rows (N), a name (w), a k or power (z) or none (Z), a whole number (i), a flag (b), text (t) or
# a constant (c). Fields with a default may be left off.
_FIELDS: dict[type[tree.Node], str | tuple[Any, ...]] = {
    tree.Variable: "wibZ", tree.Median: "nNZZ", tree.Part: "ni", tree.Union: "N", tree.Cuts: "NN",
    tree.Set: "w", tree.Mixture: "nnn", tree.Allowed: "w", tree.Support: "n", tree.Constant: "c",
    tree.Parameter: "w", tree.Label: "tn", tree.Literally: "t", tree.Cost: "nnNZ",
    tree.Distance: "nnN", tree.Opt: "nNZZ", tree.Average: "nnn", tree.MeanDistance: "nnz",
    tree.Share: "nn", tree.Member: "nn", tree.Within: "nn", tree.Quantifier: "bnNn",
    tree.Pair: "nnNb", tree.Wasserstein: "nnz", tree.Mass: "n", tree.Expectation: "noo",
    tree.Whole: "n",
    tree.Arithmetic: (("+", "-", "*", "/", "^", "abs", "max", "min"), "N"),
    tree.Function: (("sqrt", "log", "exp", "ceil"), "n"),
    tree.Comparison: (tuple(tree.OPPOSITE), "n", "n"),
    tree.Connective: (("and", "or", "not", "implies"), "N"),
}  # fmt: skip
_KINDS = {kind.__name__: kind for kind in _FIELDS}


def confirmed_theorems(document: Mapping[str, Any]) -> list[Theorem]:
    """The theorems of a certificate. It raises `InvalidProof` unless every one is confirmed."""
    if document.get("version") != VERSION or document["version"] is True:
        raise InputError(
            f"this release reads proofs of version {VERSION}, and this file is not one"
        )
    try:
        theorems = [_Reader(entry).theorem() for entry in _typed(list, document["proofs"])]
        require(theorems, "it has no proof")
        for theorem in theorems:
            confirm(theorem)
    except InvalidProof:
        raise
    except (
        ValueError,
        TypeError,
        LookupError,
        AttributeError,
        ArithmeticError,
        AssertionError,
        RecursionError,
    ) as error:
        raise InvalidProof(f"it is not well formed ({type(error).__name__})") from None
    return theorems


def _typed(kind: type, value: Any) -> Any:
    require(type(value) is kind, "a field has the wrong type")
    return value


def _rational(text: Any) -> Fraction:
    require(re.fullmatch(r"-?[0-9]+(/[0-9]+)?", _typed(str, text)), "a number is not a fraction")
    return Fraction(text)


def _name(text: Any) -> str:
    parts = _typed(str, text).rstrip("′").split(".")
    require(text in _RESERVED or all(part.isidentifier() for part in parts), "a name is not one")
    return str(text)


def _text(text: Any) -> str:
    require(_typed(str, text).isprintable(), "a text is not one printable line")
    return str(text)


def _is_in_the_language(node: tree.Node) -> bool:
    """Whether a claim can have this node. The printed statement would misstate any other."""
    match node:
        case tree.Mixture(weight=tree.Constant(value)):
            return 0 <= value <= 1
        case tree.Mixture(weight=weight):
            return tree.is_arithmetic(weight)
    return node != DRAWS and not isinstance(node, _ONLY_IN_PROOFS)


def _small(value: Any) -> int:
    require(_typed(int, value) in (1, 2, 3, 4), "k and the power are 1 to 4")
    return int(value)


def _path(path: Any) -> Path:
    return tuple(_typed(int, index) for index in _typed(list, path))


class _Reader:
    def __init__(self, entry: Mapping[str, Any]) -> None:
        self.entry = entry
        self.nodes: list[tree.Node] = []
        self.sizes: dict[tree.Node, int] = {}
        self.readers: dict[str, Callable[[Any], Any]] = {
            "o": lambda value: None if value is None else self.node(value),
            "n": self.node, "N": self.node_list, "w": _name, "z": _small,
            "Z": lambda value: None if value is None else _small(value),
            "i": lambda value: _typed(int, value), "b": lambda value: _typed(bool, value),
            "t": _text,
            "c": lambda value: value if isinstance(value, bool) else _rational(value),
        }  # fmt: skip
        for kind, *fields in _typed(list, entry["nodes"]):
            self.nodes.append(node := self._row(kind, fields))
            self.sizes[node] = 1 + sum(self.sizes.get(child, 1) for child in node.children)
            require(self.sizes[node] <= MAX_SIZE, "a formula is too large")

    def theorem(self) -> Theorem:
        entry = self.entry
        conjecture = self._conjecture(entry["claim"])
        require(claimed(conjecture).text == entry["statement"], "it states another formula")
        refutations = tuple(
            Refutation(tuple(map(self._step, goal["steps"])), self._closing(goal["contradiction"]))
            for goal in _typed(list, entry["goals"])
        )
        tail = None if entry["tail"] is None else self._step(entry["tail"])
        lemmas = tuple(_Reader(lemma).theorem() for lemma in _typed(list, entry["lemmas"]))
        return Theorem(
            _text(entry["id"]),
            conjecture,
            refutations,
            tail,
            lemmas,
            _typed(bool, entry.get("covers", False)),
        )

    def node(self, number: Any) -> tree.Node:
        require(0 <= _typed(int, number) < len(self.nodes), "a row refers to no earlier row")
        return self.nodes[int(number)]

    def node_list(self, numbers: Any) -> tuple[tree.Node, ...]:
        return tuple(map(self.node, _typed(list, numbers)))

    def _row(self, kind: str, fields: list[Any]) -> tree.Node:
        if kind == "Defined":
            name, arguments, body = fields
            if body is None:
                return _BUILT_IN[name](*map(_argument, self.node_list(arguments))).node
            return tree.Defined(None, _text(name), self.node_list(arguments), self.node(body))
        values = []
        for code, field in zip(_FIELDS[_KINDS[kind]][: len(fields)], fields, strict=True):
            require(isinstance(code, str) or field in code, "an operator is not known")
            values.append(self.readers[code](field) if isinstance(code, str) else field)
        return _KINDS[kind](*values)

    def _conjecture(self, claim: Mapping[str, Any]) -> Conjecture:
        body, inclusions = self.node(claim["formula"]), self.node_list(claim["inclusions"])
        require(all(map(is_of_an_argument, inclusions)), "an inclusion is not one")
        sampling = None
        if claim["sample"] is not None:
            size, *others = claim["sample"]
            sampling = Sampling(self.node(size), *map(self.readers["o"], others))
            if sampling.importance is not None:
                importance = average_over_a_set(sampling.importance)
                require(importance.points == DATA and not importance.is_drawn, "no importance")
        roots = (body, *inclusions, *(sampling.terms if sampling else ()))
        for node in (node for root in roots for node in tree.walk(root)):
            require(_is_in_the_language(node), "the formula is not in the language")
            require(len(set(map(TEXT, node.free))) == len(node.free), "two centers look alike")
        space, k, power = space_named(claim["space"]), _small(claim["k"]), _small(claim["power"])
        dimension = claim.get("dimension")
        require(
            dimension is None or (_typed(int, dimension) > 0 and space.distance), "no dimension"
        )
        order = [_name(name) for name in _typed(list, claim["parameters"])]
        return conjecture_from(body, inclusions, space, (k, power), sampling, order, dimension)

    def _step(self, step: Mapping[str, Any]) -> Step:
        arguments, names = self.node_list(step["arguments"]), self.node_list(step["names"])
        return Step(
            _typed(str, step["rule"]), arguments, names, _typed(bool, step.get("expected", False))
        )

    def _closing(self, entry: Mapping[str, Any]) -> Contradiction:
        if "split" in entry:
            return Split(
                _path(entry["split"]), tuple(map(self._closing, _typed(list, entry["cases"])))
            )
        if "clash" in entry:
            return Clash(*map(_path, entry["clash"]))
        products = (
            Product(
                _rational(product["multiplier"]),
                tuple(map(_path, product["factors"])),
                None if product["cofactor"] is None else self.node(product["cofactor"]),
            )
            for product in entry["sum"]
        )
        return Sum(tuple(products), tuple(map(_path, entry["divisors"])))


def _argument(node: tree.Node) -> object:
    """A node as the argument of a built-in notion."""
    if isinstance(node, tree.Pair):
        return Instance(Points(node.data), Points(node.coreset), node.among, node.weighted)
    if isinstance(node, tree.Set | tree.Mixture):
        return Points(node)
    return Center(node) if isinstance(node, tree.Variable | tree.Median) else Real(node)
