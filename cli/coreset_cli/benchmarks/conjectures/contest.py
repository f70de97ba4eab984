"""Gives each conjecture to our engines and then to each baseline, one side at a time."""

from __future__ import annotations

import random
import time
from collections.abc import Sequence
from dataclasses import dataclass

from coreset_checks.engines import Engine
from coreset_checks.engines.task import RunOptions
from coreset_checks.running.checking import check
from coreset_checks.running.launching import launcher
from coreset_checks.running.workers import Shipment, Worker
from coreset_cli.benchmarks.conjectures.baselines import BASELINES
from coreset_cli.benchmarks.conjectures.variation import Variant
from coreset_theory import Claim, InputError, Verdict

OURS = "coresets"


@dataclass(frozen=True)
class Attempt:
    """One side's verdict, and its seconds by the clock. A skipped side has neither."""

    verdict: Verdict | None = None
    seconds: float = 0.0

    @property
    def decided(self) -> bool:
        return self.verdict in (Verdict.PROVED, Verdict.REFUTED)


@dataclass(frozen=True)
class Contest:
    """Every side's attempt on one conjecture."""

    id: str
    truth: bool | None
    attempts: dict[str, Attempt]


def subset(variants: Sequence[Variant], size: int, seed: int) -> list[Variant]:
    """A uniform sample, in the catalogue's order."""
    if not 1 <= size <= len(variants):
        raise InputError(f"a subset has from 1 to {len(variants)} conjectures, not {size}")
    return [variants[i] for i in sorted(random.Random(seed).sample(range(len(variants)), size))]


def contest(variant: Variant, timeout: float, seed: int, skip_unreachable: bool) -> Contest:
    """With `skip_unreachable`, a baseline is not run on a true conjecture that it cannot prove."""
    claim, started = variant.claim, time.monotonic()
    attempts = {OURS: Attempt(check(claim, timeout, seed).verdict, time.monotonic() - started)}
    options = RunOptions(timeout, seed)
    for baseline, provable in BASELINES.items():
        hopeless = skip_unreachable and variant.truth and claim.form not in provable
        runs = claim.form in baseline.forms and not hopeless
        attempts[baseline.name] = _attempt(baseline, claim, options) if runs else Attempt()
    return Contest(claim.id, variant.truth, attempts)


def _attempt(baseline: Engine, claim: Claim, options: RunOptions) -> Attempt:
    launcher().ask("load", [baseline.module])  # imports are not timed
    started = time.monotonic()
    worker = Worker(baseline, Shipment.of(claim), options, None)
    try:
        if worker.connection.poll(options.timeout):
            worker.receive()
    finally:
        worker.stop()
    verdict = worker.result.verdict if worker.result is not None else Verdict.UNKNOWN
    return Attempt(verdict, time.monotonic() - started)
