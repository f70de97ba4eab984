"""One statement about samples, on one population, at one setting of its parameters."""

from __future__ import annotations

import inspect
import itertools
import math
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

import stable_coresets as sc
from coreset_checks.engines.probability.judging import Audited, can_audit
from coreset_checks.engines.probability.populations import Population
from coreset_checks.engines.probability.tabulating import Tabulated
from coreset_checks.engines.task import Task
from coreset_checks.instances.parameters import Setting
from coreset_theory import InputError, Undecided
from coreset_theory.claims.conjecture import close
from coreset_theory.evaluation.continuum import Continuum
from coreset_theory.evaluation.example import Example
from coreset_theory.evaluation.finite_world import FiniteWorld, Row
from coreset_theory.evaluation.interpretation import Bindings, Sites
from coreset_theory.logic import tree
from coreset_theory.logic.formulas import rational
from coreset_theory.logic.notation import TEXT

MAX_SAMPLE = 10**15
MAX_L2_SAMPLE = 10**9
"""The audit in ℓ2 rests on the energy distance, about 1/m, which rounding hides in larger ones."""
MAX_CHOICES = 64
BATCH = 8
Draw = tuple[int, ...]
"""How often each point of the population was drawn."""


@dataclass(frozen=True)
class Tally:
    """Trials that the statement was shown to pass, and to fail. The rest stayed undecided."""

    trials: int
    successes: int
    failures: int

    @property
    def rate(self) -> Fraction:
        return Fraction(self.successes, self.trials)


@dataclass(eq=False)
class Scenario:
    """The Center arguments and the median are fixed before any draw.

    They are the first, counting from `choice`, that meet the hypotheses.
    """

    task: Task
    population: Population
    setting: Setting
    choice: int = 0
    _verdicts: dict[Draw, bool | None] = field(default_factory=dict)
    _witnesses: dict[Draw, list[Row]] = field(default_factory=dict)

    @cached_property
    def size(self) -> int:
        """The sample size that the claim states."""
        size = self._option("sample_size")
        if not isinstance(size, int | float | Fraction | np.integer) or not 0 < size < math.inf:
            raise InputError(f"sample_size must give a positive number, but gave {size!r}")
        return math.ceil(size)

    @cached_property
    def probability(self) -> Fraction:
        """The least probability of success that the claim states."""
        probability = rational(self._option("probability"))
        if probability > 1:
            raise InputError(f"probability must be at most 1, but is {probability}")
        return probability

    @cached_property
    def is_relevant(self) -> bool:
        """Whether the hypotheses that do not mention the sample hold, and a sample can be drawn."""
        met = self._meets_hypotheses(*self._before_sampling)
        most = MAX_L2_SAMPLE if self.population.space.name == "l2" else MAX_SAMPLE
        return met and self.size <= most and self.probability > 0

    def draw(self, generator: np.random.Generator, trials: int, size: int) -> Counter[Draw]:
        """Uniform samples with replacement. As counts, their cost does not depend on the size."""
        weights = np.array(self.population.counts) / self.population.n
        return Counter(map(tuple, generator.multinomial(size, weights, trials).tolist()))

    def tally(self, samples: Counter[Draw]) -> Tally:
        """Judge each sample."""
        new = [sample for sample in samples if sample not in self._verdicts]
        for sample, (verdict, witnesses) in self.task.each(self._trial, new, BATCH):
            self._verdicts[sample], self._witnesses[sample] = verdict, witnesses
        verdicts: Counter[bool | None] = Counter()
        for sample, count in samples.items():
            verdicts[self.judge(sample)] += count
        return Tally(samples.total(), verdicts[True], verdicts[False])

    def judge(self, sample: Draw) -> bool | None:
        """Whether the statement holds of this sample, or None if that stays undecided."""
        if sample not in self._verdicts:
            self._verdicts[sample] = None
            with suppress(Undecided):
                world = self._fast_world(sample)
                self._verdicts[sample] = bool(world.truth(self.event, self.bindings(world)))
        return self._verdicts[sample]

    def fails_exactly(self, sample: Draw) -> bool:
        """Whether the exact reference, given the audit's witnesses, confirms a failure."""
        with suppress(Undecided):
            if self.judge(sample) is False:
                world = self.exact_world(sample)
                return not world.truth(self.event, self.bindings(world))
        return False

    def example(self, sample: Draw) -> Example:
        """The population and this sample of it."""
        p = self.population
        return Example(p.space, p.rows, {"P": p.counts, "Q": sample}, self.setting, p.labels)

    def exact_world(self, sample: Draw) -> FiniteWorld:
        """The exact reference on this sample."""
        world = self.example(sample).world(self.task.claim.k, self.task.claim.power)
        if isinstance(world, Continuum) and not self.population.is_small:
            world.hints = self._witnesses.get(sample, [])
        return world

    @cached_property
    def event(self) -> tree.Node:
        """The statement about one sample. It must hold for every median of the sample."""
        conjecture = self.task.conjecture
        return close(conjecture.matrix, list(filter(_mentions_sample, conjecture.centers)))

    def bindings(self, world: FiniteWorld) -> Bindings:
        """The centers that are fixed beforehand, as points of this world."""
        before, bindings = self._before_sampling
        if not isinstance(world, Continuum):
            return bindings
        return {
            c: tuple(world.site(before.rows[s]) for s in sites) for c, sites in bindings.items()
        }

    def __str__(self) -> str:
        values = "".join(f", {TEXT.name(name)} = {v}" for name, v in self.setting.items())
        return f"{self.population}{values}"

    def __reduce__(self) -> tuple[Any, ...]:
        """A job carries none of what was worked out here."""
        return Scenario, (self.task, replace(self.population), self.setting, self.choice)

    def _trial(self, sample: Draw) -> tuple[bool | None, list[Row]]:
        return self.judge(sample), self._witnesses.get(sample, [])

    @cached_property
    def _before_sampling(self) -> tuple[FiniteWorld, dict[tree.Node, Sites]]:
        world = self.exact_world(self.population.counts)
        fixed = itertools.filterfalse(_mentions_sample, self.task.conjecture.centers)
        options = {center: _options(world, center) for center in fixed}
        choices = min(math.prod(map(len, options.values())), MAX_CHOICES)
        for choice in range(self.choice, self.choice + choices):
            bindings = {}
            for center, candidates in options.items():
                choice, index = divmod(choice, len(candidates))
                bindings[center] = candidates[index]
            if self._meets_hypotheses(world, bindings):
                break
        return world, bindings

    def _meets_hypotheses(self, world: FiniteWorld, bindings: Bindings) -> bool:
        with suppress(Undecided):
            hypotheses = itertools.filterfalse(_mentions_sample, self.task.conjecture.hypotheses)
            return all(world.truth(hypothesis, bindings) for hypothesis in hypotheses)
        return False

    def _fast_world(self, sample: Draw) -> FiniteWorld:
        claim, p = self.task.claim, self.population
        if self._auditor:
            return self._audited(sample)
        if p.space.has_coordinates or (claim.k, claim.power) != (1, 1):
            return self.exact_world(sample)
        return Tabulated(p, sample, self.example(sample).weights, self.setting)

    @cached_property
    def _auditor(self) -> sc.Auditor | None:
        p = self.population
        if not can_audit(self.task.claim, self.event):
            return None
        return sc.Auditor(p.array, p.space.name, weights=np.array(p.counts))

    def _audited(self, sample: Draw) -> Audited:
        assert self._auditor
        p = self.population
        world = Audited(self.example(sample), self._auditor, p.array, p.is_small)
        self._witnesses[sample] = world.witnesses
        world.known = {k: v for k, v in self._before_sampling[0].known.items() if not v[0].free}
        return world

    def _option(self, name: str) -> Any:
        option: Callable[..., Any] | Any = getattr(self.task.claim, name)
        if not callable(option):
            return option
        available = {**self.task.claim.fixed, **self.setting, "p": self.population}
        wanted = inspect.signature(option).parameters
        if unknown := [
            n for n in wanted if n not in available and wanted[n].default is inspect.Parameter.empty
        ]:
            raise InputError(
                f"{name} asks for {unknown[0]}; it may take p and the Reals that the claim uses"
            )
        return option(**{n: available[n] for n in wanted if n in available})


def _mentions_sample(node: tree.Node) -> bool:
    return tree.Set("Q") in tree.find(tree.Set, node)


def _options(world: FiniteWorld, center: tree.Node) -> list[Sites]:
    if not isinstance(center, tree.Median):
        return world.centers()
    if isinstance(world, Continuum) and not center.among:
        candidates = world.medians(center.points)
    else:
        candidates = world.allowed(center.among)
    best = world.opt(center.points, center.among)
    return [c for c in candidates if world.cost(center.points, c) == best]
