"""What is claimed about coresets, in exact rationals: the language, definitions and statements."""

from coreset_theory.claims.claim import Cases, Claim, Draws, Verdict, claim
from coreset_theory.definitions.approximation import approximation
from coreset_theory.definitions.dispersed import dispersed
from coreset_theory.definitions.rcda import rcda, rcda_from
from coreset_theory.definitions.stable import stable
from coreset_theory.definitions.strong import strong
from coreset_theory.definitions.weak import weak
from coreset_theory.errors import InputError, Undecided
from coreset_theory.evaluation.reference import finite_pair, holds, l1_pair, value_of
from coreset_theory.logic.definitions import Definition, definition
from coreset_theory.logic.formulas import Count, Formula, Real, implies, maximum, minimum, named
from coreset_theory.logic.functions import ceil, exp, log, sqrt
from coreset_theory.logic.geometry import (
    Center,
    Centers,
    Instance,
    Points,
    dist,
    expectation,
    mix,
    pair,
    wasserstein,
)
from coreset_theory.logic.quantifiers import exists, forall, forall_thresholds

__all__ = [
    "Cases",
    "Center",
    "Centers",
    "Claim",
    "Count",
    "Definition",
    "Draws",
    "Formula",
    "InputError",
    "Instance",
    "Points",
    "Real",
    "Undecided",
    "Verdict",
    "approximation",
    "ceil",
    "claim",
    "definition",
    "dispersed",
    "dist",
    "exists",
    "exp",
    "expectation",
    "finite_pair",
    "forall",
    "forall_thresholds",
    "holds",
    "implies",
    "l1_pair",
    "log",
    "maximum",
    "minimum",
    "mix",
    "named",
    "pair",
    "rcda",
    "rcda_from",
    "sqrt",
    "stable",
    "strong",
    "value_of",
    "wasserstein",
    "weak",
]  # fmt: skip
