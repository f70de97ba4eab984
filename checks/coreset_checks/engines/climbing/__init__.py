"""Searches for counterexamples in floating point, and replays what it finds exactly."""
