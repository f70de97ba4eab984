"""Changes of the steps about real numbers alone. Each side is monotone, so an end decides."""

from fractions import Fraction

from coreset_cli.benchmarks.conjectures.variation import Variant, Variation
from coreset_theory import Formula, Real, implies


def _below(left: Real, right: Real | Fraction, strict: bool) -> Formula:
    return left < right if strict else left <= right


def _bounds(K: Fraction, supremum: Fraction, strict: bool, attained: bool) -> bool:
    return K > supremum or (K == supremum and not (strict and attained))


def error_of_stable(v: Variation) -> Variant:
    """Theorem 3.1's error over ε is (3 + ε/c)/(1 − ε), which grows with ε and falls with c."""
    small, least = v.range(), v.number("c", "1 2 10")
    tight = (3 + small.top / least) / (1 - small.top)
    K, strict = v.near("K", tight), v.pick("strict", (True, False))

    def statement(eps: Real, c: Real) -> Formula:
        error = (2 * eps + eps / c * (c + eps)) / (1 - eps)
        return implies(small(eps) & (c >= least), _below(error, K * eps, strict))

    return v.state(statement, _bounds(K, tight, strict, small.closed))


def range_after_embedding(v: Variation) -> Variant:
    """Corollary 5.2's 8ε + 2ε² grows with ε."""
    small = v.range()
    tight = 8 * small.top + 2 * small.top**2
    K, strict = v.near("K", tight), v.pick("strict", (True, False))

    def statement(eps: Real) -> Formula:
        return implies(small(eps), _below(8 * eps + 2 * eps**2, K, strict))

    return v.state(statement, _bounds(K, tight, strict, small.closed))


def union_bound(v: Variation) -> Variant:
    """Theorem 5.5's 1/5 + 1/d² falls with d."""
    least, closed = v.number("d", "1 2 4 5 10"), v.pick("closed", (True, False))
    tight = Fraction(1, 5) + 1 / least**2
    K, strict = v.near("K", tight), v.pick("strict", (True, False))

    def statement(d: Real) -> Formula:
        return implies(_below(-d, -least, not closed), _below(Fraction(1, 5) + 1 / d**2, K, strict))

    return v.state(statement, _bounds(K, tight, strict, closed))


FAMILIES = {error_of_stable: 10, range_after_embedding: 7, union_bound: 7}
