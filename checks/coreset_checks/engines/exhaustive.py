"""Evaluates a claim exactly on every small instance, up to symmetry."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from coreset_checks.engines.checkpoint import Checkpoint, Progress
from coreset_checks.engines.task import Task
from coreset_checks.instances import demands, parameters, templates
from coreset_checks.instances.judging import TOO_NARROW, Judgement, judge
from coreset_checks.instances.refutation import refutation
from coreset_checks.instances.templates import Axes
from coreset_checks.reporting.results import Result
from coreset_theory import Verdict
from coreset_theory.claims.conjecture import Conjecture
from coreset_theory.evaluation.example import Example, Rows
from coreset_theory.logic import tree
from coreset_theory.logic.notation import TEXT

MAX_INSTANCES = 400
SETTINGS = 3
WIDER_SETTINGS = 8
"""For a claim with a count or an expectation, which the solver does not search as well."""
PER_EFFORT = 50_000
"""Instances of one family, before symmetry thins them out, that each unit of effort allows."""
MAX_POINTS = 30
BATCH = 200

Bags = list[tuple[int, ...]]
Instance = tuple[Rows, templates.Counts]


@dataclass(frozen=True)
class Listing:
    """Every instance that `words` describes, always in the same order."""

    words: str
    instances: Callable[[], Iterable[Instance]]


def run(task: Task) -> Iterator[Result]:
    conjecture = task.conjecture
    is_wider = demands.counts(conjecture) or demands.has_expectation(conjecture)
    settings = parameters.affordable(conjecture, WIDER_SETTINGS if is_wider else SETTINGS)
    scopes: dict[str, str] = {}
    tests = 0
    for stage, listings in _stages(task):
        whole = listings
        for done, setting in enumerate(settings, start=1):
            complete = []
            # A listing that is no longer part of the scope may still hold a counterexample.
            for listing in listings if is_wider else whole:
                found = _sweep(task, stage, listing, setting)
                if isinstance(found, Example):
                    yield from refutation(conjecture, found)
                    return
                if found.decided and listing in whole:
                    tests += found.tests
                    complete.append(listing)
            if not (whole := complete):
                continue
            words = ", ".join(listing.words for listing in whole)
            scopes[stage] = words + parameters.describe(settings[:done])
            scope = "; ".join(scopes.values())
            if tests:
                where = "" if conjecture.dimension == 1 else "off a line and "
                note = f"{tests:,} instances met the hypotheses, {where}with opt > 0"
                yield Result(Verdict.IN_SCOPE, scope, notes=(note,))
            else:
                yield Result(Verdict.UNKNOWN, f"no counterexample in {scope}; but {TOO_NARROW}")


def _sweep(
    task: Task, stage: str, listing: Listing, setting: parameters.Setting
) -> Example | Progress:
    """The first counterexample, or else the tally of the whole listing."""
    conjecture = task.conjecture
    checkpoint = Checkpoint(task, f"{stage}: {listing.words}, {setting}")
    progress = checkpoint.progress
    left = itertools.islice(listing.instances(), progress.done, None)
    examples = (Example(conjecture.space, rows, counts, setting) for rows, counts in left)
    for example, judgement in task.each(partial(judge, conjecture), examples, BATCH):
        if judgement == Judgement.FAILS:
            return example
        progress.done += 1
        progress.decided &= judgement != Judgement.UNDECIDED
        if progress.decided and judgement == Judgement.PASSES:
            progress.tests += 1
        checkpoint.save_if_due()
    checkpoint.save()
    return progress


def _stages(task: Task) -> Iterator[tuple[str, list[Listing]]]:
    limit = MAX_INSTANCES * (10 if task.options.thorough or task.options.effort else 1)
    short = list(_listings(task.conjecture, limit))
    yield "short", short
    if task.options.effort:
        long = _long_listings(task.conjecture, PER_EFFORT * task.options.effort)
        yield "long", [each for each in long if all(each.words != s.words for s in short)]


def _listings(conjecture: Conjecture, limit: int) -> Iterator[Listing]:
    """For each family of spaces, the widest choice of counts that stays within the limit."""
    thorough = limit > MAX_INSTANCES or demands.has_expectation(conjecture)
    for place, shapes, lopsided in _spaces(conjecture):
        for words, bags in _bags(
            len(shapes[0]), lopsided, thorough, demands.largest_k(conjecture) > 2
        ):
            every = _instances(conjecture, shapes, partial(templates.assignments, conjecture, bags))
            if len(instances := list(itertools.islice(every, limit + 1))) <= limit:
                yield Listing(f"{words} {place}", instances.copy)
                break


def _long_listings(conjecture: Conjecture, limit: int) -> Iterator[Listing]:
    """The same, by a bound on the count. These are never held in memory."""
    for place, shapes, lopsided in _spaces(conjecture, wide=True):
        size = len(shapes[0])
        others = len(shapes) * (2**size - 1) ** len(conjecture.regions)
        for most in range(0 if lopsided else MAX_POINTS, 0, -1):
            if others * (math.comb(most + size, size) - 1) ** len(conjecture.sets) <= limit:
                sets = partial(_assignments, conjecture, size, most)
                instances = partial(_instances, conjecture, shapes, sets)
                yield Listing(f"sets of at most {most} points {place}", instances)
                break


def _assignments(conjecture: Conjecture, size: int, most: int) -> Iterator[templates.Counts]:
    """Those of `templates.assignments`, without the cost of putting the small ones first."""
    reduced = [bag for bag in templates.bags(size, most) if math.gcd(*bag) == 1]
    for choice in itertools.product(reduced, repeat=len(conjecture.sets)):
        counts = dict(zip(conjecture.sets, choice, strict=True))
        if templates.drawn_from(conjecture, counts):
            yield counts


def _spaces(conjecture: Conjecture, wide: bool = False) -> Iterator[tuple[str, list[Rows], bool]]:
    k = demands.largest_k(conjecture)
    if conjecture.space.has_coordinates:
        padding = " (other coordinates 0)" if (conjecture.dimension or 0) > 1 else ""
        grids: list[tuple[Axes, bool]] = [
            ([(0, 1, 2)], False),
            ([(0, 1)], True),
            ([(0, 1, 1000)], True),
        ]
        if wide:
            grids.append(([(0, 1, 2, 3)], False))
        if conjecture.dimension == 1 and k > 2:
            grids.append(([tuple(2**a - 1 for a in range(k + 1))], False))
        if conjecture.space.name == "l1" and demands.has_room(conjecture, 2):
            grids.append(([(0, 1), (0, 1)], False))
        for axes, lopsided in grids:
            words = " × ".join(f"{{{', '.join(map(str, axis))}}}" for axis in axes)
            words += padding if len(axes) != conjecture.dimension else ""
            yield f"in {words}", [templates.exact(itertools.product(*axes))], lopsided
        if demands.has_room(conjecture, 2):
            rows = templates.off_the_line(conjecture.space, max(3, k + 1))
            points = ", ".join(TEXT.point(index, row) for index, row in enumerate(rows))
            yield f"in {{{points}}}{padding if conjecture.dimension != 2 else ''}", [rows], False
    elif not conjecture.space.points:
        for size in (3, 4) if wide else (3,):
            metrics = list(templates.integer_metrics(size, 3))
            yield f"in {size}-point metrics with distances 1, 2, 3", metrics, False
        if demands.has_expectation(conjecture):
            yield "in 2 points at distance 1", [templates.line(0, 1)], True
            far = [templates.with_outlier(templates.line(0, 1), d) for d in (1, 10, 1000)]
            yield "in 2 points at distance 1 and a third at 1, 10 or 1000 from both", far, True
        if k > 2:
            size = k + 1
            yield f"in {size} equidistant points", [templates.star(*[1] * size)], False


def _bags(
    size: int, lopsided: bool, thorough: bool, many_centers: bool
) -> Iterator[tuple[str, Bags]]:
    if lopsided:
        few = (0, 1, 1000)
        for values in [few] if size > 2 else [(0, 1, 2, 3, 10, 1000), few]:
            bags = list(filter(any, itertools.product(values, repeat=size)))
            yield f"sets with counts {', '.join(map(str, values))}", bags
    else:
        if size > 3 and many_centers:
            yield "sets without repeats", list(filter(any, itertools.product((0, 1), repeat=size)))
        for most in range(6 if thorough else 3, 0, -1):
            yield f"sets of at most {most} points", templates.bags(size, most)


def _instances(
    conjecture: Conjecture,
    shapes: list[Rows],
    assignments: Callable[[], Iterable[templates.Counts]],
) -> Iterator[Instance]:
    for rows in shapes:
        sites = range(len(rows))
        symmetries = _symmetries(conjecture, rows)
        subsets = [s for s in itertools.product((0, 1), repeat=len(rows)) if any(s)]
        for sets in assignments():
            for regions in itertools.product(subsets, repeat=len(conjecture.regions)):
                counts = sets | dict(zip(conjecture.regions, regions, strict=True))
                own = list(counts.values())
                if all(own <= [tuple(c[s[a]] for a in sites) for c in own] for s in symmetries):
                    yield rows, counts


def _symmetries(conjecture: Conjecture, rows: Rows) -> list[tuple[int, ...]]:
    """Renamings that keep distances, where each extends to the whole space."""
    if tree.find(tree.Share, conjecture.matrix):
        return []  # a threshold points one way
    if conjecture.space.has_coordinates and len(rows[0]) > 1:
        is_box = conjecture.space.name == "l1" and templates.is_grid(rows)
        if not is_box:
            return []
    distance = Example(conjecture.space, rows, {}).world().distance
    pairs = list(itertools.combinations(range(len(rows)), 2))
    orders = itertools.permutations(range(len(rows)))
    return [s for s in orders if all(distance(a, b) == distance(s[a], s[b]) for a, b in pairs)]
