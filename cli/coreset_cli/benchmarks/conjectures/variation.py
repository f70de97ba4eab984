"""The seeded changes that turn one statement into a conjecture."""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeVar

from coreset_theory import Claim, Formula, Real, claim

Option = TypeVar("Option")

_FACTORS = ("1/2", "9/10", "99/100", "999/1000", "1", "1", "1", "1001/1000", "11/10", "2")
_TOPS = ("1/20", "1/10", "1/8", "1/7", "1/6", "1/5", "1/5", "2/9", "1/4")
_SETTINGS: dict[str, dict[str, Any]] = {
    "any": {},
    "l1": {"space": "l1"},
    "k2": {"k": 2},
    "squared": {"power": 2},
}


@dataclass(frozen=True)
class Variant:
    """A conjecture, and its truth as settled without the engines: None if it is not."""

    claim: Claim
    truth: bool | None


@dataclass(frozen=True)
class EpsRange:
    """0 < ε ≤ top, or 0 < ε < top."""

    top: Fraction
    closed: bool

    def __call__(self, eps: Real) -> Formula:
        return (0 < eps) & (eps <= self.top if self.closed else eps < self.top)

    def __str__(self) -> str:
        return f"(0,{self.top}{']' if self.closed else ')'}"


class Variation:
    """The choices for one conjecture. Its id lists them all."""

    def __init__(self, family: str, generator: random.Random) -> None:
        self.words = [family]
        self.generator = generator
        self.options: dict[str, Any] = {}

    def pick(self, name: str, options: Sequence[Option]) -> Option:
        """Any one of the options."""
        option = self.generator.choice(options)
        self.words.append(f"{name}={getattr(option, '__name__', option)}")
        return option

    def number(self, name: str, options: str) -> Fraction:
        """One of the numbers that `options` lists."""
        return self.pick(name, [Fraction(word) for word in options.split()])

    def near(self, name: str, tight: Fraction | int) -> Fraction:
        """The tight constant, or one that is from a thousandth to a factor of two away."""
        return self.pick(name, [tight * Fraction(factor) for factor in _FACTORS])

    def range(self) -> EpsRange:
        """An open or closed range for ε, which ends at 1/4 at the latest."""
        ranges = [EpsRange(Fraction(top), closed) for top in _TOPS for closed in (True, False)]
        return self.pick("eps", ranges)

    def setting(self, *others: str) -> str:
        """Any metric half of the time, and otherwise one of "l1", "k2" and "squared"."""
        setting = self.pick("in", [*others, *["any"] * len(others)])
        self.options |= _SETTINGS[setting]
        return setting

    def state(self, function: Callable[..., Formula], truth: bool | None, **more: Any) -> Variant:
        """The conjecture. `more` are further options of `@claim`."""
        return Variant(claim(id=" ".join(self.words), **self.options, **more)(function), truth)


def settled(true: bool, false: bool) -> bool | None:
    """The truth of a conjecture whose proof and counterexample may leave a gap."""
    if true:
        return True
    return False if false else None
