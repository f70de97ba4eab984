"""What every part shares: arrays, parameters, intervals and random draws."""

from coreset_theory.errors import InputError

__all__ = ["InputError"]
