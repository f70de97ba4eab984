"""Writes proofs as one file for Lean 4 to check. It needs no Lean itself."""

from coreset_checks.lean.export import lean_file, missing

__all__ = ["lean_file", "missing"]
