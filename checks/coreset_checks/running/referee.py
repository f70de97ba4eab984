"""Holds the races in a new interpreter: they fork, and an executor's threads make that unsafe."""

from __future__ import annotations

import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing, suppress
from dataclasses import replace
from multiprocessing.connection import Connection, Pipe

from coreset_checks.engines.task import Task
from coreset_checks.reporting.results import Result
from coreset_checks.running.race import verdicts
from coreset_checks.running.relay import relay
from coreset_checks.running.shipping import packed, packed_claim
from coreset_checks.running.workers import end_with_parent
from coreset_theory import InputError

_START = f"import sys; sys.path[:] = sys.argv[3:]; from {__name__} import serve; serve()"


def refereed(tasks: Sequence[Task], executor: Executor) -> Iterator[Result]:
    """The verdicts, in order, with the engines' jobs on the executor."""
    claims = [packed_claim(task.claim) for task in tasks]
    ours, theirs = Pipe()
    with ours, relay(executor) as address:
        with theirs:
            command = [
                sys.executable,
                "-c",
                _START,
                *map(str, [theirs.fileno(), os.getpid(), *sys.path]),
            ]
            # In a session of its own, it is spared the Ctrl-C that is meant for us.
            process = subprocess.Popen(command, pass_fds=[theirs.fileno()], start_new_session=True)
        try:
            settings = [vars(task) | {"claim": None, "relay": address} for task in tasks]
            ours.send((claims, settings))
            for _ in tasks:
                yield ours.recv()
        except (EOFError, OSError):
            raise InputError("the process that runs the engines ended early") from None
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()


def serve() -> None:
    """The new interpreter's whole life."""
    pipe, parent = map(int, sys.argv[1:3])
    end_with_parent(
        parent, signal.ITIMER_REAL, signal.SIGALRM, lambda: os.killpg(0, signal.SIGKILL)
    )
    os.dup2(2, 1)
    with Connection(pipe) as caller:
        claims, settings = caller.recv()
        tasks = [
            replace(Task(**rest), claim=pickle.loads(claim))
            for claim, rest in zip(claims, settings, strict=True)
        ]
        with closing(verdicts(tasks)) as results:
            for result in results:
                caller.send_bytes(packed(result))
