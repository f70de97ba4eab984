"""How far each sweep has come, in an SQLite file, whose writes are whole or not at all."""

from __future__ import annotations

import hashlib
import json
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import astuple, dataclass
from pathlib import Path

from coreset_checks.engines.task import Task, version
from coreset_theory import Definition, InputError
from coreset_theory.logic import tree

APPLICATION, VERSION = 0x53574550, 1
SAVE_EVERY = 1.0


@dataclass
class Progress:
    """The first `done` instances of a sweep gave no counterexample; `tests` met the hypotheses."""

    done: int = 0
    tests: int = 0
    decided: bool = True


class Checkpoint:
    """One sweep's row, found by its formula, scope and seed. With no file, it keeps nothing."""

    def __init__(self, task: Task, scope: str) -> None:
        self.path, self.progress, self.saved = task.options.resume, Progress(), time.monotonic()
        if self.path is None:
            return
        c = task.conjecture
        statement = _shape(c.closed, {}), c.sets, c.regions, c.space.name, c.k, c.power
        self.key = _digest(version(), statement, c.dimension, scope, task.options.seed)
        with _opened(self.path) as file:
            query = "SELECT progress, digest FROM sweeps WHERE key = ?"
            for progress, digest in file.execute(query, [self.key]):
                if digest != _digest(self.key, progress):
                    raise InputError(f"{self.path} is damaged; delete it to start again")
                self.progress = Progress(*json.loads(progress))

    def save_if_due(self) -> None:
        if self.path and time.monotonic() >= self.saved + SAVE_EVERY:
            self.save()

    def save(self) -> None:
        if self.path:
            progress = json.dumps(astuple(self.progress))
            with _opened(self.path) as file:
                row = self.key, progress, _digest(self.key, progress)
                file.execute("INSERT OR REPLACE INTO sweeps VALUES (?, ?, ?)", row)
            self.saved = time.monotonic()


def prepare(path: Path) -> None:
    """Make the file if there is none. Refuse any other file, and leave it as it is."""
    from stable_coresets.io import check_output, write_atomically

    check_output(path, ())
    if not path.exists():
        with write_atomically(path, inputs=()) as draft, _opened(draft) as file:
            file.execute(f"PRAGMA application_id = {APPLICATION}")
            file.execute(f"PRAGMA user_version = {VERSION}")
            file.execute("CREATE TABLE sweeps (key TEXT PRIMARY KEY, progress TEXT, digest TEXT)")
    with _opened(path) as file:
        if file.execute("PRAGMA application_id").fetchone() != (APPLICATION,):
            raise InputError(f"{path} is not a file of sweeps; give --resume a new name")
        if (found := file.execute("PRAGMA user_version").fetchone()[0]) != VERSION:
            raise InputError(f"{path} has format {found}, and this version reads only {VERSION}")
        file.execute("DELETE FROM sweeps WHERE key IS NULL")  # fails now if it is read-only


@contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        address = f"{path.absolute().as_uri()}?mode=rw"
        with closing(sqlite3.connect(address, timeout=60, uri=True)) as file, file:
            yield file
    except sqlite3.Error as error:
        raise InputError(f"cannot use {path} to resume: {error}") from None


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def _shape(part: object, variables: dict[tree.Variable, int]) -> object:
    """The formula, with definitions unfolded, and without what differs from run to run."""
    if isinstance(part, tree.Variable):
        return variables.setdefault(part, len(variables)), part.threshold, part.k
    if isinstance(part, tree.Node):
        part = (type(part).__name__, *(getattr(part, name) for name in part.__match_args__))
    if isinstance(part, tuple):
        return [_shape(each, variables) for each in part]
    return part.name if isinstance(part, Definition) else repr(part)
