"""A job is a function and a batch of its arguments. It depends on nothing else."""

from __future__ import annotations

import itertools
import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from dataclasses import dataclass
from functools import partial
from typing import Any, Protocol

from coreset_checks.engines.task import Item, LostJob, Outcome, version
from coreset_checks.running.shipping import packed
from coreset_theory.errors import InputError

FIRST_WINDOW, MAX_WINDOW = 16, 256
"""The jobs that one engine or experiment has under way, at first and at most."""


@dataclass(frozen=True)
class Reply:
    """The outcomes of a batch. If they are too few, the next item raised `fault`."""

    outcomes: list[Any]
    fault: str = ""


class PendingJob(Protocol):
    """A job that has been handed over."""

    def reply(self) -> Reply | str:
        """Wait for the reply, or for the reason why there is none."""

    def cancel(self) -> None:
        """Give it up, if it has not started."""


class SubmittedJob:
    """A job on an executor of this process. An executor that is broken or shut down loses it."""

    def __init__(self, executor: Executor, job: bytes) -> None:
        try:
            self.future = executor.submit(perform, job)
        except Exception as error:
            self.future = Future()
            self.future.set_exception(error)

    def reply(self) -> Reply | str:
        try:
            return self.future.result()
        except (Exception, CancelledError) as error:
            return f"{type(error).__name__}: {' '.join(str(error).split())}"

    def cancel(self) -> None:
        self.future.cancel()


def perform(job: bytes) -> Reply:
    """What a worker of the executor runs."""
    wanted, work = pickle.loads(job)
    if wanted != version():
        raise InputError(f"a worker has stable-coresets {version()}, and this is {wanted}")
    function, batch = pickle.loads(work)
    outcomes = []
    try:
        for item in batch:
            outcomes.append(function(item))
    except (Exception, SystemExit) as error:
        return Reply(outcomes, repr(error))
    return Reply(outcomes)


def on_executor(
    executor: Executor | None, function: Callable[[Item], Outcome], items: Iterable[Item]
) -> Iterator[Outcome]:
    """`map`, with a job for each item if there is an executor."""
    if executor is None:
        return map(function, items)
    pairs = in_order(partial(SubmittedJob, executor), function, items, 1)
    return (outcome for _, outcome in pairs)


def in_order(
    submit: Callable[[bytes], PendingJob],
    function: Callable[[Item], Outcome],
    items: Iterable[Item],
    size: int,
) -> Iterator[tuple[Item, Outcome]]:
    """Each item with its outcome, from jobs of `size` items."""
    rest = iter(items)
    batches = iter(lambda: list(itertools.islice(rest, size)), [])
    waiting: deque[tuple[list[Item], PendingJob]] = deque()
    try:
        # The window opens gradually, so that an early counterexample wastes little.
        for window in itertools.count(FIRST_WINDOW):
            for batch in itertools.islice(batches, min(window, MAX_WINDOW) - len(waiting)):
                # In one pickle, an object that the function and a case share stays one object.
                job = pickle.dumps((version(), packed((function, batch))))
                waiting.append((batch, submit(job)))
            if not waiting:
                return
            batch, pending = waiting.popleft()
            reply = pending.reply()
            if isinstance(reply, str):
                raise LostJob(reply)
            yield from zip(batch, reply.outcomes, strict=False)
            if len(reply.outcomes) < len(batch):
                function(batch[len(reply.outcomes)])  # a mistake raises here too, with its line
                raise LostJob(f"only on a worker, it raised {reply.fault}")
    finally:
        for _, pending in reversed(waiting):
            pending.cancel()
