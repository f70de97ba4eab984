"""The field's standard lemmas, for `using=`. Each is a row of the ledger, and is proved."""

from coreset_theory.statements.standard.centroid import centroid
from coreset_theory.statements.standard.generalised_triangle import generalised_triangle
from coreset_theory.statements.standard.inaba import inaba
from coreset_theory.statements.standard.mean_sensitivity import mean_sensitivity
from coreset_theory.statements.standard.median_sensitivity import median_sensitivity
from coreset_theory.statements.standard.merge import merge
from coreset_theory.statements.standard.movement import movement
from coreset_theory.statements.standard.reduce import reduce

__all__ = [
    "centroid",
    "generalised_triangle",
    "inaba",
    "mean_sensitivity",
    "median_sensitivity",
    "merge",
    "movement",
    "reduce",
]
