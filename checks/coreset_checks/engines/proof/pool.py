"""A pool of steps that may contradict a denial. Few of them will be needed."""

from __future__ import annotations

import copy
import itertools
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace

from coreset_theory.claims.sampling import DATA, SAMPLE
from coreset_theory.errors import InputError
from coreset_theory.logic import tree
from coreset_theory.logic.notation import TEXT
from coreset_theory.proofs.checker import form_of
from coreset_theory.proofs.context import Context
from coreset_theory.proofs.polynomials import Polynomial
from coreset_theory.proofs.proof import InvalidProof, Step
from coreset_theory.proofs.rules.nonnegative import is_nonnegative

MAX_CENTERS = 14
"""Past this many named centers, no more are named."""
MAX_INSTANCES = 220
"""Of one ∀."""


class Pool:
    """The denial, the steps so far with their normal forms, and the centers that they name."""

    def __init__(self, context: Context, denial: tree.Node) -> None:
        self.context, self.denial = context, context.facts.normal_form(denial)
        self.steps: dict[Step, tree.Node] = {}
        self.centers: list[tree.Node] = []
        self.thresholds: list[tree.Node] = []
        self.universals: dict[Hashable, tree.Quantifier] = {}
        self.doubted: dict[Hashable, tree.Quantifier] = {}
        """Each ∀ that may fail, and whose witness has no name yet."""
        self.of_a_sample = False
        """Whether Q is any sample, of which the steps will be taken in expectation."""
        self._witnessed: set[Hashable] = set()
        self._forms: dict[Step, tree.Node | None] = {}
        self._first: dict[Hashable, Step] = {}
        self._note(self.denial)

    def copy(self) -> Pool:
        other = copy.copy(self)
        for name in (
            "steps",
            "centers",
            "thresholds",
            "universals",
            "doubted",
            "_witnessed",
            "_first",
        ):
            setattr(other, name, copy.copy(getattr(self, name)))
        return other

    @property
    def forms(self) -> list[tree.Node]:
        return [self.denial, *self.steps.values()]

    @property
    def points(self) -> list[tree.Node]:
        """Every point of every named center."""
        points_of = self.context.terms.points_of
        parts = ([c] if len(points_of(c)) == 1 else points_of(c) for c in self.centers)
        return list(dict.fromkeys(itertools.chain(*parts)))

    @property
    def medians(self) -> list[tree.Median]:
        return [center for center in self.centers if isinstance(center, tree.Median)]

    @property
    def sets(self) -> list[tree.Node]:
        named: list[tree.Node] = [tree.Set(name) for name in self.context.conjecture.sets]
        return list(dict.fromkeys([*named, SAMPLE])) if self.of_a_sample else named

    def gaps(self, forms: Iterable[tree.Node] | None = None) -> Iterator[Polynomial]:
        """The polynomial of every comparison."""
        for form in self.forms if forms is None else forms:
            yield from map(self.context.facts.gap, comparisons(form))

    def add(
        self,
        rule: str,
        *arguments: tree.Node,
        names: Sequence[tree.Node] = (),
        expected: bool = False,
    ) -> Step | None:
        """Take the step, unless the rule does not apply."""
        step = Step(rule, arguments, tuple(names), expected)
        if step not in self._forms:
            try:
                self._forms[step] = form_of(self.context, step)
            except (InvalidProof, InputError):
                self._forms[step] = None
        if (form := self._forms[step]) is None:
            return None
        if rule == "instance":  # many say nothing and, by symmetry, many say the same
            if any(map(self._is_evident, form.children)):
                return None
            step = self._first.setdefault(self.context.facts.key(form), step)
            form = self._forms[step] or form
        if step not in self.steps:
            self.steps[step] = form
            if rule not in _PLAIN and not expected:
                cites = rule in ("instance", "witness", "far_center")
                self._note(form, self.context.facts.key(arguments[0]) if cites else None)
        return step

    def new_name(self, like: tree.Variable, others: Sequence[tree.Node] = ()) -> tree.Variable:
        """A free variable that is printed like this one, and unlike any named so far."""
        taken = {TEXT(center) for center in (*self.centers, *self.thresholds, *others)}
        name = replace(like, serial=0)
        while TEXT(name) in taken:
            name = replace(name, name=f"{name.name}′")
        return name

    def name_witnesses(self) -> None:
        """Name a center for each ∀ that may fail, and for each that this brings up."""
        while self.doubted and len(self.centers) <= MAX_CENTERS:
            key = next(iter(self.doubted))
            universal = self.doubted.pop(key)
            self._witnessed.add(key)
            names: list[tree.Node] = []
            for variable, _ in self.variables_of(universal):
                names.append(self.new_name(variable, names))
            self.add("witness", universal, names=names)

    def instantiate(self, more: Sequence[tree.Node] = (), only: bool = False) -> None:
        """Assume each ∀ of the named centers and of `more` places, or `only` of those."""
        named = [] if only else list(dict.fromkeys([*self.centers, *self.points]))
        for universal in list(self.universals.values()):
            options = [
                [place for place in (*named, *self.thresholds, *more) if self._fits(place, *each)]
                for each in self.variables_of(universal)
            ]
            for places in itertools.islice(itertools.product(*options), MAX_INSTANCES):
                self.add("instance", universal, *places)
        for median in self.medians:
            for place in (*named, *more):
                if place != median and self._fits(
                    place, tree.Variable("x", k=median.k), median.among
                ):
                    self.add("optimum", median, place)

    def variables_of(self, universal: tree.Node) -> list[tuple[tree.Variable, tree.Among]]:
        """The variables of ∀x∀y…, each with its range."""
        found = []
        while isinstance(universal, tree.Quantifier):
            assert isinstance(universal.variable, tree.Variable)
            found.append((universal.variable, universal.among))
            universal = self.context.facts.normal_form(universal.body)
        return found

    def is_within(self, points: tree.Node, region: tree.Node) -> bool:
        """Whether the set may be known to lie in the region."""
        if region == tree.Support(points):
            return True
        if self.of_a_sample and (points, region) == (SAMPLE, tree.Support(DATA)):
            return True
        facts = self.context.facts
        return facts.key(facts.normal_form(tree.Within(points, region))) in self.universals

    def _is_evident(self, form: tree.Node) -> bool:
        """Whether it says only that a sum of distances and costs is not negative."""
        if not isinstance(form, tree.Comparison) or form.relation != "<=":
            return False
        gap, atoms = self.context.facts.gap(form), self.context.terms.atoms
        signs = (is_nonnegative(atoms[atom]) for monomial in gap for atom in monomial)
        return all(coefficient > 0 for coefficient in gap.values()) and all(signs)

    def _fits(self, place: tree.Node, variable: tree.Variable, among: tree.Among) -> bool:
        if isinstance(place, tree.Cuts) or place in self.thresholds:
            return variable.threshold
        if variable.threshold:
            return False
        points_of = self.context.terms.points_of
        size = len(points_of(variable))
        if isinstance(place, tree.Set):
            return all(self.is_within(place, region) for region in among)
        if isinstance(place, tree.Part):  # one point of a center is seldom a center worth trying
            return size == 1
        return len(points_of(place)) <= size

    def _note(self, form: tree.Node, cited: Hashable = None) -> None:
        """Record the centers and the quantifiers that a form speaks of."""
        for center in _centers_in(form, self.context):
            is_threshold = isinstance(center, tree.Variable) and center.threshold
            known = self.thresholds if is_threshold else self.centers
            if center not in known:
                known.append(center)
        for quantifier, asserted in _quantifiers(form):
            key = self.context.facts.key(quantifier)
            if key != cited and asserted:
                self.universals.setdefault(key, quantifier)
            elif key != cited and key not in self._witnessed and key not in self.universals:
                self.doubted.setdefault(key, quantifier)


_PLAIN = {"triangle", "nonnegative", "square", "zero_square", "cuts", "share", "majority"}
"""Rules that bring up no new center and no quantifier."""


def comparisons(form: tree.Node) -> Iterator[tree.Comparison]:
    """Those of a normal form that are outside every quantifier."""
    if isinstance(form, tree.Comparison):
        yield form
    elif isinstance(form, tree.Connective):
        for operand in form.operands:
            yield from comparisons(operand)


def _quantifiers(form: tree.Node) -> Iterator[tuple[tree.Quantifier, bool]]:
    match form:
        case tree.Quantifier():
            yield form, True
        case tree.Connective("not", (tree.Quantifier() as quantifier,)):
            yield quantifier, False
        case tree.Connective(_, operands):
            for operand in operands:
                yield from _quantifiers(operand)


def _centers_in(form: tree.Node, context: Context) -> Iterator[tree.Node]:
    optima = [tree.Median(*opt.fields) for opt in tree.find(tree.Opt, form)]
    optima = [median for median in optima if form.is_drawn or not median.is_drawn]
    for center in (*form.free, *optima):
        if isinstance(center, tree.Median):  # in one spelling
            k, power = context.conjecture.k, context.conjecture.power
            center = replace(
                center,
                k=None if center.k == k else center.k,
                power=None if center.power == power else center.power,
            )
        yield center
