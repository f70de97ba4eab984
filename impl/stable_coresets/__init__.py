"""Fast code for real data. Each public name is imported when it is first used."""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from coreset_theory.errors import InputError as InputError
    from stable_coresets.auditing.auditor import Auditor as Auditor
    from stable_coresets.auditing.auditor import audit as audit
    from stable_coresets.auditing.columnwise import ColumnwiseAuditor as ColumnwiseAuditor
    from stable_coresets.auditing.dispersion import dispersion as dispersion
    from stable_coresets.core.report import Bound as Bound
    from stable_coresets.core.report import Interval as Interval
    from stable_coresets.core.report import Report as Report
    from stable_coresets.core.sample import Sample as Sample
    from stable_coresets.embeddings import exact_embedding as exact_embedding
    from stable_coresets.embeddings import gaussian_embedding as gaussian_embedding
    from stable_coresets.embeddings import measure_distortion as measure_distortion
    from stable_coresets.embeddings import minhash_embedding as minhash_embedding
    from stable_coresets.embeddings import negative_type as negative_type
    from stable_coresets.embeddings import terminal_distortion as terminal_distortion
    from stable_coresets.fair.clustering import fair_clustering as fair_clustering
    from stable_coresets.fair.construction.coreset import fair_coreset as fair_coreset
    from stable_coresets.fair.construction.result import FairCoreset as FairCoreset
    from stable_coresets.fair.construction.result import merge_fair_coresets as merge_fair_coresets
    from stable_coresets.fair.cost import fair_cost as fair_cost
    from stable_coresets.fair.errors.attack import fair_attack as fair_attack
    from stable_coresets.fair.errors.random_centers import fair_random_test as fair_random_test
    from stable_coresets.fair.errors.uniform import fair_uniform_sample as fair_uniform_sample
    from stable_coresets.io.formats.preflib import read_preflib as read_preflib
    from stable_coresets.metrics.matrix import MatrixMetric as MatrixMetric
    from stable_coresets.metrics.tree import TreeMetric as TreeMetric
    from stable_coresets.sampling.certified import certified_sample as certified_sample
    from stable_coresets.sampling.planning import sample_size as sample_size
    from stable_coresets.sampling.sensitivity import sensitivity_sample as sensitivity_sample
    from stable_coresets.sampling.smallest.coreset import smallest_coreset as smallest_coreset
    from stable_coresets.sampling.uniform import sample as sample
    from stable_coresets.solvers.clustering.kmedian import kmedian as kmedian
    from stable_coresets.solvers.medians.median import median as median
    from stable_coresets.solvers.medians.result import Median as Median
    from stable_coresets.solvers.rankings.consensus import Consensus as Consensus
    from stable_coresets.solvers.rankings.consensus import aggregate as aggregate
    from stable_coresets.solvers.rankings.consensus import ranking_cost as ranking_cost
    from stable_coresets.solvers.rankings.consensus import ranking_guarantee as ranking_guarantee
    from stable_coresets.solvers.rankings.fairness import Parity as Parity
    from stable_coresets.solvers.rankings.fairness import TopK as TopK
    from stable_coresets.solvers.rankings.profile import Profile as Profile
    from stable_coresets.solvers.rankings.profile import pairwise_matrix as pairwise_matrix

_MODULES = {
    "Auditor": "stable_coresets.auditing.auditor",
    "Bound": "stable_coresets.core.report",
    "ColumnwiseAuditor": "stable_coresets.auditing.columnwise",
    "Consensus": "stable_coresets.solvers.rankings.consensus",
    "InputError": "coreset_theory.errors",
    "Interval": "stable_coresets.core.report",
    "MatrixMetric": "stable_coresets.metrics.matrix",
    "Parity": "stable_coresets.solvers.rankings.fairness",
    "Profile": "stable_coresets.solvers.rankings.profile",
    "Median": "stable_coresets.solvers.medians.result",
    "Report": "stable_coresets.core.report",
    "Sample": "stable_coresets.core.sample",
    "TopK": "stable_coresets.solvers.rankings.fairness",
    "TreeMetric": "stable_coresets.metrics.tree",
    "aggregate": "stable_coresets.solvers.rankings.consensus",
    "audit": "stable_coresets.auditing.auditor",
    "certified_sample": "stable_coresets.sampling.certified",
    "dispersion": "stable_coresets.auditing.dispersion",
    "exact_embedding": "stable_coresets.embeddings",
    "fair_attack": "stable_coresets.fair.errors.attack",
    "fair_random_test": "stable_coresets.fair.errors.random_centers",
    "fair_uniform_sample": "stable_coresets.fair.errors.uniform",
    "fair_clustering": "stable_coresets.fair.clustering",
    "fair_cost": "stable_coresets.fair.cost",
    "fair_coreset": "stable_coresets.fair.construction.coreset",
    "FairCoreset": "stable_coresets.fair.construction.result",
    "merge_fair_coresets": "stable_coresets.fair.construction.result",
    "gaussian_embedding": "stable_coresets.embeddings",
    "kmedian": "stable_coresets.solvers.clustering.kmedian",
    "measure_distortion": "stable_coresets.embeddings",
    "median": "stable_coresets.solvers.medians.median",
    "minhash_embedding": "stable_coresets.embeddings",
    "negative_type": "stable_coresets.embeddings",
    "pairwise_matrix": "stable_coresets.solvers.rankings.profile",
    "ranking_cost": "stable_coresets.solvers.rankings.consensus",
    "ranking_guarantee": "stable_coresets.solvers.rankings.consensus",
    "read_preflib": "stable_coresets.io.formats.preflib",
    "sample": "stable_coresets.sampling.uniform",
    "sample_size": "stable_coresets.sampling.planning",
    "sensitivity_sample": "stable_coresets.sampling.sensitivity",
    "smallest_coreset": "stable_coresets.sampling.smallest.coreset",
    "terminal_distortion": "stable_coresets.embeddings",
}

if not TYPE_CHECKING:  # Hidden so that a type checker still rejects a misspelt name.
    __all__ = list(_MODULES)

    def __getattr__(name):
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(_MODULES[name]), name)

    def __dir__():
        return __all__
