"""Conjectures made by changing the ledger's statements, and how well they are decided."""

from coreset_cli.benchmarks.conjectures.generation import catalogue
from coreset_cli.benchmarks.conjectures.variation import Variant

__all__ = ["Variant", "catalogue"]
