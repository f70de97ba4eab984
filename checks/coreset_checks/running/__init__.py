"""Runs the engines on claims: in workers, under a time limit, and on an executor."""
