"""Verdicts on an executor are the local ones, and a job that goes wrong is never a pass."""

from __future__ import annotations

import multiprocessing
import os
import pickle
import sys
import time
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import replace
from functools import partial

import pytest
from click.testing import CliRunner

from coreset_checks import check, check_all
from coreset_checks.engines import ENGINES
from coreset_checks.engines.supervision import results_of
from coreset_checks.engines.task import LostJob, Task
from coreset_checks.instances.judging import Judgement
from coreset_checks.ledger import statements
from coreset_checks.running.jobs import Reply, SubmittedJob, in_order, on_executor
from coreset_checks.running.shipping import packed, packed_claim
from coreset_cli import main
from coreset_theory import Instance, claim, stable


@claim
def optimum_is_small(i: Instance):
    return i.opt_p <= 3


@claim(over=range(500))
def is_not_321(n):
    return n != 321


@claim(over=range(500))
def divides(n):
    return 1 / (n - 77) != 0


@claim(space="l1", sample_size=2, probability=0.9)
def two_points_suffice(i: Instance):
    return stable(i, 0.1, 0.2)


class Answering(Executor):
    """Gives every job the same answer, or raises it."""

    def __init__(self, answer):
        self.answer = answer

    def submit(self, *_):
        future, is_error = Future(), isinstance(self.answer, Exception)
        (future.set_exception if is_error else future.set_result)(self.answer)
        return future


EXHAUSTIVE = next(engine for engine in ENGINES if engine.name == "exhaustive")


def swept(executor):
    spread = executor and partial(in_order, partial(SubmittedJob, executor))
    return list(results_of(EXHAUSTIVE, Task(optimum_is_small, spread=spread)))


def told(results):
    return [result.as_json() | {"seconds": 0} for result in results]


def test_outcomes_keep_their_order_when_jobs_end_in_another():
    with ThreadPoolExecutor(3) as pool:
        outcomes = on_executor(pool, lambda n: time.sleep((3 - n) / 50) or n, range(3))
        assert list(outcomes) == [0, 1, 2]


def test_a_case_keeps_its_identity():
    marker = object()
    with ThreadPoolExecutor(1) as pool:
        assert list(on_executor(pool, lambda case: case is marker, [0, marker])) == [False, True]


def test_a_sweep_on_threads_is_the_local_sweep():
    local = swept(None)
    with ThreadPoolExecutor(2) as pool:
        assert told(swept(pool)) == told(local)
    assert local[-1].verdict == "holds-in-scope"


def test_the_process_with_the_threads_never_forks(monkeypatch):
    monkeypatch.delattr(os, "fork")
    with ThreadPoolExecutor(2) as pool:
        refuted, mistaken = check_all([is_not_321, divides], executor=pool)
    assert refuted.counterexample.details == {"case": {"n": "321"}}
    assert mistaken.verdict == "error"
    assert "test_executors.py" in mistaken.scope and "ZeroDivisionError" in mistaken.scope


@pytest.mark.parametrize("answer", [TimeoutError("slow"), Reply([], "MemoryError()")])
def test_a_lost_job_gives_no_scope(answer):
    [result] = swept(Answering(answer))
    assert result.verdict == "unknown" and "a job was lost" in result.scope
    with pytest.raises(LostJob):
        list(on_executor(Answering(answer), abs, [1]))


def test_a_false_counterexample_is_not_shown():
    assert [r.verdict for r in swept(Answering(Reply([Judgement.FAILS])))] == ["error"]


def test_a_job_carries_no_connection():
    task = Task(optimum_is_small, spread=multiprocessing.Pipe()[0].send)
    assert pickle.loads(packed(task)).spread is None


def test_a_generators_cases_reach_the_executor():
    with ThreadPoolExecutor(2) as pool:
        result = check(replace(is_not_321, over=(n for n in range(500))), executor=pool)
    assert result.counterexample.details == {"case": {"n": "321"}}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--scheduler", "tcp://127.0.0.1:1"], "stable-coresets[cluster]"),
        (["--scheduler", ""], "needs a host"),
        (["--effort", "1001"], "up to 1,000"),
    ],
)
def test_bad_options(options, cause, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    outcome = CliRunner().invoke(main, ["verify", "prop-4.2", *options])
    assert outcome.exit_code == 2 and cause in outcome.output


@pytest.mark.slow
def test_every_statement_of_the_ledger_travels():
    for each in statements(()):
        assert pickle.loads(packed_claim(replace(each, expect=None))[0]).form == each.form


@pytest.mark.slow
def test_a_job_that_never_ends_is_no_pass():
    class Silent(Executor):
        def submit(self, *_):
            return Future()

    assert check(is_not_321, timeout=1, executor=Silent()).verdict == "unknown"


@pytest.mark.slow
def test_spawned_processes_give_the_local_verdicts():
    claims = [is_not_321, two_points_suffice]
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        remote = told(check_all(claims, 120, executor=pool))
    assert remote == told(check_all(claims, 120))
    assert [each["verdict"] for each in remote] == ["refuted", "refuted"]
