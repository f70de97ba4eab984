"""Simpler instances near a given one. None is known to be a counterexample until it is replayed."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from coreset_checks.instances import demands
from coreset_theory.claims.conjecture import Conjecture
from coreset_theory.evaluation.example import Example, Rows
from coreset_theory.evaluation.reference import whole_counts

TOTALS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 20, 30, 60, 100, 200, 1000, 2000, 10**4, 10**5, 10**6)
DENOMINATORS = (1, 2, 3, 4, 5, 6, 8, 10, 20, 50, 100, 1000, 10**4, 10**6)
WIDTHS = (1, 2, 3, 4, 5, 6, 8, 10, 20, 50, 100, 1000)
MAX_REGRIDDED = 16
MAX_NUDGED = 8
"""The most points whose numbers are lowered one at a time."""
MAX_NUDGED_NUMBER = 12
MAX_ALIKE = 8
MAX_VOTERS = 3
MAX_PROFILES = 350
MAX_COPIED_INTO = 130
MAX_COPIES = 20
MAX_BACKTRACKING = 200


def fewer_points(c: Conjecture, example: Example) -> Iterator[Example]:
    """Without the points of weight 0, without an axis, or without one point."""
    size = len(example.rows)
    if size < 2 or (c.space.points and example.size is None):
        return
    weights = [tuple(counts[a] for counts in example.counts.values()) for a in range(size)]
    yield example.keeping([a for a in range(size) if any(weights[a])])
    if c.space.has_coordinates and len(example.rows[0]) > 1:
        for axis in range(len(example.rows[0])):
            yield _at(example, tuple(row[:axis] + row[axis + 1 :] for row in example.rows))
    for dropped in reversed(range(size)):
        if weights[:dropped].count(weights[dropped]) < MAX_ALIKE:
            yield example.keeping([a for a in range(size) if a != dropped])


def simpler_parameters(c: Conjecture, example: Example) -> Iterator[Example]:
    """With one parameter at a nearby simple fraction."""
    for name, value in example.parameters.items():
        coarser = (d for d in DENOMINATORS if d < value.denominator)
        nearby = [Fraction(f(value * d), d) for d in coarser for f in (math.floor, math.ceil)]
        if name in demands.counts(c):
            nearby = [Fraction(n) for n in (2, 3, 4, value // 10, value // 2, int(value) - 1)]
        for simpler in dict.fromkeys([Fraction(0), Fraction(1), *nearby]):
            yield replace(example, parameters={**example.parameters, name: simpler})


def rounded(c: Conjecture, example: Example) -> Iterator[Example]:
    """With whole lengths, or with smaller counts in about the same proportions."""
    if example.rows and not c.space.points:
        lengths = [x for row in example.rows for x in row]
        if longest := max(map(abs, lengths)):
            yield from _rescaled(c, example, max(map(abs, whole_counts(lengths))) / longest)
    for name in c.sets:
        yield replace(example, counts={**example.counts, name: whole_counts(example.weights[name])})
        for counts in _approximations(example.counts[name]):
            yield replace(example, counts={**example.counts, name: counts})


def coarser(c: Conjecture, example: Example) -> Iterator[Example]:
    """With the points moved towards the origin, or onto a narrower grid of whole numbers."""
    if c.space.points or not 1 < len(example.rows) <= MAX_REGRIDDED:
        return
    if c.space.has_coordinates:
        columns = [sorted(column) for column in zip(*example.rows, strict=True)]
        yield _moved(example, [column[len(column) // 2] for column in columns])
        yield (example := _moved(example, [column[0] for column in columns]))
    longest = max(map(max, example.rows))
    for width in (width for width in WIDTHS if width < longest):
        yield from _rescaled(c, example, width / longest)
        yield _capped(example, Fraction(width))
    # A claim with a constant length in it needs the points at about their present scale.
    for unit, whole in itertools.product((1, 10, 100), (math.floor, math.ceil)):
        if unit < longest:
            rows = (tuple(Fraction(whole(x / unit) * unit) for x in row) for row in example.rows)
            yield _at(example, tuple(rows))


def nudged(c: Conjecture, example: Example) -> Iterator[Example]:
    """With all counts of a set at 1, or with one small count or coordinate nearer to 0."""
    for name in c.sets:
        yield replace(
            example, counts={**example.counts, name: [min(n, 1) for n in example.counts[name]]}
        )
    if len(example.rows) > MAX_NUDGED:
        return
    for name, a in itertools.product(c.sets, range(len(example.rows))):
        if 0 < (counts := list(example.counts[name]))[a] <= MAX_NUDGED_NUMBER:
            counts[a] -= 1
            yield replace(example, counts={**example.counts, name: counts})
    for a, row in enumerate(example.rows if c.space.has_coordinates else ()):
        for axis, x in enumerate(row):
            if 1 <= abs(x) <= MAX_NUDGED_NUMBER:
                nearer = (*row[:axis], x - x / abs(x), *row[axis + 1 :])
                yield _at(example, (*example.rows[:a], nearer, *example.rows[a + 1 :]))


def members_only(c: Conjecture, example: Example) -> Iterator[Example]:
    """Of a whole listed space, just the members that are in some set."""
    if c.space.points and example.size is None:
        used = [a for a in range(len(example.rows)) if any(n[a] for n in example.counts.values())]
        counts = example.keeping(used).counts
        for size in demands.listed_sizes(c):
            if len(members := c.space.points(size)) == len(example.rows):
                points = [members[a] for a in used]
                yield Example.of_points(c.space, size, points, counts, example.parameters)


def fewer_items(c: Conjecture, example: Example) -> Iterator[Example]:
    """Members with the same distances in a listed space of a smaller size."""
    for size, members in _listings(c, (example.size or 0) - 1):
        for points in itertools.islice(_copies(c, example.rows, members), MAX_COPIES):
            yield Example.of_points(c.space, size, points, example.counts, example.parameters)


def few_voters(c: Conjecture, example: Example) -> Iterator[Example]:
    """For a claim about one set, the sets of up to three members that include the first."""
    if len(example.counts) != 1:
        return
    ((name, counts),) = example.counts.items()
    for voters in range(1, min(MAX_VOTERS + 1, sum(counts))):
        for size, (first, *others) in _listings(c, example.size or 0):
            if math.comb(len(others), voters - 1) <= MAX_PROFILES:
                for rest in itertools.combinations(others, voters - 1):
                    profile = {name: [1] * voters}
                    yield Example.of_points(
                        c.space, size, [first, *rest], profile, example.parameters
                    )


def _listings(c: Conjecture, largest: int) -> Iterator[tuple[int, Sequence[object]]]:
    if c.space.points:
        for size in range(c.space.sizes[0], largest + 1):
            if c.dimension not in (None, size):
                continue
            if len(members := c.space.points(size)) <= MAX_COPIED_INTO:
                yield size, members


def _copies(c: Conjecture, rows: Rows, members: Sequence[object]) -> Iterator[list[object]]:
    """Members at these distances from each other, by backtracking. Their centers may differ."""
    distance = c.space.distance
    assert distance
    stack = [[member] for member in reversed(members)]
    for _ in range(MAX_BACKTRACKING):
        if not stack:
            break
        if len(placed := stack.pop()) == len(rows):
            yield placed
            continue
        wanted = list(zip(placed, rows[len(placed)], strict=False))
        fitting = [m for m in members if all(distance(m, other) == gap for other, gap in wanted)]
        stack += [[*placed, member] for member in reversed(fitting)]


def _moved(example: Example, origin: Sequence[Fraction]) -> Example:
    rows = (tuple(x - o for x, o in zip(row, origin, strict=True)) for row in example.rows)
    return replace(example, rows=tuple(rows))


def _capped(example: Example, most: Fraction) -> Example:
    """With no distance, or no gap along an axis, above `most`."""
    if not example.space.has_coordinates:
        return _at(example, tuple(tuple(min(x, most) for x in row) for row in example.rows))
    columns = []
    for column in zip(*example.rows, strict=True):
        values = sorted(set(column))
        gaps = (min(b - a, most) for a, b in itertools.pairwise(values))
        places = dict(zip(values, itertools.accumulate(gaps, initial=Fraction(0)), strict=True))
        columns.append([places[x] for x in column])
    return _at(example, tuple(zip(*columns, strict=True)))


def _rescaled(c: Conjecture, example: Example, factor: Fraction) -> Iterator[Example]:
    """Lengths times `factor`, rounded. Any one parameter, or all, may be a length or a cost."""
    rows = tuple(tuple(Fraction(round(x * factor)) for x in row) for row in example.rows)
    yield (scaled := _at(example, rows))
    names = tuple(example.parameters)
    if names and factor != 1:
        # Rounding changes the true scale a little, and a tight length has to follow it.
        ratios = sorted({factor, _spread(rows) / (_spread(example.rows) or 1)})
        for lengths in dict.fromkeys([*((name,) for name in names), names]):
            for ratio, degree in itertools.product(ratios, sorted({1, *demands.powers(c)})):
                changed = {name: example.parameters[name] * ratio**degree for name in lengths}
                yield replace(scaled, parameters={**example.parameters, **changed})


def _spread(rows: Rows) -> Fraction:
    return sum((max(column) - min(column) for column in zip(*rows, strict=True)), Fraction(0))


def _at(example: Example, rows: Rows) -> Example:
    """The same sets at other rows. Points that now coincide become one."""
    distinct = list(dict.fromkeys(rows))
    if len(distinct) == len(rows) or not example.space.has_coordinates:
        return replace(example, rows=rows)
    counts = {
        name: [sum(n for n, row in zip(old, rows, strict=True) if row == kept) for kept in distinct]
        for name, old in example.counts.items()
    }
    return replace(example, rows=tuple(distinct), counts=counts)


def _approximations(counts: Sequence[int]) -> Iterator[list[int]]:
    """Smaller counts, each a good deal closer to these proportions than the one before."""
    whole, record = sum(counts), math.inf
    for total in (*range(1, min(whole, 200)), *(t for t in TOTALS if 200 <= t < whole)):
        smaller = [round(count * total / whole) for count in counts]
        pairs = zip(smaller, counts, strict=True)
        error = sum(abs(r / (sum(smaller) or 1) - count / whole) for r, count in pairs)
        if error < 0.7 * record:
            record = error
            yield smaller
