"""One concrete instance, in exact numbers."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from coreset_theory.evaluation.continuum import Continuum
from coreset_theory.evaluation.finite_world import FiniteWorld
from coreset_theory.spaces import Space

Rows = tuple[tuple[Fraction, ...], ...]


@dataclass(frozen=True, eq=False)
class Example:
    """Distinct points, a count of each in every set and region, and the parameters' values.

    `rows` are coordinates if the space has them, and otherwise the matrix of distances.
    `labels` names the points, where they are rankings or the like.
    """

    space: Space
    rows: Rows
    counts: Mapping[str, Sequence[int]]
    parameters: Mapping[str, Fraction] = field(default_factory=dict)
    labels: tuple[str, ...] = ()

    @property
    def weights(self) -> dict[str, list[Fraction]]:
        """Each set's counts, scaled to sum to 1."""
        totals = {name: sum(counts) or 1 for name, counts in self.counts.items()}
        return {name: [Fraction(c, totals[name]) for c in self.counts[name]] for name in totals}

    def world(self, k: int = 1, power: int = 1) -> FiniteWorld:
        """The exact reference on this instance."""
        kind = Continuum if self.space.has_coordinates else FiniteWorld
        return kind(self.space, self.rows, self.weights, self.parameters, k, power)

    def keeping(self, kept: Sequence[int]) -> Example:
        """The instance on some of its points."""
        rows = tuple(self.rows[a] for a in kept)
        if not self.space.has_coordinates:
            rows = tuple(tuple(row[b] for b in kept) for row in rows)
        counts = {name: [counts[a] for a in kept] for name, counts in self.counts.items()}
        return replace(self, rows=rows, counts=counts)

    def fault(self) -> str | None:
        """Why the rows are not distinct points of a metric space, if they are not."""
        rows, sites = self.rows, range(len(self.rows))
        if self.space.has_coordinates:
            return None if len(set(rows)) == len(rows) else "a point is listed twice"
        for a in sites:
            for b in sites:
                if rows[a][b] != rows[b][a] or rows[a][b] < 0 or (rows[a][b] == 0) != (a == b):
                    return f"{rows[a][b]} cannot be the distance between points {a} and {b}"
                for c in sites[:a] if a < b else ():
                    sides = rows[a][b], rows[a][c], rows[b][c]
                    if 2 * max(sides) > sum(sides):
                        return f"points {c}, {a} and {b} break the triangle inequality"
        return None
