"""The nodes of a formula. Every engine interprets this one tree."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar, Literal, TypeVar


class Node:
    """A term, a formula, a center, a set of points or a region of centers."""

    __match_args__: ClassVar[tuple[str, ...]] = ()

    @cached_property
    def children(self) -> tuple[Node, ...]:
        """The nodes directly below this one."""
        fields = (getattr(self, name) for name in self.__match_args__)
        parts = (part for f in fields for part in (f if isinstance(f, tuple) else (f,)))
        return tuple(part for part in parts if isinstance(part, Node))

    @cached_property
    def free(self) -> tuple[Node, ...]:
        """The centers and thresholds that no quantifier in this node binds."""
        if isinstance(self, Variable | Median):
            return (self,)
        found = dict.fromkeys(variable for child in self.children for variable in child.free)
        if isinstance(self, Quantifier):
            del found[self.variable]
        return tuple(found)


Among = tuple[Node, ...]
"""Regions that a center must lie in. The empty tuple is the whole space."""


@dataclass(frozen=True)
class Variable(Node):
    """A center or a threshold. `serial` keeps two variables of one name apart."""

    name: str
    serial: int = 0
    threshold: bool = False


@dataclass(frozen=True)
class Median(Node):
    """Any one optimal center: a statement must hold whichever it is."""

    points: Node
    among: Among


@dataclass(frozen=True)
class Set(Node):
    """A finite weighted set of points. `example` holds its data, if it is not an unknown."""

    name: str
    example: object = None


@dataclass(frozen=True)
class Mixture(Node):
    """The union of two sets, with total weight `weight` on the first."""

    first: Node
    second: Node
    weight: Node


@dataclass(frozen=True)
class Allowed(Node):
    """An unknown region of the space."""

    name: str


@dataclass(frozen=True)
class Support(Node):
    """The region made of a set's own points."""

    points: Node


@dataclass(frozen=True)
class Constant(Node):
    value: Fraction | bool


@dataclass(frozen=True)
class Parameter(Node):
    name: str


@dataclass(frozen=True)
class Label(Node):
    """A term that is printed under a name."""

    name: str
    term: Node


@dataclass(frozen=True)
class Arithmetic(Node):
    operator: Literal["+", "-", "*", "/", "^", "abs", "max", "min"]
    operands: tuple[Node, ...]


@dataclass(frozen=True)
class Function(Node):
    """A function of one real number that is not rational. The logarithm is the natural one."""

    name: Literal["sqrt", "log", "exp", "ceil"]
    argument: Node


@dataclass(frozen=True)
class Cost(Node):
    """The average distance from a center to a set. `among` confines a quantified center."""

    points: Node
    center: Node
    among: Among = ()


@dataclass(frozen=True)
class Distance(Node):
    first: Node
    second: Node
    among: Among = ()


@dataclass(frozen=True)
class Opt(Node):
    points: Node
    among: Among


@dataclass(frozen=True)
class MeanDistance(Node):
    """The average distance between a point of one set and a point of another."""

    first: Node
    second: Node


@dataclass(frozen=True)
class Share(Node):
    """The weight of the points that a threshold function accepts."""

    points: Node
    threshold: Node


Relation = Literal["<", "<=", "==", "!=", ">=", ">"]
OPPOSITE: dict[Relation, Relation] = {
    "<": ">=", "<=": ">", "==": "!=", "!=": "==", ">=": "<", ">": "<=",
}  # fmt: skip


@dataclass(frozen=True)
class Comparison(Node):
    relation: Relation
    left: Node
    right: Node


@dataclass(frozen=True)
class Member(Node):
    center: Node
    region: Node


@dataclass(frozen=True)
class Within(Node):
    """Every point of a set lies in a region."""

    points: Node
    region: Node


@dataclass(frozen=True)
class Connective(Node):
    operator: Literal["and", "or", "not", "implies"]
    operands: tuple[Node, ...]


@dataclass(frozen=True)
class Quantifier(Node):
    universal: bool
    variable: Node
    among: Among
    body: Node


@dataclass(frozen=True)
class RealQuantifier(Node):
    """A quantifier over coordinates. Engines make it; users cannot write it."""

    universal: bool
    names: tuple[str, ...]
    body: Node


@dataclass(frozen=True)
class Provided(Node):
    """`amount` where `condition` holds, and 0 elsewhere. Only engines make it."""

    condition: Node
    amount: Node


@dataclass(frozen=True)
class Pair(Node):
    """An instance, as the argument of a definition."""

    data: Node
    coreset: Node
    among: Among


@dataclass(frozen=True)
class Literally(Node):
    """A plain Python value, as the argument of a definition. It is only printed."""

    text: str


@dataclass(frozen=True)
class Defined(Node):
    """One use of a definition. It means `body`; the rest lets it be printed and recognised."""

    definition: object
    name: str
    arguments: tuple[Node, ...]
    body: Node


Kind = TypeVar("Kind", bound=Node)


def walk(root: Node) -> Iterator[Node]:
    """Each node at or below `root`, once, in reading order."""
    seen: set[int] = set()
    stack = [root]
    while stack:
        node = stack.pop()
        if id(node) not in seen:
            seen.add(id(node))
            yield node
            stack.extend(reversed(node.children))


def find(kind: type[Kind], root: Node) -> list[Kind]:
    """The distinct nodes of one kind, in reading order."""
    return list(dict.fromkeys(node for node in walk(root) if isinstance(node, kind)))


def substitute(root: Node, replacements: Mapping[Node, Node]) -> Node:
    """`root` with these nodes replaced wherever they stand. Parts that do not change are shared."""
    kinds = tuple({type(node) for node in replacements})
    done: dict[int, Node] = {}

    def rebuilt(part: Any) -> Any:
        if isinstance(part, tuple):
            return tuple(map(rebuilt, part))
        if not isinstance(part, Node):
            return part
        if id(part) not in done:
            if isinstance(part, kinds) and part in replacements:
                done[id(part)] = replacements[part]
            elif all(rebuilt(child) is child for child in part.children):
                done[id(part)] = part
            else:
                fields = (getattr(part, name) for name in part.__match_args__)
                done[id(part)] = type(part)(*map(rebuilt, fields))
        return done[id(part)]

    result: Node = rebuilt(root)
    return result


def is_arithmetic(root: Node) -> bool:
    """Whether a node speaks of real numbers alone."""
    return not any(isinstance(node, Set | Allowed | Variable) for node in walk(root))
