"""A job is a function and a batch of its arguments. It depends on nothing else."""

from __future__ import annotations

import functools
import itertools
import pickle
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from dataclasses import dataclass
from importlib import metadata
from multiprocessing.connection import Client
from typing import Any, TypeVar

from coreset_theory.errors import InputError

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

WINDOW = 256
"""The most jobs that one engine or experiment has under way."""
NEXT = b""
"""Asks the relay for the reply to the oldest job."""


class LostJob(InputError):
    """The executor gave no outcome for a job."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"a job was lost, so its work does not count: {cause}")


@dataclass(frozen=True)
class Reply:
    """The outcomes of a batch. If they are too few, the next item raised `fault`."""

    outcomes: list[Any]
    fault: str = ""


@functools.cache
def version() -> str:
    python = ".".join(map(str, sys.version_info[:2]))
    return f"{metadata.version('stable-coresets')} on Python {python}"


def perform(job: bytes) -> Reply:
    """What a worker of the executor runs."""
    wanted, work = pickle.loads(job)
    if wanted != version():
        raise InputError(f"a worker has stable-coresets {version()}, and this is {wanted}")
    (function, batch), outcomes = pickle.loads(work), []
    try:
        for item in batch:
            outcomes.append(function(item))
    except (Exception, SystemExit) as error:
        return Reply(outcomes, repr(error))
    return Reply(outcomes)


def reply_to(future: Future[Reply]) -> Reply | str:
    """The reply, or why there is none."""
    try:
        return future.result()
    except Exception as error:
        return f"{type(error).__name__}: {' '.join(str(error).split())}"


def submitted(executor: Executor, job: bytes) -> Future[Reply]:
    """An executor that is broken or shut down loses the job."""
    try:
        return executor.submit(perform, job)
    except Exception as error:
        refused: Future[Reply] = Future()
        refused.set_exception(error)
        return refused


def on_executor(
    executor: Executor | None, function: Callable[[Item], Outcome], items: Iterable[Item]
) -> Iterator[Outcome]:
    """`map`, with a job for each item if there is an executor."""
    if executor is None:
        yield from map(function, items)
        return
    futures: deque[Future[Reply]] = deque()

    def send(job: bytes) -> None:
        futures.append(submitted(executor, job))

    try:
        for _, outcome in _in_order(send, lambda: reply_to(futures.popleft()), function, items, 1):
            yield outcome
    finally:
        for future in futures:
            future.cancel()


def through_relay(
    address: str, function: Callable[[Item], Outcome], items: Iterable[Item], size: int
) -> Iterator[tuple[Item, Outcome]]:
    """Each item with its outcome, from the executor that another process holds."""
    with Client(address) as relay:

        def receive() -> Reply | str:
            relay.send_bytes(NEXT)
            reply: Reply | str = relay.recv()
            return reply

        yield from _in_order(relay.send_bytes, receive, function, items, size)


def _in_order(
    send: Callable[[bytes], None],
    receive: Callable[[], Reply | str],
    function: Callable[[Item], Outcome],
    items: Iterable[Item],
    size: int,
) -> Iterator[tuple[Item, Outcome]]:
    from coreset_checks.running.shipping import packed

    rest = iter(items)
    batches = iter(lambda: list(itertools.islice(rest, size)), [])
    waiting: deque[list[Item]] = deque()
    # The window opens gradually, so that an early counterexample wastes little.
    for window in itertools.count(16):
        for batch in itertools.islice(batches, min(window, WINDOW) - len(waiting)):
            # In one pickle, an object that the function and a case share stays one object.
            send(pickle.dumps((version(), packed((function, batch)))))
            waiting.append(batch)
        if not waiting:
            return
        batch, reply = waiting.popleft(), receive()
        if isinstance(reply, str):
            raise LostJob(reply)
        yield from zip(batch, reply.outcomes, strict=False)
        if len(reply.outcomes) < len(batch):
            function(batch[len(reply.outcomes)])  # a mistake raises here too, with its traceback
            raise LostJob(f"only on a worker, it raised {reply.fault}")
