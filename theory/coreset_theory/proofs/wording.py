"""A proof as a person reads it: numbered inequalities with their reasons, and how they combine."""

from __future__ import annotations

import itertools
import string
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from coreset_theory.logic import tree
from coreset_theory.logic.formulas import term
from coreset_theory.logic.notation import TEXT, Fact, Notation
from coreset_theory.proofs import polynomials as poly
from coreset_theory.proofs.checker import context_of, derived
from coreset_theory.proofs.context import Context, number
from coreset_theory.proofs.facts import conjuncts
from coreset_theory.proofs.goals import Goal, all_goals, tail_named
from coreset_theory.proofs.proof import (
    Contradiction,
    Path,
    Product,
    Refutation,
    Split,
    Step,
    Sum,
    Theorem,
    paths,
)
from coreset_theory.proofs.readable import as_sum, collected, readable
from coreset_theory.proofs.rules import rules

Writer = Callable[[Notation], str]
_COLLECTED = {"square", "witness_point", "far_center", "variance"}
"""Rules whose inequalities read best with each cost written once."""
_ABOUT_CUTS = (
    "An integral is over the thresholds of every coordinate, by length. With [x | y] it is only "
    "over those that accept x and reject y. The share of a single point is 0 or 1."
)


@dataclass(frozen=True)
class Line:
    """An inequality with its number and reason or, with no number, a sentence."""

    statement: Fact
    number: int | None = None
    reason: Fact | None = None
    rule: str = ""
    substitution: tuple[str, ...] = ()


def dependencies(theorem: Theorem) -> tuple[str, ...]:
    """The cited inequalities, the lemmas and the rules that a proof uses."""
    found = [tail_named(theorem.tail.rule).title] if theorem.tail else []
    if theorem.tail and theorem.tail.rule == "hoeffding" and theorem.tail.arguments[3:]:
        found.append("the union bound (cited)")
    found += [f"the lemma {lemma.id}" for lemma in theorem.lemmas]
    steps = (step for refutation in theorem.refutations for step in refutation.steps)
    found += [rules()[step.rule].title for step in steps if step.rule not in _LOGIC]
    for lemma in theorem.lemmas:
        found += dependencies(lemma)
    return tuple(dict.fromkeys(found))


_LOGIC = ("witness", "signs", "lemma")


def lines_of(theorem: Theorem) -> list[Line]:
    """The whole proof. A lemma is cited by its name."""
    context = context_of(theorem)
    *conditions, (last, refutation) = zip(
        all_goals(context, theorem.tail), theorem.refutations, strict=True
    )
    lines: list[Line] = []
    if theorem.covers:
        (goal, _), *conditions = conditions
        lines.append(
            _sentence(
                "covering", 0, "Every point can be drawn: ", readable(context, goal.conclusion)
            )
        )
    if theorem.tail is not None:
        lines += _tail(theorem, context, last.premises[-1], conditions)
    return lines + _Chain(theorem, context, last, refutation).lines()


def steps_as_json(theorem: Theorem) -> list[dict[str, Any]]:
    """Each line as plain data."""
    return [
        {
            "number": line.number,
            "rule": line.rule,
            "substitution": list(line.substitution),
            "inequality": line.statement.text,
            "reason": line.reason.text if line.reason else "",
        }
        for line in lines_of(theorem)
    ]


def _sentence(rule: str, depth: int, *parts: str | tree.Node | Writer) -> Line:
    def write(n: Notation) -> str:
        return "".join(
            n.words(p) if isinstance(p, str) else n(p) if isinstance(p, tree.Node) else p(n)
            for p in parts
        )

    return Line(Fact.written(write, depth), rule=rule)


def _tail(
    theorem: Theorem,
    context: Context,
    event: tree.Node,
    conditions: Sequence[tuple[Goal, Refutation]],
) -> Iterator[Line]:
    assert theorem.tail and theorem.conjecture.sampling
    rule, probability = theorem.tail.rule, theorem.conjecture.sampling.probability
    assert probability is not None
    yield _sentence(
        rule, 0, f"By {tail_named(rule).title}, with probability at least ", probability, ","
    )
    yield _sentence(rule, 1, readable(context, event))
    yield _sentence(rule, 0, "Its conditions hold:")
    for goal, refutation in conditions:
        used = [rules()[step.rule].title for step in refutation.steps if step.rule not in _LOGIC]
        reason = f"  ({', '.join(dict.fromkeys(used)) or 'arithmetic'})"
        if goal.statistic is None:
            yield _sentence(rule, 1, readable(context, goal.conclusion), reason)
        else:
            mean, bound = goal.conclusion.children
            shown = tree.Comparison(
                "<=", as_sum(context, context.terms.polynomial(mean)), readable(context, bound)
            )
            yield _sentence(
                rule, 1, "the mean of ", readable(context, goal.statistic), " is ", shown, reason
            )


class _Chain:
    """One refutation. A case that is closed at once is passed over without a word."""

    def __init__(
        self, theorem: Theorem, context: Context, goal: Goal, refutation: Refutation
    ) -> None:
        self.theorem, self.context, self.refutation = theorem, context, refutation
        self.forms = derived(context, goal.denial, refutation.steps)
        self.is_geometric = not tree.is_arithmetic(goal.denial)
        self.numbers: dict[Path, int] = {}
        self.counter = itertools.count(1)
        facts = context.facts
        uses = reversed(tree.find(tree.Defined, goal.denial))
        self.notions = {facts.key(facts.normal_form(use)): use for use in uses}
        self.assumed = {
            facts.key(f) for p in goal.premises for _, f in conjuncts(facts.normal_form(p))
        }

    def lines(self) -> list[Line]:
        opening = "Suppose that the claim fails" + (
            " on such a sample." if self.theorem.tail else "."
        )
        lines = [_sentence("denial", 0, opening)]
        if any(step.rule == "cuts" for step in self.refutation.steps):
            lines.append(_sentence("cuts", 0, _ABOUT_CUTS))
        if (contradiction := self.refutation.contradiction) is not None:
            roots = [path for n, form in enumerate(self.forms) for path, _ in conjuncts(form, (n,))]
            return lines + list(self._block(contradiction, roots, 0))
        everything = [
            path for n, form in enumerate(self.forms) for path, _ in conjuncts(form, (n,))
        ]
        lines += [
            self._numbered(p, 0) for p in everything if tree.find(tree.Comparison, self._at(p))
        ]
        return [*lines, _sentence("solver", 0, "z3 finds that these cannot all hold.")]

    def _block(self, contradiction: Contradiction, new: list[Path], depth: int) -> Iterator[Line]:
        """The facts that become known here and are used, and then the sum or the cases."""
        while isinstance(contradiction, Split):
            real = [i for i, case in enumerate(contradiction.cases) if not self._is_slight(case)]
            if len(real) != 1:
                break
            new = new + self._case(contradiction, real[0])
            contradiction = contradiction.cases[real[0]]
        used = set(self._used(contradiction))
        for path in sorted(new):
            if path in used:
                yield self._numbered(path, depth)
        if isinstance(contradiction, Sum):
            combination = partial(self._combination, contradiction)
            yield _sentence("sum", depth, "Adding ", combination, " gives 0 < 0.")
        elif isinstance(contradiction, Split):
            real = [i for i, case in enumerate(contradiction.cases) if not self._is_slight(case)]
            for count, index in enumerate(real, start=1):
                yield _sentence("case", depth, f"Case {count} of {len(real)}:")
                case = contradiction.cases[index]
                yield from self._block(case, self._case(contradiction, index), depth + 1)
            if not real:
                yield _sentence("case", depth, "Every case contradicts the hypotheses at once.")
        else:
            yield _sentence(
                "clash", depth, self._at(contradiction.asserted), " both holds and fails."
            )

    def _case(self, split: Split, index: int) -> list[Path]:
        path = (*split.disjunction, index)
        return [each for each, _ in conjuncts(self._at(path), path)]

    def _is_slight(self, contradiction: Contradiction) -> bool:
        if isinstance(contradiction, Split):
            return all(map(self._is_slight, contradiction.cases))
        return not isinstance(contradiction, Sum) or not any(self._used(contradiction))

    def _used(self, contradiction: Contradiction) -> Iterator[Path]:
        """The facts that get a number. A range of the parameters is written where it is used."""
        if isinstance(contradiction, Split):
            for case in contradiction.cases:
                yield from self._used(case)
        elif isinstance(contradiction, Sum):
            for path in paths(contradiction):
                gap = self._gap(path)
                atoms = (self.context.terms.atoms[atom] for monomial in gap for atom in monomial)
                if not all(map(tree.is_arithmetic, atoms)) or (not self.is_geometric and any(gap)):
                    yield path

    def _at(self, path: Path) -> tree.Node:
        fact = self.forms[path[0]]
        for index in path[1:]:
            fact = fact.children[index]
        return fact

    def _gap(self, path: Path) -> Any:
        fact = self._at(path)
        assert isinstance(fact, tree.Comparison)
        return self.context.facts.gap(fact)

    def _numbered(self, path: Path, depth: int) -> Line:
        self.numbers[path] = next(self.counter)
        step = self.refutation.steps[path[0] - 1] if path[0] else None
        fact = self._at(path)
        shown = readable(self.context, fact)
        has_moments = bool(tree.find(tree.Expectation, fact))
        if (has_moments or (step and step.rule in _COLLECTED)) and isinstance(
            fact, tree.Comparison
        ):
            shown = collected(self.context, fact.relation, self._gap(path))
        if step is None:
            is_given = self.context.facts.key(fact) in self.assumed
            words = "from above" if is_given and self.theorem.tail else "by the supposition"
            words += ", with the moments of a sample" if has_moments else ""
            reason, rule, values = Fact.written(lambda n: n.words(words)), "denial", ()
        else:
            reason, rule = Fact.written(partial(self._reason, step)), step.rule
            values = tuple(TEXT(self._named(a)) for a in (*step.names, *step.arguments))  # type: ignore[assignment]
        return Line(
            Fact.written(lambda n: n(shown), depth), self.numbers[path], reason, rule, values
        )

    def _named(self, argument: tree.Node) -> tree.Node:
        """A ∀ by the name of its notion, if it has one."""
        if isinstance(argument, tree.Quantifier):
            argument = self.notions.get(self.context.facts.key(argument), argument)
        return argument if isinstance(argument, tree.Defined) else readable(self.context, argument)

    def _reason(self, step: Step, n: Notation) -> str:
        pieces = []
        for words, field, _, _ in string.Formatter().parse(rules()[step.rule].reason):
            pieces.append(n.words(words) if words else "")
            if field:
                pieces.append(self._field(step, field, n))
        if step.expected:
            pieces.append(n.words(", in expectation"))
        if step.rule == "witness" and isinstance(
            notion := self._named(step.arguments[0]), tree.Defined
        ):
            pieces += [n.words(", at which "), n(notion), n.words(" fails")]
        return "".join(pieces)

    def _field(self, step: Step, field: str, n: Notation) -> str:
        arguments = list(map(self._named, step.arguments))
        if field == "lemma":
            values = ", ".join(map(n, arguments[1:]))
            name = self.theorem.lemmas[number(step.arguments[0])].id
            return n.words(f"by {name}") + (n.words(", for ") + values if values else "")
        if field == "combination":
            weighted = zip(step.arguments[1::2], step.arguments[2::2], strict=True)
            return _combination_of_bodies(self.context, list(weighted), n)
        if field in ("names", "rest"):
            return ", ".join(map(n, step.names if field == "names" else arguments[1:]))
        argument = arguments[int(field)]
        if isinstance(argument, tree.Quantifier):
            return n.words(self._origin(step.arguments[int(field)]))
        return n(argument)

    def _origin(self, universal: tree.Node) -> str:
        """Where a ∀ with no name comes from."""
        for step, form in zip(self.refutation.steps, self.forms[1:], strict=True):
            if step.rule in ("lemma", "least_point") and universal in tree.walk(form):
                if step.rule == "lemma":
                    return self.theorem.lemmas[number(step.arguments[0])].id
                return f"the choice of {TEXT(step.names[0])}"
        return "the supposition"

    def _combination(self, total: Sum, n: Notation) -> str:
        """Each numbered inequality, or product of them, times a sum of products of ranges."""
        groups: dict[tuple[int, ...], list[tree.Node]] = {}
        for product in total.products:
            numbered = tuple(sorted(self.numbers[p] for p in product.factors if p in self.numbers))
            groups.setdefault(numbered, []).append(self._multiplier(product))
        written = []
        equations = {k for path, k in self.numbers.items() if self._at(path).fields[0] == "=="}
        for numbered, multipliers in sorted(
            groups.items(), key=lambda item: (not item[0], item[0])
        ):
            if equations.intersection(numbered):  # its multiplier may have either sign
                values = map(self.context.terms.polynomial, multipliers)
                multipliers = [as_sum(self.context, poly.add(values))]
            multiplier = (
                multipliers[0]
                if len(multipliers) == 1
                else tree.Arithmetic("+", tuple(multipliers))
            )
            factors = [f"({each})" for each in numbered]
            if multiplier != term(1) or not factors:
                factors.insert(
                    0,
                    f"[{n(multiplier)}]" if numbered and len(multipliers) > 1 else n(multiplier, 7),
                )
            written.append(n.symbol("times").join(factors))
        return " + ".join(written)

    def _multiplier(self, product: Product) -> tree.Node:
        ranges = [
            as_sum(self.context, self._gap(p)) for p in product.factors if p not in self.numbers
        ]
        factors = [term(product.coefficient)]
        for factor in dict.fromkeys(ranges):
            count = ranges.count(factor)
            factors.append(factor if count == 1 else tree.Arithmetic("^", (factor, term(count))))
        if product.cofactor is not None:
            cofactor = as_sum(self.context, self.context.terms.polynomial(product.cofactor))
            relations = {self._at(path).fields[0] for path in product.factors}
            factors.append(
                cofactor if "==" in relations else tree.Arithmetic("^", (cofactor, term(2)))
            )
        return readable(self.context, tree.Arithmetic("*", tuple(factors)))


def _combination_of_bodies(
    context: Context, weighted: Sequence[tuple[tree.Node, tree.Node]], n: Notation
) -> str:
    text = ""
    for coefficient, body in weighted:
        polynomial = context.terms.polynomial(coefficient)
        subtracted = all(c < 0 for c in polynomial.values())
        size = as_sum(context, {m: -c if subtracted else c for m, c in polynomial.items()})
        sign = f" {n.symbol('-' if subtracted else '+')} " if text or subtracted else ""
        text += sign + n(readable(context, tree.Arithmetic("*", (size, body))))
    return text
