"""Statements about random samples."""
