"""Runs one engine in a process of its own, which can be killed at any moment."""

from __future__ import annotations

import importlib
import inspect
import math
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from multiprocessing.connection import Connection

from coreset_checks.engines import Engine
from coreset_checks.engines.task import Task
from coreset_checks.mistakes import mistake
from coreset_checks.reporting.results import Result
from coreset_checks.running.jobs import LostJob
from coreset_theory import Verdict
from coreset_theory.evaluation.explanation import Fact

# Forking needs no pickling of the user's claim, and starts in milliseconds.
_FORK = multiprocessing.get_context("fork")
_INTERRUPTIONS = (signal.SIGINT, signal.SIGTERM)
SOLVING = 120.0
"""The timeout that the engines plan for beside a long sweep."""


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Holds back Ctrl-C, which must not come between forking a worker and recording it."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, _INTERRUPTIONS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


class Worker:
    """An engine at work. `result` is the latest that it has reported."""

    def __init__(self, engine: Engine, task: Task) -> None:
        for module in engine.imports:
            importlib.import_module(module)
        self.engine = engine
        self.result: Result | None = None
        self.running = True
        self.connection, sender = _FORK.Pipe(duplex=False)
        self.process = _FORK.Process(
            target=_work, args=(engine, task, sender, os.getpid()), daemon=True
        )
        self.process.start()
        sender.close()

    def receive(self) -> None:
        """Take in what the engine has reported since the last call."""
        while self.running and self.connection.poll():
            try:
                report = self.connection.recv()
            except (EOFError, OSError):
                self.stop()
                died = f"the engine's process ended with status {self.process.exitcode}"
                self.result = self.result or Result(Verdict.ERROR, died, engine=self.engine.name)
                return
            if report is None:
                self.stop()
            else:
                self.result = replace(report, engine=self.engine.name)

    def stop(self) -> None:
        """End the process, and wait until it is gone."""
        if self.running:
            self.running = False
            self.process.kill()
            self.process.join()
            self.connection.close()


def end_with_parent(parent: int, timer: int, alarm: int, end: Callable[[], object]) -> None:
    """Look once a second, so that a sweep with a week to run does not outlive its command."""
    signal.signal(alarm, lambda *_: os.getppid() == parent or end())
    signal.setitimer(timer, 1, 1)


def _work(engine: Engine, task: Task, sender: Connection, parent: int) -> None:
    # Ctrl-C is for the parent, which then kills us. If it dies first, the alarm ends us.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, _INTERRUPTIONS)
    signal.alarm(math.ceil(task.timeout) + 2)
    end_with_parent(parent, signal.ITIMER_VIRTUAL, signal.SIGVTALRM, lambda: os._exit(1))
    os.dup2(2, 1)  # what a claim prints must not end up in the JSON
    sys.stdout = sys.stderr
    if task.effort:  # the solvers take their limits from the timeout
        task = replace(task, timeout=min(task.timeout, SOLVING))
    for result in _results(engine, task):
        sender.send(result)
    sys.stderr.flush()
    sender.send(None)


def _results(engine: Engine, task: Task) -> Iterator[Result]:
    try:
        for result in engine.run(task):
            if "conjecture" in vars(task):
                result = replace(result, claimed=Fact.written(lambda n: n(task.conjecture.body)))
            yield result
    except LostJob as lost:
        yield Result(Verdict.UNKNOWN, str(lost))
    except BaseException as error:  # the user's code may raise anything, SystemExit included
        filename = inspect.unwrap(task.claim.function).__code__.co_filename
        yield Result(Verdict.ERROR, mistake(error, filename, task.claim.location))
