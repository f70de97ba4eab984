"""The race of the engines on one claim, and the rule that picks its verdict."""

from __future__ import annotations

import math
import os
import time
from collections.abc import Generator, Sequence
from dataclasses import replace
from multiprocessing.connection import wait

from coreset_checks.engines import engines
from coreset_checks.engines.task import Task
from coreset_checks.reporting.results import Result
from coreset_checks.running.workers import Worker, uninterrupted
from coreset_theory import Verdict

LANES = 2
"""Engines that start at once. The others start when one ends, or after `PATIENCE` seconds."""
PATIENCE = 3.0
GRACE = 0.5
"""Seconds that a finished counterexample waits for an engine of higher precedence."""
SHRINKING = 3.0
"""Seconds that a counterexample is given to become small."""

_DECISIVE = (Verdict.ERROR, Verdict.VACUOUS, Verdict.PROVED, Verdict.REFUTED, Verdict.CITED)
_STRENGTH = (
    Verdict.REFUTED, Verdict.VACUOUS, Verdict.PROVED, Verdict.ERROR, Verdict.CITED,
    Verdict.IN_SCOPE, Verdict.SAMPLED, Verdict.UNKNOWN,
)  # fmt: skip


class Race:
    """Call `advance` when a worker has spoken or `alarm` has passed, until it gives a result."""

    def __init__(self, task: Task) -> None:
        self.task = task
        self.started = time.monotonic()
        self.deadline = self.started + task.timeout
        self.waiting = [engine for engine in engines() if task.claim.form in engine.forms]
        self.workers: list[Worker] = []

    @property
    def running(self) -> list[Worker]:
        return [worker for worker in self.workers if worker.running]

    @property
    def alarm(self) -> float:
        """When `advance` must next be called, even if no worker speaks."""
        return min(self.deadline, self._next_start if self.waiting else math.inf)

    @property
    def _next_start(self) -> float:
        return self.started + PATIENCE * (len(self.workers) + 1 - LANES)

    def advance(self) -> Result | None:
        """Hear the workers, start any that are due, and give the verdict if it is settled."""
        for worker in self.running:
            worker.receive()
        now = time.monotonic()
        if not self.task.thorough:
            self._drop_the_overtaken(now)
        while self.waiting and (len(self.running) < LANES or now >= self._next_start):
            with uninterrupted():
                self.workers.append(Worker(self.waiting.pop(0), self.task))
        if self.running and now < self.deadline:
            return None
        late = [worker.engine.name for worker in self.running]
        self.stop()
        results = [worker.result for worker in self.workers if worker.result]
        result = verdict_of(results, late, self.task.timeout)
        return replace(result, id=self.task.claim.id, seconds=now - self.started, provisional=False)

    def stop(self) -> None:
        """Leave no process behind."""
        self.waiting = []
        for worker in self.workers:
            worker.stop()

    def _drop_the_overtaken(self, now: float) -> None:
        leaders = (w for w in self.workers if w.result and w.result.verdict in _DECISIVE)
        if (leader := next(leaders, None)) is None:
            return
        assert leader.result
        if leader.result.verdict != Verdict.REFUTED:
            self.stop()
            return
        self.waiting = []
        delay = SHRINKING if leader.result.provisional else GRACE
        self.deadline = min(self.deadline, now + delay)
        for worker in self.workers:
            if worker.engine.rank > leader.engine.rank or not worker.engine.refutes:
                worker.stop()


def verdicts(tasks: Sequence[Task]) -> Generator[Result, None, None]:
    """The verdicts in order, with several races at a time where a core would be idle."""
    races: dict[int, Race] = {}
    results: dict[int, Result] = {}
    try:
        for index in range(len(tasks)):
            while index not in results:
                _step(tasks, races, results)
            yield results[index]
    finally:
        for race in races.values():
            race.stop()


def _step(tasks: Sequence[Task], races: dict[int, Race], results: dict[int, Result]) -> None:
    running = [worker for race in races.values() for worker in race.running]
    following = len(races) + len(results)
    if following < len(tasks) and len(running) < (os.cpu_count() or 1):
        races[following] = Race(tasks[following])
    else:
        alarm = min(race.alarm for race in races.values())
        wait([worker.connection for worker in running], max(0.0, alarm - time.monotonic()))
    for index, race in list(races.items()):
        if result := race.advance():
            results[index] = result
            del races[index]


def verdict_of(results: list[Result], late: list[str], timeout: float) -> Result:
    """The strongest of the engines' results, which come in order of precedence."""
    given = {result.verdict for result in results}
    if {Verdict.PROVED, Verdict.REFUTED} <= given:
        bug = "it was both proved and refuted, which is a bug in stable-coresets; please report it"
        return Result(Verdict.ERROR, bug)
    if not results:
        out_of_time = f"time ran out after {timeout:g} s, before any scope was complete"
        return Result(Verdict.UNKNOWN, out_of_time if late else "no engine could search any scope")
    best = min(results, key=lambda result: _STRENGTH.index(result.verdict))
    if best.verdict in _DECISIVE:
        return best
    if doubt := next((r for r in results if r.verdict == Verdict.UNKNOWN), None):
        best = replace(best, notes=(*best.notes, doubt.scope) if doubt is not best else best.notes)
    peers = [result for result in results if result.verdict == best.verdict]
    return replace(
        best,
        scope="; ".join(result.scope for result in peers),
        engine=", ".join(result.engine for result in peers),
        notes=best.notes + (f"time ran out for: {', '.join(late)}",) * bool(late),
    )
