"""Real-valued terms and formulas, written with Python's own operators."""

from __future__ import annotations

import math
import numbers
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from typing import Annotated, Any, Literal, NoReturn, TypeAlias

from coreset_theory.errors import InputError
from coreset_theory.logic.tree import (
    Arithmetic,
    Comparison,
    Connective,
    Constant,
    Function,
    Label,
    Node,
    Relation,
)

MAX_DIGITS = 12
MAX_EXPONENT = 32
_ON_FLOATS = {"+": float.__add__, "-": float.__sub__, "*": float.__mul__, "/": float.__truediv__}

Number: TypeAlias = "Real | Fraction | int | float"
Value: TypeAlias = "Real | Fraction"
Truth: TypeAlias = "Formula | bool"


def rational(number: object) -> Fraction:
    """The exact value of a literal. A float means the decimal that was typed."""
    if isinstance(number, Fraction):
        return number
    if isinstance(number, numbers.Integral):
        return Fraction(int(number))
    if not isinstance(number, float) or not math.isfinite(number):
        raise InputError(f"expected a finite number or a Real, but got {describe(number)}")
    typed = Decimal(str(number)).normalize()
    if len(typed.as_tuple().digits) > MAX_DIGITS:
        raise InputError(
            f"the float {number} needs more than {MAX_DIGITS} digits, so it is probably rounded; "
            "write it exactly, as in Fraction(1, 3)"
        )
    return Fraction(typed)


def describe(thing: object) -> str:
    """What a wrong argument is, for an error message."""
    if thing is None or isinstance(thing, int | float | str):
        return repr(thing)
    name = type(thing).__name__
    return f"{'an' if name[0] in 'AEIOUaeiou' else 'a'} {name}"


def term(number: Number) -> Node:
    """The tree of a number."""
    return number.node if isinstance(number, Real | Irrational) else Constant(rational(number))


def statement(truth: Truth) -> Node:
    """The tree of a formula."""
    if isinstance(truth, Formula):
        return truth.node
    if isinstance(truth, bool):
        return Constant(truth)
    raise InputError(
        f"expected a formula, but got {describe(truth)}; "
        "put each comparison in parentheses, as in (0 < eps) & (eps < 1)"
    )


class Real:
    """A real number that may depend on the claim's arguments."""

    __slots__ = ("node",)
    __array_ufunc__ = None  # NumPy scalars defer to the operators below

    def __init__(self, node: Node) -> None:
        self.node = node

    def __add__(self, other: Number) -> Real:
        return Real(Arithmetic("+", (self.node, term(other))))

    def __radd__(self, other: Number) -> Real:
        return Real(Arithmetic("+", (term(other), self.node)))

    def __sub__(self, other: Number) -> Real:
        return Real(Arithmetic("-", (self.node, term(other))))

    def __rsub__(self, other: Number) -> Real:
        return Real(Arithmetic("-", (term(other), self.node)))

    def __mul__(self, other: Number) -> Real:
        return Real(Arithmetic("*", (self.node, term(other))))

    def __rmul__(self, other: Number) -> Real:
        return Real(Arithmetic("*", (term(other), self.node)))

    def __truediv__(self, other: Number) -> Real:
        if not isinstance(other, Real) and other == 0:
            raise InputError("this divides by zero; change the divisor")
        return Real(Arithmetic("/", (self.node, term(other))))

    def __rtruediv__(self, other: Number) -> Real:
        return Real(Arithmetic("/", (term(other), self.node)))

    def __pow__(self, exponent: int) -> Real:
        if not isinstance(exponent, int) or abs(exponent) > MAX_EXPONENT:
            raise InputError(
                f"an exponent must be a whole number up to {MAX_EXPONENT}; "
                "for any other, use sqrt(x) or exp(z * log(x))"
            )
        if exponent < 0:
            return 1 / self**-exponent
        return Real(Arithmetic("^", (self.node, term(exponent))))

    def __neg__(self) -> Real:
        return Real(Arithmetic("-", (self.node,)))

    def __pos__(self) -> Real:
        return self

    def __abs__(self) -> Real:
        return Real(Arithmetic("abs", (self.node,)))

    def __ceil__(self) -> Real:
        return Real(Function("ceil", self.node))

    def _compare(self, relation: Relation, other: Number) -> Formula:
        return Formula(Comparison(relation, self.node, term(other)))

    def __lt__(self, other: Number) -> Formula:
        return self._compare("<", other)

    def __le__(self, other: Number) -> Formula:
        return self._compare("<=", other)

    def __gt__(self, other: Number) -> Formula:
        return self._compare(">", other)

    def __ge__(self, other: Number) -> Formula:
        return self._compare(">=", other)

    def __eq__(self, other: Number) -> Formula:  # type: ignore[override]
        return self._compare("==", other)

    def __ne__(self, other: Number) -> Formula:  # type: ignore[override]
        return self._compare("!=", other)

    def __and__(self, other: Any) -> NoReturn:
        raise InputError(
            "& and | bind tighter than a comparison; "
            "put each comparison in parentheses, as in (0 < eps) & (eps < 1)"
        )

    __rand__ = __or__ = __ror__ = __and__

    def __float__(self) -> NoReturn:
        raise InputError(
            "a Real is an unknown, so it cannot be rounded, tested with `if` or given to `math`; "
            "use + - * / **, abs, and the maximum, minimum, sqrt, log and exp of coreset_theory"
        )

    __bool__ = __int__ = __float__


Count = Annotated[Real, "a whole number from 1"]
"""A `Real` argument that is 1, 2, 3, …"""


class Irrational(float):
    """A float that remembers the term that it rounds, so that a formula reads log(20) as ln 20."""

    node: Node

    @classmethod
    def of(cls, value: float, node: Node) -> Irrational:
        number = cls(value)
        number.node = node
        return number

    def _with(self, operator: Literal["+", "-", "*", "/"], left: Any, right: Any) -> Any:
        if not isinstance(right if left is self else left, int | float | Fraction):
            return NotImplemented
        value = _ON_FLOATS[operator](float(left), float(right))
        try:
            return Irrational.of(value, Arithmetic(operator, (_unrounded(left), _unrounded(right))))
        except InputError:  # the other number was already rounded, so this one is too
            return value

    def __add__(self, other: Any) -> Any:
        return self._with("+", self, other)

    def __radd__(self, other: Any) -> Any:
        return self._with("+", other, self)

    def __sub__(self, other: Any) -> Any:
        return self._with("-", self, other)

    def __rsub__(self, other: Any) -> Any:
        return self._with("-", other, self)

    def __mul__(self, other: Any) -> Any:
        return self._with("*", self, other)

    def __rmul__(self, other: Any) -> Any:
        return self._with("*", other, self)

    def __truediv__(self, other: Any) -> Any:
        return self._with("/", self, other)

    def __rtruediv__(self, other: Any) -> Any:
        return self._with("/", other, self)

    def __neg__(self) -> Any:
        return 0 - self

    def __pow__(self, exponent: Any, _: None = None) -> Any:
        value = float(self) ** exponent
        if isinstance(exponent, int) and abs(exponent) <= MAX_EXPONENT:
            return Irrational.of(value, (Real(self.node) ** exponent).node)
        return value


def _unrounded(number: Any) -> Node:
    """`Fraction(1, 3) * log(2)` hands over its fraction as a float, from which it is read back."""
    if type(number) is float and math.isfinite(number):
        simple = Fraction(number).limit_denominator(10**4)
        if float(simple) == number:
            return Constant(simple)
    return term(number)


class Formula:
    """A statement that may depend on the claim's arguments. Join formulas with &, | and ~."""

    __slots__ = ("node",)

    def __init__(self, node: Node) -> None:
        self.node = node

    def __and__(self, other: Truth) -> Formula:
        return Formula(join("and", (self.node, statement(other))))

    def __rand__(self, other: Truth) -> Formula:
        return Formula(join("and", (statement(other), self.node)))

    def __or__(self, other: Truth) -> Formula:
        return Formula(join("or", (self.node, statement(other))))

    def __ror__(self, other: Truth) -> Formula:
        return Formula(join("or", (statement(other), self.node)))

    def __invert__(self) -> Formula:
        return Formula(Connective("not", (self.node,)))

    def __eq__(self, other: Truth) -> Formula:  # type: ignore[override]
        return implies(self, other) & implies(other, self)

    def __ne__(self, other: Truth) -> Formula:  # type: ignore[override]
        return ~(self == other)

    def __bool__(self) -> NoReturn:
        raise InputError(
            "Python's `and`, `or`, `not`, `if`, `max`, `min` and chains like 0 < eps < 1 do not "
            "work on a formula; use &, |, ~, implies, maximum, minimum and (0 < eps) & (eps < 1)"
        )


def join(operator: Literal["and", "or"], operands: Iterable[Node]) -> Node:
    """A conjunction or disjunction, kept flat."""
    flat = tuple(part for operand in operands for part in parts(operator, operand))
    if not flat:
        return Constant(operator == "and")
    return flat[0] if len(flat) == 1 else Connective(operator, flat)


def parts(operator: Literal["and", "or"], node: Node) -> tuple[Node, ...]:
    """The conjuncts or disjuncts of a formula."""
    if isinstance(node, Constant) and node.value is (operator == "and"):
        return ()
    return node.operands if isinstance(node, Connective) and node.operator == operator else (node,)


def implies(hypothesis: Truth, conclusion: Truth) -> Formula:
    """If `hypothesis` holds, so does `conclusion`."""
    return Formula(Connective("implies", (statement(hypothesis), statement(conclusion))))


def maximum(first: Number, *others: Number) -> Real:
    """The largest of several numbers."""
    return Real(Arithmetic("max", tuple(map(term, (first, *others)))))


def minimum(first: Number, *others: Number) -> Real:
    """The smallest of several numbers."""
    return Real(Arithmetic("min", tuple(map(term, (first, *others)))))


def named(name: str, number: Number) -> Real:
    """A number that a counterexample prints under `name`, beside its value."""
    return Real(Label(name, term(number)))
