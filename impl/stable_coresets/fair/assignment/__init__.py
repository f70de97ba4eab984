"""Assigning points to given centers under limits: split by a linear program, then rounded."""
