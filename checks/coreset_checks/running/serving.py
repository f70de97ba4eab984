"""What a worker does: it takes one engine and one claim, and reports each result."""

from __future__ import annotations

import importlib
import itertools
import multiprocessing
import os
import pickle
import secrets
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from multiprocessing.connection import Connection, Listener
from typing import Any

from coreset_checks.engines.supervision import results_of
from coreset_checks.engines.task import Task
from coreset_checks.reporting.results import Result
from coreset_checks.running import messages
from coreset_checks.running.iterators import unpacked_cases
from coreset_checks.running.jobs import Reply, in_order
from coreset_checks.running.shipping import packed
from coreset_checks.smt import z3_solver
from coreset_theory import InputError, Verdict

SOLVING = 120.0
"""The timeout that the engines plan for beside a long sweep."""
OVERTIME = 2.0
"""Seconds past the time limit after which a worker that nobody has stopped ends itself."""


def serve(greeting: Connection, modules: Sequence[str], scratch: str) -> None:
    """Say where to connect, wait for an assignment, and carry it out."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_launcher, daemon=True).start()
    for module in modules:
        importlib.import_module(module)
    z3_solver.warm_up()
    key = secrets.token_bytes()
    with Listener(authkey=key) as listener:
        greeting.send((listener.address, key))
        caller = listener.accept()
    assignment: messages.Assignment = caller.recv()
    limit = assignment.options.timeout + OVERTIME
    threading.Timer(limit, os._exit, [messages.OUT_OF_TIME]).start()
    _take_on_surroundings(assignment, scratch)
    for result in _results(assignment, caller):
        caller.send_bytes(packed(result))
    sys.stderr.flush()
    caller.send(messages.Finished())


def _end_with_launcher() -> None:
    launcher = multiprocessing.parent_process()
    assert launcher
    launcher.join()
    os._exit(1)


def _take_on_surroundings(assignment: messages.Assignment, scratch: str) -> None:
    """The user's code sees the folder, path and environment of the process that called `check`."""
    sys.path[:] = assignment.path
    os.chdir(assignment.folder)
    os.environ.clear()
    os.environ.update(assignment.environment, HYPOTHESIS_STORAGE_DIRECTORY=scratch)
    sys.stdout = sys.stderr


def _results(assignment: messages.Assignment, caller: Connection) -> Iterator[Result]:
    try:
        claim, lemmas = pickle.loads(assignment.claim), pickle.loads(assignment.lemmas)
    except Exception as error:
        cause = f"{assignment.location}: the claim cannot be loaded in another process ({error!r})"
        yield Result(Verdict.ERROR, f"{cause}; make such objects inside the claim's function")
        return
    if assignment.has_iterator:
        claim = replace(claim, over=_cases(caller))
    options = assignment.options
    if options.effort:  # the solvers take their limits from the timeout
        options = replace(options, timeout=min(options.timeout, SOLVING))
    spread = None
    if assignment.has_executor:
        spread = partial(in_order, partial(_submit, caller, itertools.count()))
    yield from results_of(assignment.engine, Task(claim, options, spread, lemmas))


def _cases(caller: Connection) -> Iterator[Any]:
    """The cases of an iterator that stayed in the user's process."""
    for number in itertools.count():
        caller.send(messages.NextCases(number))
        batch = caller.recv()
        yield from unpacked_cases(batch)
        if batch.error:
            raise InputError(batch.error)
        if batch.last:
            return


@dataclass(frozen=True)
class _RemoteJob:
    """A job on the executor, which the user's process holds."""

    caller: Connection
    number: int

    def reply(self) -> Reply | str:
        self.caller.send(messages.Await(self.number))
        answer: Reply | str = self.caller.recv()
        return answer

    def cancel(self) -> None:
        self.caller.send(messages.Cancel(self.number))


def _submit(caller: Connection, numbers: Iterator[int], job: bytes) -> _RemoteJob:
    number = next(numbers)
    caller.send(messages.Submit(number, job))
    return _RemoteJob(caller, number)
