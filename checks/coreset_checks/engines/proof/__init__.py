"""Searches for proofs. Nothing here is trusted: `coreset_theory.proofs` confirms what it finds."""
