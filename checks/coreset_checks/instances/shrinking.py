"""Makes a counterexample small: fewest points first, then small whole numbers."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial

from coreset_checks.instances import parameters, simplifying
from coreset_checks.instances.sketches import Sketch, Values
from coreset_checks.smt.smtlib import symbol
from coreset_checks.smt.z3_solver import Method, solve
from coreset_theory import Undecided
from coreset_theory.claims.conjecture import Conjecture
from coreset_theory.errors import Unreadable
from coreset_theory.evaluation.counterexample import refutes, replay
from coreset_theory.evaluation.example import Example

LENGTHS = (2, 3, 5, 10, 30, 100, 1000, 10**4, 10**5)
SMALL_TOTAL = 5
MAX_SOLVED = 6
MAX_COUNTED = 24
SECONDS = 0.03

Move = Callable[[Conjecture, Example], Iterator[Example]]


def smaller_ones(conjecture: Conjecture, example: Example) -> Iterator[Example]:
    """Counterexamples, each smaller than the one before, and each replayed exactly."""
    sketches: dict[int, Sketch] = {}

    def improved(*moves: Move) -> Example | None:
        size = _size(example)
        for move in moves:
            # A solver cannot be given irrational distances, or an expectation.
            with suppress(Undecided, Unreadable):
                for candidate in sorted(move(conjecture, example), key=_size):
                    if _size(candidate) < size and refutes(conjecture, candidate):
                        return candidate
        return None

    cheap: tuple[Move, ...] = (
        simplifying.fewer_points,
        partial(_solved_metric, sketches),
        simplifying.simpler_parameters,
        simplifying.rounded,
    )
    fine = (*cheap, simplifying.coarser, simplifying.nudged)
    stages: tuple[tuple[tuple[Move, ...], tuple[Move, ...]], ...] = (
        (cheap, cheap),
        ((partial(_solved_rows, sketches),), cheap),
        ((partial(_solved_counts, sketches),), cheap),
        ((simplifying.members_only, simplifying.coarser, simplifying.nudged), fine),
        ((simplifying.few_voters, simplifying.fewer_items), (*fine, simplifying.fewer_items)),
    )
    for first, then in stages:
        smaller = improved(*first)
        while smaller:
            yield (example := smaller)
            smaller = improved(*then)


def _size(example: Example) -> tuple[int, int, float, int]:
    """Points, then coordinates or items, then the largest numbers, then all the lengths."""
    lengths = [] if example.space.points else [_height(x) for row in example.rows for x in row]
    heights = [max(lengths, default=1), *map(sum, example.counts.values())]
    heights += map(_height, example.parameters.values())
    whole_listing = bool(example.space.points) and example.size is None
    return (
        len(example.rows) + whole_listing,
        example.size or len(lengths),
        sum(math.log(max(height, 1)) for height in heights),
        sum(lengths),
    )


def _height(value: Fraction) -> int:
    return (abs(value.numerator) + value.denominator) * min(value.denominator, 2)


def _solved_metric(
    sketches: dict[int, Sketch], c: Conjecture, example: Example
) -> Iterator[Example]:
    """Any metric on one point fewer. The search has already ruled out two points."""
    size = len(example.rows)
    if not c.space.distance and 3 < size <= MAX_SOLVED and size - 1 not in sketches:
        sketch = sketches[size - 1] = Sketch(c, size - 1)
        yield from _models(sketch, example.parameters, (), "nlsat")


def _solved_counts(
    sketches: dict[int, Sketch], c: Conjecture, example: Example
) -> Iterator[Example]:
    """Small counts that work with the points where they are, at these or simpler parameters."""
    if not c.sets or max(sum(example.counts[name]) for name in c.sets) <= SMALL_TOTAL:
        return
    # A sketch would take a few members of a listed space for all of its centers.
    if example.size is not None or len(example.rows) > MAX_COUNTED:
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
    totals = (t for t in simplifying.TOTALS if t * (t // 3 or 1) ** len(later) < limit)
    found = (next(_models(sketch, fixed, sketch.whole(name, t)), None) for t in totals)
    for example in itertools.islice(filter(None, found), 2 if later else 1):
        if later:
            chosen = sketch.counting({name: example.counts[name][: sketch.size]})
            rest = limit // sum(example.counts[name])
            yield from _counted(sketch, {**fixed, **chosen}, later, rest)
        else:
            yield example


def _solved_rows(sketches: dict[int, Sketch], c: Conjecture, example: Example) -> Iterator[Example]:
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
