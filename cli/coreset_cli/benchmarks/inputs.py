"""Inputs that several areas share. Each takes its number of rows, and has a fixed seed."""

from __future__ import annotations

import numpy as np

from stable_coresets.core.arrays import Array


def skewed(n: int) -> Array:
    return np.random.default_rng(0).lognormal(size=(n, 11))


def heavy_tails(n: int) -> Array:
    return np.random.default_rng(0).standard_cauchy((n, 11))


def ties(n: int) -> Array:
    return np.random.default_rng(0).poisson(3, (n, 11)).astype(float)


def wide(n: int) -> Array:
    return np.random.default_rng(0).normal(size=(n, 1_000))


def baskets(n: int) -> Array:
    return np.random.default_rng(0).random((n, 170)) < 0.8 / np.arange(2, 172)


def rankings(voters: int, items: int = 50, noise: float = 0.3) -> Array:
    scores = np.random.default_rng(items).normal(np.arange(items), noise * items, (voters, items))
    return scores.argsort(axis=1)
