"""One engine in a process of its own, which can be killed at any moment."""

from __future__ import annotations

import os
import sys
import threading
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import dataclass, replace
from multiprocessing.connection import Client
from pathlib import Path

from coreset_checks.engines import Engine
from coreset_checks.engines.task import RunOptions
from coreset_checks.reporting.results import Result
from coreset_checks.running import messages
from coreset_checks.running.iterators import RecordedCases, recorded_cases
from coreset_checks.running.jobs import SubmittedJob
from coreset_checks.running.launching import launcher
from coreset_checks.running.shipping import packed, packed_claim
from coreset_theory import Claim, Verdict
from coreset_theory.proofs.proof import Theorem

MAX_MESSAGES = 100
"""Messages that are taken from one worker before the clock is looked at again."""


@dataclass(frozen=True)
class Shipment:
    """A claim made ready for workers: pickled without its expected verdict or its iterator."""

    pickled: bytes
    modules: list[str]
    location: str
    cases: RecordedCases | None
    lemmas: bytes

    @classmethod
    def of(cls, claim: Claim, lemmas: tuple[Theorem, ...] = ()) -> Shipment:
        cases = recorded_cases(claim)
        blind = replace(claim, expect=None, over=claim.over if cases is None else ())
        return cls(*packed_claim(blind), claim.location, cases, packed(lemmas))


class Worker:
    """An engine at work. `result` is the latest that it has reported."""

    def __init__(
        self, engine: Engine, claim: Shipment, options: RunOptions, executor: Executor | None
    ) -> None:
        self.engine, self.cases, self.executor = engine, claim.cases, executor
        self.result: Result | None = None
        self.out_of_time = False
        self.jobs: dict[int, SubmittedJob] = {}
        self.awaited: SubmittedJob | None = None
        self.sending = threading.Lock()
        self.launcher = launcher()
        self.pid, address, key = self.launcher.ask("start", [engine.module, *claim.modules])
        self.connection = Client(address, authkey=key)
        self.running = True
        self._send(
            messages.Assignment(
                engine,
                claim.pickled,
                claim.lemmas,
                claim.location,
                options,
                has_executor=executor is not None,
                has_iterator=claim.cases is not None,
                path=sys.path,
                folder=str(Path.cwd()),
                environment=dict(os.environ),
            )
        )

    def receive(self) -> None:
        """Take in what the engine has reported or asked for since the last call."""
        for _ in range(MAX_MESSAGES):
            if not self.running or not self.connection.poll():
                return
            try:
                message = self.connection.recv()
            except (EOFError, OSError):
                self._record_death()
            else:
                self._handle(message)

    def stop(self) -> int | None:
        """End the process, wait until it is gone, and return its exit status."""
        if not self.running:
            return None
        self.running = False
        status = self.launcher.ask("kill", self.pid) if self.launcher.usable else None
        with self.sending:
            self.connection.close()
        for job in reversed(self.jobs.values()):
            job.cancel()
        if self.awaited:
            self.awaited.cancel()
        return status

    def _handle(self, message: object) -> None:
        match message:
            case Result():
                self.result = replace(message, engine=self.engine.name)
            case messages.Finished():
                self.stop()
            case messages.Submit(number, job):
                assert self.executor
                self.jobs[number] = SubmittedJob(self.executor, job)
            case messages.Await(number):
                self.awaited = awaited = self.jobs.pop(number)
                awaited.future.add_done_callback(lambda _: self._send(awaited.reply()))
            case messages.Cancel(number):
                self.jobs.pop(number).cancel()
            case messages.NextCases(batch):
                threading.Thread(target=self._send_cases, args=[batch], daemon=True).start()

    def _send_cases(self, batch: int) -> None:
        assert self.cases
        self._send(self.cases.batch(batch))

    def _send(self, message: object) -> None:
        """The worker is waiting for this, so it does not block. `receive` notices a death."""
        with self.sending, suppress(OSError):
            self.connection.send(message)

    def _record_death(self) -> None:
        status = self.stop()
        if status == messages.OUT_OF_TIME:
            self.out_of_time = True
        elif self.result is None:
            died = f"the engine's process ended with status {status}"
            self.result = Result(Verdict.ERROR, died, engine=self.engine.name)
