"""Changes of the statements on submetrics, embeddings, composition and merging."""

from fractions import Fraction

from coreset_cli.benchmarks.conjectures.variation import Variant, Variation
from coreset_theory import (
    Center,
    Centers,
    Definition,
    Formula,
    Instance,
    Points,
    Real,
    exists,
    forall,
    implies,
    mix,
    pair,
    stable,
    strong,
    weak,
)


def _coreset(notion: Definition, i: Instance, eps: Real, error: Real) -> Formula:
    return strong(i, error) if notion is strong else notion(i, eps, error)


def passes_to_submetric(v: Variation) -> Variant:
    """Strong and stable speak of all centers, so they pass to fewer, with no gain: K ≥ 1.

    Weak does not. On a star's three leaves with Q uniform and P almost all on two, the hub is
    the only good center, and without it the third leaf is nearly twice as dear as the best.
    None passes back up. For strong, take two clusters with n = 3, R = 1 and only P allowed. For the
    others, take P = Q on two points with p = 1/2 and η far below ε, and add a center that is
    dearer by 1 + ε.
    """
    v.setting("squared")
    notion, small = v.pick("notion", (stable, stable, strong, weak)), v.range()
    down, contains = v.pick("down", (True, True, True, False)), v.pick("contains", (True, False))
    K = v.near("K", 1)

    def statement(i: Instance, allowed: Centers, eps: Real, eta: Real) -> Formula:
        given, wanted = (i, i.restrict(allowed)) if down else (i.restrict(allowed), i)
        ranges = small(eps) & small(eta) & (i.P.within(allowed) if contains else True)
        hypothesis = ranges & _coreset(notion, given, eps, eta)
        return implies(hypothesis, _coreset(notion, wanted, eps, K * eta))

    return v.state(statement, down and notion is not weak and K >= 1)


def passes_through_embedding(v: Variation) -> Variant:
    """Each side's ratio of two costs changes by at most D². The identity map refutes K < 1."""
    small, K = v.range(), v.near("K", 1)

    def statement(
        P: Points, Q: Points, fP: Points, fQ: Points, X: Centers, Y: Centers,
        eps: Real, eta: Real, D: Real,
    ) -> Formula:  # fmt: skip
        def is_image(x: Center, y: Center) -> Formula:
            p, q, fp, fq = P.cost(x), Q.cost(x), fP.cost(y), fQ.cost(y)
            return (fp <= D * p) & (p <= D * fp) & (fq <= D * q) & (q <= D * fq)

        embeds = forall(lambda x: exists(lambda y: is_image(x, y), among=Y), among=X)
        given = small(eps) & (eta > 0) & (D >= 1) & embeds
        slack, error = (1 + eps) / D**2 - 1, K * (D**2 * (1 + eta) - 1)
        image = stable(pair(fP, fQ).restrict(Y), eps, eta)
        return implies(given & image, stable(pair(P, Q).restrict(X), slack, error))

    return v.state(statement, K >= 1)


def stable_composes(v: Variation) -> Variant:
    """The implications chain exactly when a ≤ 1 ≤ b. Otherwise take two points that tie on R, and
    the ratios of `stable_gives_weak` on Q and P.
    """
    v.setting("k2", "squared")
    small, a, b = v.range(), v.number("a", "1/2 1 1 1 1001/1000"), v.near("b", 1)

    def statement(P: Points, Q: Points, R: Points, eps: Real, eta: Real, alpha: Real) -> Formula:
        both = stable(pair(P, Q), eps, eta) & stable(pair(Q, R), alpha, a * eps)
        ranges = small(eps) & small(eta) & (alpha >= 0)
        return implies(ranges & both, stable(pair(P, R), alpha, b * eta))

    return v.state(statement, a <= 1 <= b)


def strong_composes(v: Variation) -> Variant:
    """(1 + ε)² = 1 + (2 + ε)ε, and two points with a small p attain it. With the first pair
    reversed, (1 + ε)/(1 − ε) = 1 + 2ε/(1 − ε) takes its place.
    """
    v.setting("l1", "k2", "squared")
    small, reverse = v.range(), v.pick("reversed", (False, True))
    tight: Fraction = 2 / (1 - small.top) if reverse else 2 + small.top
    K = v.near("K", tight)

    def statement(P: Points, Q: Points, R: Points, eps: Real) -> Formula:
        both = strong(pair(Q, P) if reverse else pair(P, Q), eps) & strong(pair(Q, R), eps)
        return implies(small(eps) & both, strong(pair(P, R), K * eps))

    return v.state(statement, K >= tight)


def merges(v: Variation) -> Variant:
    """Costs are linear in the mix, so strong merges, with no gain: K ≥ 1.

    Stable and weak merge for no K. On two points, let one P be almost all on the first and its Q
    prefer that by 1 + 2ε; let the other Q be all on the second, as is most of its P. A weight of
    about ε on the second instance ties the mixed Q, while the mixed P's costs differ by about 1/ε.
    """
    v.setting("squared")
    notion, small = v.pick("notion", (strong, strong, stable, weak)), v.range()
    K = v.near("K", 1 if notion is strong else 4)

    def statement(i: Instance, j: Instance, t: Real, eps: Real) -> Formula:
        both = _coreset(notion, i, eps, eps) & _coreset(notion, j, eps, eps)
        merged = pair(mix(i.P, j.P, t), mix(i.Q, j.Q, t))
        return implies(small(eps) & both, _coreset(notion, merged, eps, K * eps))

    return v.state(statement, notion is strong and K >= 1)


FAMILIES = {
    passes_to_submetric: 18,
    passes_through_embedding: 4,
    stable_composes: 10,
    strong_composes: 12,
    merges: 12,
}
