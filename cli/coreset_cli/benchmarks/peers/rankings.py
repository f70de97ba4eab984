"""Rank aggregation by plain NumPy, by a complete integer program and by other packages."""

from __future__ import annotations

import ctypes
import importlib
import itertools
import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from stable_coresets.core.arrays import Array

Work = Callable[[], object]
CBC_SECONDS = 20


def places_of(rankings: Array) -> Array:
    """One-byte places, with a row per item."""
    n, d = rankings.shape
    places = np.empty((d, n), np.uint8)
    places[rankings, np.arange(n)[:, None]] = np.arange(d, dtype=np.uint8)
    return places


def pairwise_count(rankings: Array) -> Array:
    """How often each item is above each other, with no input checks."""
    (n, d), places = rankings.shape, places_of(rankings)
    above = np.zeros((d, d), int)
    for a, b in zip(*np.triu_indices(d, 1), strict=True):
        above[a, b] = np.count_nonzero(places[a] < places[b])
    return np.asarray(above + np.tril(n - above.T, -1))


def plain(rankings: Array, method: str) -> Array:
    """The answer alone: no checks, cost or bound, and only for chains that are irreducible."""
    n, d = rankings.shape
    if method == "pairwise":
        return pairwise_count(rankings)
    if method == "borda":
        return np.asarray(places_of(rankings).sum(axis=1).argsort())
    if method == "mc2":
        blocks = map(places_of, np.array_split(rankings, 1 + n // 1024))
        moves = np.sum([[(b <= own) @ (1 / (own + 1)) for own in b] for b in blocks], axis=0) / n
    else:
        below = pairwise_count(rankings).T
        if method == "mc1":
            moves = below / (n + below.sum(axis=1, keepdims=True))
        else:
            moves = (below / n if method == "mc3" else below > n / 2) / d
    moves += np.diag(1 - moves.sum(axis=1))
    return np.argsort(-np.linalg.matrix_power(moves, 1024).mean(axis=0))


def all_triangles(rankings: Array) -> float:
    """Kemeny's least total distance, from HiGHS with every triangle constraint."""
    d, above = rankings.shape[1], pairwise_count(rankings)
    a, b = np.triu_indices(d, 1)
    columns, column = np.arange(len(a), dtype=np.int32), np.zeros((d, d), np.int32)
    column[a, b] = columns
    i, j, k = np.array(list(itertools.combinations(range(d), 3))).T
    entries, rows = np.stack([column[i, j], column[j, k], column[i, k]], 1).ravel(), len(i)
    model = importlib.import_module("highspy").Highs()
    model.setOptionValue("output_flag", False)
    model.setOptionValue("mip_rel_gap", 0.0)
    model.addVars(len(a), np.zeros(len(a)), np.ones(len(a)))
    model.changeColsCost(len(a), columns, (above[b, a] - above[a, b]).astype(float))
    model.changeColsIntegrality(len(a), columns, np.ones(len(a), np.uint8))
    starts, signs = np.arange(rows, dtype=np.int32) * 3, np.tile([1.0, 1.0, -1.0], rows)
    model.addRows(rows, np.zeros(rows), np.ones(rows), 3 * rows, starts, entries, signs)
    model.run()
    return float(model.getInfo().objective_function_value + above[a, b].sum())


def by_ranky(rankings: Array, method: str) -> Work:
    scores = -places_of(rankings).astype(float)
    function = getattr(importlib.import_module("ranky"), method)
    return lambda: function(scores)


def by_pyflagr(rankings: Array, method: str) -> Work:
    """It reads a file, which is written before the clock starts."""
    chain = getattr(importlib.import_module("pyflagr.MarkovChains"), method.upper())(eval_pts=1)
    folder, d = tempfile.TemporaryDirectory(), rankings.shape[1]
    path = Path(folder.name, "lists.csv")
    path.write_text(
        "".join(
            f"q,v{voter},i{item},{place + 1},{d - place},x\n"
            for voter, row in enumerate(rankings.tolist())
            for place, item in enumerate(row)
        )
    )

    def work() -> object:
        """Its C library prints its progress, which must stay out of the report."""
        output = os.dup(1)
        try:
            with Path(os.devnull).open("w") as nowhere:
                os.dup2(nowhere.fileno(), 1)
            return chain.aggregate(input_file=str(path), out_dir=folder.name)
        finally:
            ctypes.CDLL(None).fflush(None)
            os.dup2(output, 1)
            os.close(output)

    return work


def by_corankco(rankings: Array) -> Work:
    """Its exact algorithm on CBC, which is stopped after `CBC_SECONDS`."""
    from unittest.mock import patch

    corankco, pulp = map(importlib.import_module, ("corankco", "pulp"))
    exact = importlib.import_module("corankco.algorithms.exact.exactalgorithmpulp")
    data = corankco.Dataset.from_raw_list([[{item} for item in row] for row in rankings.tolist()])
    scheme, cbc = corankco.ScoringScheme.get_unifying_scoring_scheme(), pulp.PULP_CBC_CMD

    def capped(**options: Any) -> Any:
        return cbc(**options, timeLimit=CBC_SECONDS)

    def work() -> object:
        with patch.object(pulp, "PULP_CBC_CMD", capped):
            return exact.ExactAlgorithmPulp().compute_consensus_rankings(data, scheme, True)

    return work
