"""The search for counterexamples with z3."""
