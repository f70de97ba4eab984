"""The public face of the audit."""

from __future__ import annotations

from fractions import Fraction
from typing import Any

from coreset_theory.errors import InputError
from stable_coresets.auditing.general.metric_data import MetricData
from stable_coresets.auditing.l1.comparison import SortedData
from stable_coresets.auditing.protocol import CoresetAudit, PreparedData
from stable_coresets.auditing.totals import total_weight, totals_of
from stable_coresets.core.arrays import as_weights
from stable_coresets.core.column_source import ColumnSource
from stable_coresets.core.parameters import Parameter, exact_parameter
from stable_coresets.core.report import Bound, Center, Report, Totals
from stable_coresets.core.sample import points_and_weights, points_of
from stable_coresets.metrics import Metric, metric_for
from stable_coresets.metrics.named.l1 import L1


def audit(
    P: Any,
    Q: Any,
    eps: Parameter = 0.1,
    metric: str | Metric = "l1",
    *,
    weights: Any = None,
    coreset_weights: Any = None,
    reference: Any = None,
    centers: Any = None,
    rescale: bool = False,
) -> Report:
    """How good a coreset Q is for P, over every center or over `centers`. See `Auditor`."""
    auditor = Auditor(P, metric, weights=weights, centers=centers)
    return auditor.audit(
        Q, eps, coreset_weights=coreset_weights, reference=reference, rescale=rescale
    )


class Auditor:
    """Prepares the data once, for many audits.

    P, Q and `centers` are points in a form that the metric reads, or each a `Sample`. Each
    answer is a `Bound` on the least parameter for which the definition holds.

    In strong and RCDA the coreset's weights count as given. They are proportions, and are scaled
    to the data's total, if there are none, if they sum to 1, or with `rescale=True`.
    """

    def __init__(
        self, P: Any, metric: str | Metric = "l1", *, weights: Any = None, centers: Any = None
    ) -> None:
        self.metric = metric_for(metric)
        P, weights = points_and_weights(P, weights)
        centers = points_of(centers)
        self._data = _prepared(self.metric, P, weights, centers)
        self.n, self.d = self._data.n, self._data.d
        given = as_weights(P.weights if isinstance(P, ColumnSource) else weights, self.n, "weights")
        self._total = Fraction(self.n) if given is None else total_weight(given)

    def audit(
        self,
        Q: Any,
        eps: Parameter = 0.1,
        *,
        coreset_weights: Any = None,
        reference: Any = None,
        rescale: bool = False,
    ) -> Report:
        """Every notion. RCDA is measured from `reference`, by default a median of the data."""
        exact_eps, given = exact_parameter(eps, "eps"), self._data.position(reference)
        m, comparison = self._compare(Q, coreset_weights)
        totals = self._totals(Q, coreset_weights, m, rescale)
        stable, stable_proof = comparison.stable(exact_eps)
        weak, weak_proof = comparison.weak(exact_eps)
        proofs = {"stable": stable_proof, "weak": weak_proof}
        mu = comparison.median() if given is None else given
        return Report(
            n=self.n,
            m=m,
            d=self.d,
            eps=float(exact_eps),
            reference=self._data.center(mu),
            stable=stable,
            weak=weak,
            strong=comparison.strong(totals.ratio),
            rcda=comparison.rcda(mu, totals.ratio),
            approximation=comparison.approximation(),
            proofs={name: proof for name, proof in proofs.items() if proof is not None},
            totals=totals,
            metric=self.metric.name,
            notes=dict(comparison.notes),
            centers_are=self._data.centers_are,
            reference_is_median=given is None and self._data.centers_are is None,
        )

    def stable(
        self,
        Q: Any,
        eps: Parameter = 0.1,
        *,
        coreset_weights: Any = None,
        threshold: Parameter | None = None,
    ) -> Bound[tuple[Center, Center]]:
        """The least η for this ε. Stops early once it is known to be on one side of `threshold`."""
        limit = None if threshold is None else exact_parameter(threshold, "threshold")
        return self._compare(Q, coreset_weights)[1].stable(exact_parameter(eps, "eps"), limit)[0]

    def weak(
        self,
        Q: Any,
        eps: Parameter = 0.1,
        *,
        coreset_weights: Any = None,
        threshold: Parameter | None = None,
    ) -> Bound[Center]:
        """The least η for this ε. Stops early once it is known to be on one side of `threshold`."""
        limit = None if threshold is None else exact_parameter(threshold, "threshold")
        return self._compare(Q, coreset_weights)[1].weak(exact_parameter(eps, "eps"), limit)[0]

    def strong(
        self, Q: Any, *, coreset_weights: Any = None, rescale: bool = False
    ) -> Bound[Center]:
        """The largest relative error of the coreset's cost."""
        m, comparison = self._compare(Q, coreset_weights)
        return comparison.strong(self._totals(Q, coreset_weights, m, rescale).ratio)

    def rcda(
        self, Q: Any, *, coreset_weights: Any = None, reference: Any = None, rescale: bool = False
    ) -> Bound[Center]:
        """The largest relative error of the cost's difference from that of `reference`."""
        given = self._data.position(reference)
        m, comparison = self._compare(Q, coreset_weights)
        mass = self._totals(Q, coreset_weights, m, rescale).ratio
        return comparison.rcda(comparison.median() if given is None else given, mass)

    def approximation(
        self, Q: Any, *, coreset_weights: Any = None
    ) -> Bound[tuple[int, float | Fraction]]:
        """The largest error in the share of points with x[i] ≤ r. The witness is (i, r)."""
        bound = self._compare(Q, coreset_weights)[1].approximation()
        if bound is None:
            raise InputError("approximation is measured only in l1, with no `centers`")
        return bound

    def _compare(self, Q: Any, weights: Any) -> tuple[int, CoresetAudit]:
        return self._data.compare(*points_and_weights(Q, weights))

    def _totals(self, Q: Any, weights: Any, m: int, rescale: bool) -> Totals:
        given = as_weights(points_and_weights(Q, weights)[1], m, "coreset_weights")
        return totals_of(self._total, given, rescale)


def _prepared(metric: Metric, P: Any, weights: Any, centers: Any) -> PreparedData:
    is_all_of_l1 = isinstance(metric, L1) and centers is None
    if isinstance(P, ColumnSource):
        if not is_all_of_l1 or weights is not None:
            raise InputError(
                "data that is read by column is audited only in l1, with its own weights and no "
                "`centers`"
            )
        return SortedData.by_column(P)
    if is_all_of_l1:
        return SortedData.in_memory(P, weights)
    return MetricData(metric, P, weights, centers)
