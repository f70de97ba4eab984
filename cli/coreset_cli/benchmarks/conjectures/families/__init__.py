"""Families of conjectures. Each one's docstring derives the truth of its members.

Below, cp and cq are the costs on P and Q. Three constructions recur.

Two points. They are at distance 1, with mass p of P and q of Q on the second, so the first costs p
and q, and the second 1 − p and 1 − q. For p ≤ 1/2, Q is strong ε exactly when |q − p| ≤ εp. That
is also so on the whole line, where both costs are affine between and beyond the points.

Two clusters. U and V have n points each, all at distance 2. P is uniform, and Q puts (1 + θ)/2 on
U, with θ = ε(R + 1) ≤ 1. The center x is at R from U and R + 2 from V; y is at 1 + 2/R from U, 1
from V and R + 1 from x. Then cq(x) = (1 − ε)cp(x), cq(y) = (1 + ε)cp(y) and cp(x) = R·cp(y), and
Q is strong ε once 2n ≥ R + 2. A center μ at 1 from every point of P, R + 1 from x and 2 from y is
the median, and costs 1 on both sets. With it Q is also an ε-RCDA, with c = 1.

Other objectives. A counterexample in a finite metric gives one for squared costs (take the roots
of the distances), and one for k = 2 (add a far point that has half the mass of each set).
"""
