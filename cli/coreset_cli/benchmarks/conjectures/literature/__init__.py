"""Statements of the kinds in the coreset literature, by topic. None is in the ledger.

Each topic lists its statements as `TRUE` or `FALSE`, and a statement's docstring gives the reason.
Costs are averages. The statements were written from memory and are model-labelled: check a label
before you rely on it.
"""

from coreset_cli.benchmarks.conjectures.literature import (
    balls,
    centroids,
    concentration,
    data_points,
    estimators,
    geometry,
    markov,
    merging,
    mixtures,
    objectives,
    rankings,
    relaxations,
    sensitivity,
    triangles,
)
from coreset_cli.benchmarks.conjectures.variation import Variant

_TOPICS = (
    merging,
    triangles,
    sensitivity,
    centroids,
    relaxations,
    data_points,
    estimators,
    objectives,
    balls,
    mixtures,
    geometry,
    rankings,
    markov,
    concentration,
)


def labelled() -> list[Variant]:
    """Every statement, with its label."""
    variants = []
    for topic in _TOPICS:
        variants += [Variant(claim, True) for claim in topic.TRUE]
        variants += [Variant(claim, False) for claim in topic.FALSE]
    return variants
