"""Sanity checks: each definition against a direct calculation of what it should mean."""
