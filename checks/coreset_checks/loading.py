"""Runs a user's file, to collect its claims and definitions."""

from __future__ import annotations

import contextlib
import signal
import sys
import threading
import types
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NoReturn

from coreset_checks.reporting.mistakes import mistake
from coreset_theory import Claim, Definition, InputError
from coreset_theory.claims.claim import recording

_HAS_TIMERS = hasattr(signal, "setitimer") and hasattr(signal, "SIGALRM")


@dataclass(frozen=True)
class Contents:
    """What a file defines, in its order. What it only imports is left out."""

    claims: list[Claim]
    definitions: list[Definition]


def load(path: Path, timeout: float = 20.0) -> Contents:
    """Run the file's top level. The bodies of its claims run later, each in a worker."""
    try:
        source = path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    module = sys.modules["__claims__"] = types.ModuleType("__claims__")
    module.__file__ = str(path)
    sys.path.insert(0, str(path.resolve().parent))  # as `python FILE` would
    try:
        with (
            _deadline(min(max(20, timeout), 10**6)),
            contextlib.redirect_stdout(sys.stderr),
            recording() as written,
        ):
            exec(compile(source, str(path), "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        raise InputError(mistake(error, str(path), f"{path}:1")) from None
    values = vars(module).values()
    own = [c for c in written if c.location.rpartition(":")[0] == str(path)]
    definitions = [v for v in values if isinstance(v, Definition) and v.__module__ == "__claims__"]
    return Contents(_numbered(own), list(dict.fromkeys(definitions)))


def claims_in(path: Path, timeout: float = 20.0) -> list[Claim]:
    """The file's claims, of which there must be at least one."""
    if claims := load(path, timeout).claims:
        return claims
    raise InputError(
        f"{path}:1: the file has no claims; "
        "import claim from coreset_theory, and put @claim above a function that returns a formula"
    )


def _numbered(claims: list[Claim]) -> list[Claim]:
    """Claims that share a name, as those made in a loop do, are all kept."""
    ids = [claim.id for claim in claims]
    return [
        replace(claim, id=f"{claim.id}[{ids[: index + 1].count(claim.id)}]")
        if ids.count(claim.id) > 1
        else claim
        for index, claim in enumerate(claims)
    ]


@contextlib.contextmanager
def _deadline(seconds: float) -> Iterator[None]:
    """Only the main thread can be interrupted, and only where the system has timers."""
    if threading.current_thread() is not threading.main_thread() or not _HAS_TIMERS:
        yield
        return

    def expire(*_: object) -> NoReturn:
        raise InputError(f"the file still ran after {seconds:g} s; move slow code into a claim")

    previous = signal.signal(signal.SIGALRM, expire)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
