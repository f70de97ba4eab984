"""Proofs, with costs as unknown functions of the center."""
