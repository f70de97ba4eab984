"""A claim as its author wrote it, and the conjecture that it stands for."""
