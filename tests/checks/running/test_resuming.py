"""A sweep goes on where it stopped, and only if it is the same sweep."""

import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from coreset_checks.engines import checkpoint, exhaustive
from coreset_checks.engines.task import RunOptions, Task
from coreset_checks.instances.judging import judge
from coreset_theory import InputError, Points, claim, forall


def bounded(by):
    @claim
    def statement(P: Points):
        return forall(lambda x: P.cost(x) <= by)

    return statement


@pytest.fixture
def file(tmp_path):
    checkpoint.prepare(tmp_path / "sweep.db")
    return tmp_path / "sweep.db"


@pytest.fixture
def sweep(file, monkeypatch):
    """Gives the last result, and how many instances were evaluated."""

    def run(statement, stop=None, **settings):
        seen = []

        def counting(conjecture, example):
            if len(seen) == stop:
                raise KeyboardInterrupt
            seen.append(example)
            return judge(conjecture, example)

        monkeypatch.setattr(exhaustive, "judge", counting)
        task = Task(statement, replace(RunOptions(resume=file), **settings))
        return list(exhaustive.run(task))[-1], len(seen)

    return run


def test_an_interrupted_sweep_does_only_the_rest(sweep, monkeypatch):
    monkeypatch.setattr(checkpoint, "SAVE_EVERY", 0)
    whole, count = sweep(bounded(3), resume=None)
    with pytest.raises(KeyboardInterrupt):
        sweep(bounded(3), stop=10)
    assert sweep(bounded(3)) == (whole, count - 10)
    assert sweep(bounded(3)) == (whole, 0)


def test_another_formula_seed_or_scope_starts_afresh(sweep):
    _, count = sweep(bounded(3))
    assert sweep(bounded(4))[1] == sweep(bounded(3), seed=1)[1] == count
    assert sweep(bounded(3), thorough=True)[1] > count
    assert sweep(replace(bounded(3), power=2))[0].verdict == "refuted"


def test_a_long_sweep_finds_what_a_thorough_one_misses(sweep, monkeypatch):
    @claim
    def never_a_seventh(P: Points):
        return P.opt * 7 != 1

    monkeypatch.setattr(exhaustive, "refutation", lambda _, example: [example])
    assert sweep(never_a_seventh, thorough=True)[0].verdict == "holds-in-scope"
    assert sum(sweep(never_a_seventh, effort=1)[0].counts["P"]) % 7 == 0


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("UPDATE sweeps SET progress = '[999999, 1, true]'", "damaged"),
        ("PRAGMA user_version = 2", "format 2"),
        ("PRAGMA application_id = 0", "not a file of sweeps"),
    ],
)
def test_a_changed_file_is_refused(sweep, file, change, cause):
    sweep(bounded(3))
    with closing(sqlite3.connect(file)) as database, database:
        database.execute(change)
    with pytest.raises(InputError, match=cause):
        checkpoint.prepare(file)
        sweep(bounded(3))


def test_another_kind_of_file_is_left_alone(file):
    file.write_text("x,y\n1,2\n")
    with pytest.raises(InputError, match="cannot use"):
        checkpoint.prepare(file)
    assert file.read_text() == "x,y\n1,2\n"
