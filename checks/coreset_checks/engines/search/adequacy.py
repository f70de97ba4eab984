"""Whether a scope that z3 searched holds an instance that could have refuted the claim."""

from __future__ import annotations

import itertools
from dataclasses import replace

from coreset_checks.engines.search.search import Scope
from coreset_checks.engines.search.stages import Probe
from coreset_checks.instances.demands import largest_k
from coreset_checks.instances.judging import differing, is_a_test, spread_out
from coreset_checks.instances.sketches import Sketch
from coreset_checks.smt.smtlib import symbol
from coreset_checks.smt.z3_solver import solve
from coreset_theory.claims.conjecture import Conjecture
from coreset_theory.evaluation.counterexample import placed
from coreset_theory.evaluation.example import Example

MAX_PROBES = 60


class Adequacy:
    """Asks each probe of a scope for an instance that meets the hypotheses, and judges it."""

    def __init__(self, conjecture: Conjecture) -> None:
        self.conjecture = conjecture
        self.met = conjecture.denying(*spread_out(conjecture), *differing(conjecture))
        self.sketches: dict[int, Sketch] = {}
        self.asked: set[int] = set()
        self.test: Example | None = None

    def of(self, scope: Scope) -> Example | None:
        """Such an instance, if one is found. Later scopes contain earlier ones."""
        k, is_line = largest_k(self.conjecture), self.conjecture.dimension == 1
        wide = (p for p in scope.probes if p.sketch.size > max(2, k))
        fresh = (p for p in wide if id(p) not in self.asked and (is_line or not p.sketch.on_line))
        for probe in itertools.islice(fresh, MAX_PROBES):
            if self.test is not None:
                break
            self.asked.add(id(probe))
            self.test = self._test_in(probe)
        return self.test

    def _test_in(self, probe: Probe) -> Example | None:
        c = self.conjecture
        sketch = self.sketches.setdefault(
            id(probe.sketch), replace(probe.sketch, conjecture=self.met)
        )
        # With every point in use, the sets leave the line wherever the space does.
        in_use = [
            f"(> (+ 0.0 0.0 {' '.join(symbol(sketch.weights(name)[a]) for name in c.sets)}) 0.0)"
            for a in range(sketch.size if c.sets else 0)
        ]
        answer = solve(sketch.query.text(probe.fixed, in_use), probe.seconds, probe.method)
        if answer.status != "sat":
            return None
        example = placed(c, sketch.example({**answer.values, **probe.fixed}))
        if example is None or example.fault() or not is_a_test(c, example.world(c.k, c.power)):
            return None
        return example
