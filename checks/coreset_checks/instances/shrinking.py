"""Makes a counterexample small: fewest points first, then small whole numbers."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from coreset_checks.instances import parameters
from coreset_checks.instances.sketches import Sketch, Values
from coreset_checks.smt.smtlib import symbol
from coreset_checks.smt.z3_solver import Method, solve
from coreset_theory.claims.conjecture import Conjecture
from coreset_theory.evaluation.counterexample import refutes, replay
from coreset_theory.evaluation.example import Example
from coreset_theory.evaluation.reference import whole_counts

TOTALS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 20, 30, 60, 100, 200, 1000, 2000, 10**4, 10**5, 10**6)
LENGTHS = (2, 3, 5, 10, 30, 100, 1000, 10**4, 10**5)
DENOMINATORS = (1, 2, 3, 4, 5, 6, 8, 10, 20, 50, 100, 1000, 10**4, 10**6)
SMALL_TOTAL = 5
MAX_SOLVED = 6
SECONDS = 0.03

Move = Callable[[Conjecture, Example, dict[int, Sketch]], Iterator[Example]]


def smaller_ones(conjecture: Conjecture, example: Example) -> Iterator[Example]:
    """Counterexamples, each smaller than the one before, and each replayed exactly."""
    sketches: dict[int, Sketch] = {}

    def improved(*moves: Move) -> Example | None:
        size = _size(example)
        for move in moves:
            for candidate in sorted(move(conjecture, example, sketches), key=_size):
                if _size(candidate) < size and refutes(conjecture, candidate):
                    return candidate
        return None

    cheap = (_fewer_points, _simpler_parameters, _rounded)
    for first in (cheap, (_solved_rows,), (_solved_counts,)):
        smaller = improved(*first)
        while smaller:
            yield (example := smaller)
            smaller = improved(*cheap)


def _size(example: Example) -> tuple[int, int, float]:
    lengths = [x for row in example.rows for x in row]
    heights = [max((_height(x) for x in lengths), default=1), *map(sum, example.counts.values())]
    heights += map(_height, example.parameters.values())
    return (
        len(example.rows),
        len(lengths),
        sum(map(math.log, map(max, heights, [1] * len(heights)))),
    )


def _height(value: Fraction) -> int:
    return (abs(value.numerator) + value.denominator) * min(value.denominator, 2)


def _fewer_points(
    c: Conjecture, example: Example, sketches: dict[int, Sketch]
) -> Iterator[Example]:
    size = len(example.rows)
    if c.space.points or size < 2:
        return
    if c.space.has_coordinates:
        yield example.keeping(
            [a for a in range(size) if any(n[a] for n in example.counts.values())]
        )
        for axis in range(len(example.rows[0]) if len(example.rows[0]) > 1 else 0):
            yield replace(example, rows=tuple(row[:axis] + row[axis + 1 :] for row in example.rows))
    for dropped in reversed(range(size)):
        yield example.keeping([a for a in range(size) if a != dropped])
    # The search has already ruled out two points, with everything unknown.
    if not c.space.has_coordinates and 3 < size <= MAX_SOLVED and size - 1 not in sketches:
        sketch = sketches[size - 1] = Sketch(c, size - 1)
        yield from _models(sketch, example.parameters, (), "nlsat")


def _simpler_parameters(c: Conjecture, example: Example, _: object) -> Iterator[Example]:
    for name, value in example.parameters.items():
        coarser = (d for d in DENOMINATORS if d < value.denominator)
        nearby = [Fraction(f(value * d), d) for d in coarser for f in (math.floor, math.ceil)]
        for simpler in dict.fromkeys([Fraction(0), Fraction(1), *nearby]):
            yield replace(example, parameters={**example.parameters, name: simpler})


def _rounded(c: Conjecture, example: Example, _: object) -> Iterator[Example]:
    if example.rows and not c.space.points:
        width = len(example.rows[0])
        scaled = whole_counts([x for row in example.rows for x in row])
        rows = (scaled[start : start + width] for start in range(0, len(scaled), width))
        yield replace(example, rows=tuple(tuple(map(Fraction, row)) for row in rows))
    for name in c.sets:
        yield replace(example, counts={**example.counts, name: whole_counts(example.weights[name])})
        for counts in _approximations(example.counts[name]):
            yield replace(example, counts={**example.counts, name: counts})


def _approximations(counts: Sequence[int]) -> Iterator[list[int]]:
    """Smaller counts, each a good deal closer to these proportions than the one before."""
    whole, record = sum(counts), math.inf
    for total in (*range(1, min(whole, 200)), *(t for t in TOTALS if 200 <= t < whole)):
        rounded = [round(count * total / whole) for count in counts]
        pairs = zip(rounded, counts, strict=True)
        error = sum(abs(r / (sum(rounded) or 1) - count / whole) for r, count in pairs)
        if error < 0.7 * record:
            record = error
            yield rounded


def _solved_counts(
    c: Conjecture, example: Example, sketches: dict[int, Sketch]
) -> Iterator[Example]:
    """Small counts that work with the points where they are, at these or simpler parameters."""
    if not c.sets or max(sum(example.counts[name]) for name in c.sets) <= SMALL_TOTAL:
        return
    sketch = _sketch(c, example, sketches, placed=True)
    limit = math.prod(sum(example.counts[name]) for name in c.sets)
    simplest = itertools.islice(parameters.settings(c), 1)
    for setting in {tuple(s.items()): s for s in (*simplest, example.parameters)}.values():
        fixed = {**setting, **sketch.placing(example.rows)}
        if any(_models(sketch, fixed, ())):
            yield from _counted(sketch, fixed, c.sets, limit)


def _counted(sketch: Sketch, fixed: Values, names: Sequence[str], limit: int) -> Iterator[Example]:
    """Gives each set in turn the least totals that leave the later sets some weights."""
    name, *later = names
    totals = (t for t in TOTALS if t * (t // 3 or 1) ** len(later) < limit)
    found = (next(_models(sketch, fixed, sketch.whole(name, t)), None) for t in totals)
    for example in itertools.islice(filter(None, found), 2 if later else 1):
        if later:
            chosen = sketch.counting({name: example.counts[name][: sketch.size]})
            rest = limit // sum(example.counts[name])
            yield from _counted(sketch, {**fixed, **chosen}, later, rest)
        else:
            yield example


def _solved_rows(c: Conjecture, example: Example, sketches: dict[int, Sketch]) -> Iterator[Example]:
    """The least whole distances that work with the sets as they are."""
    if len(example.rows) > MAX_SOLVED:
        return
    if not c.sets or c.space.points or (c.space.has_coordinates and len(example.rows[0]) > 1):
        return
    height = max(_height(x) for row in example.rows for x in row)
    if c.space.has_coordinates:
        example = example.keeping(sorted(range(len(example.rows)), key=example.rows.__getitem__))
    for longest in (length for length in LENGTHS if length + 2 < height):
        sketch = _sketch(c, example, sketches, placed=False)
        fixed = {**example.parameters, **sketch.counting({n: example.counts[n] for n in c.sets})}
        lengths = [symbol(name) for name in sketch.lengths]
        bounds = [f"(and (is_int {x}) (<= {x} {longest}.0))" for x in lengths]
        if models := list(_models(sketch, fixed, bounds)):
            yield from models
            return


def _sketch(c: Conjecture, example: Example, sketches: dict[int, Sketch], placed: bool) -> Sketch:
    size = len(example.rows)
    if c.space.points or (size > MAX_SOLVED and placed):
        return Sketch(c, size, example.rows, example.labels)
    if c.space.has_coordinates and placed:
        found = replay(c, example)
        assert found
        assert found.example
        return Sketch(c, size, found.example.rows)
    return sketches.setdefault(size, Sketch(c, size))


def _models(
    sketch: Sketch, fixed: Values, conditions: Sequence[str], method: Method = "linear"
) -> Iterator[Example]:
    answer = solve(sketch.query.text(fixed, conditions), SECONDS * (1 if conditions else 4), method)
    if answer.status == "sat":
        example = sketch.example({**answer.values, **fixed})
        yield example.keeping(range(sketch.size))
        yield example
