"""The solvers, behind SMT-LIB text."""
