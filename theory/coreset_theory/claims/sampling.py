"""A claim's sample size and probability, as terms in its parameters."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping
from types import SimpleNamespace
from typing import Any, Literal

from coreset_theory.claims.claim import Claim
from coreset_theory.errors import InputError
from coreset_theory.logic import tree
from coreset_theory.logic.formulas import Real, term

Option = Literal["sample_size", "probability"]
POPULATION = {name: tree.Parameter(f"p.{name}") for name in ("n", "d", "dispersion", "space_size")}
"""What a size may ask of the data, as unknowns."""


def option_value(claim: Claim, option: Option, available: Mapping[str, Any]) -> Any:
    """The option's value. A function is given what it asks for by name."""
    function: Callable[..., Any] | Any = getattr(claim, option)
    if not callable(function):
        return function
    wanted = inspect.signature(function).parameters
    for name, parameter in wanted.items():
        if name not in available and parameter.default is inspect.Parameter.empty:
            raise InputError(
                f"{option} asks for {name}; it may take p and the Reals that the claim uses"
            )
    return function(**{name: available[name] for name in wanted if name in available})


def option_term(claim: Claim, option: Option) -> tree.Node | None:
    """The option as a term, or None if its function needs plain numbers, as math.log does."""
    available: dict[str, Any] = {
        name: Real(claim.parameter(name)) for name, kind in claim.arguments.items() if kind is Real
    }
    available["p"] = SimpleNamespace(**{name: Real(node) for name, node in POPULATION.items()})
    try:
        return term(option_value(claim, option, available))
    except Exception:  # whatever is really wrong is reported when it is called with numbers
        return None
