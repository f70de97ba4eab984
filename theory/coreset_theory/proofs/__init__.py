"""Proofs as data, the rules that they use, and the checker that confirms them."""
