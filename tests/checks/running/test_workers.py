"""`check` works wherever Python does, and leaves nothing behind."""

import itertools
import multiprocessing
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from hypothesis import strategies as st

from coreset_checks import check, check_all
from coreset_checks.loading import claims_in
from coreset_theory import Points, claim

SCRIPT = """
from coreset_checks import check
from coreset_theory import *

@claim
def true(P: Points):
    return P.opt >= 0

@claim
def false(P: Points):
    return P.opt <= 0

print(check(true).verdict, check(false).verdict)
"""
AFTER_HIGHS = """
import numpy as np, stable_coresets as sc
from coreset_checks import check
from coreset_theory import claim
points, groups = [[0], [2], [10], [12]], [[1, 0], [1, 0], [0, 1], [0, 1]]
sc.fair_cost(points, groups, [[1], [11]], [[1, 1], [1, 1]])
rng = np.random.default_rng(0)
ballots = [rng.permutation(12).tolist() for _ in range(9)]

@claim(over=[0])
def solves(n):
    return sc.aggregate(ballots, fairness=sc.Parity([i % 3 for i in range(12)], 0.01)).cost > 0

print(check(solves).verdict)
"""
ENDLESS = """
import os, pathlib
from coreset_checks import check
from coreset_theory import claim

@claim(over=[0])
def endless(n):
    pathlib.Path("draft").write_text(f"{os.getpid()} {os.getppid()}")
    os.rename("draft", "pids")
    while True:
        pass
"""


@claim
def true(P: Points):
    return P.opt >= 0


@claim(over=())
def is_not_seven(n):
    return n != 7


def verdict_of_true(_):
    return str(check(true).verdict)


def output_of(script, folder, **environment):
    (folder / "script.py").write_text(script)
    command, everything = [sys.executable, "script.py"], os.environ | environment
    done = subprocess.run(command, cwd=folder, env=everything, capture_output=True, text=True)
    assert done.stderr == ""
    return done.stdout.split()


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return state.stdout.strip()[:1] not in ("", "Z")


def test_a_script_needs_no_main_guard(tmp_path):
    assert output_of(SCRIPT, tmp_path) == ["proved", "refuted"]
    assert [path.name for path in tmp_path.iterdir()] == ["script.py"]


def test_where_no_process_can_fork(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import os, signal\n"
        "del os.fork, os.killpg, signal.setitimer, signal.alarm, signal.pthread_sigmask"
    )
    assert output_of(SCRIPT, tmp_path, PYTHONPATH=str(tmp_path)) == ["proved", "refuted"]


def test_after_highs_has_run(tmp_path):
    assert output_of(AFTER_HIGHS, tmp_path) == ["holds-in-scope"]


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_inside_a_pool_and_in_threads(tmp_path):
    assert verdict_of_true(0) == "proved"
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply(verdict_of_true, [0]) == "proved"
    (tmp_path / "mine.py").write_text(SCRIPT.replace("print(", "lambda: ("))
    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(verdict_of_true, range(3))) == ["proved"] * 3
        assert len(threads.submit(claims_in, tmp_path / "mine.py").result()) == 2


def test_hypothesis_leaves_no_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    trees = st.recursive(st.text(max_size=2), st.lists, max_leaves=3)
    assert check(replace(is_not_seven, over=trees)).verdict == "sampled"
    assert not list(tmp_path.iterdir())


def test_a_generator_starts_from_its_first_case_each_time():
    statement = replace(is_not_seven, over=(n for n in range(50)))
    assert [r.verdict for r in check_all([statement, statement])] == ["refuted"] * 2
    assert check(statement).verdict == "refuted"
    assert "all 30,000 cases" in check(replace(statement, over=iter(range(8, 30_008)))).scope


def test_a_generator_that_changes_what_it_yielded():
    def growing():
        case = []
        for n in range(20):
            case.append(n)
            yield case

    @claim(over=growing())
    def never_five(case):
        return len(case) != 5

    assert check(never_five).verdict == "refuted"


def test_a_generator_that_fails_stalls_or_never_ends_is_no_pass():
    failing = (1 // n for n in (2, 1, 0))
    assert "ZeroDivisionError" in check(replace(is_not_seven, over=failing)).scope
    for cases in (itertools.count(8), map(time.sleep, [0, 5])):
        assert check(replace(is_not_seven, over=cases), timeout=0.3).verdict == "unknown"


def test_what_cannot_be_sent_is_an_error_of_that_claim_alone(tmp_path):
    with (tmp_path / "log").open("w") as log:

        @claim(over=[0])
        def logs(n):
            return log.write("x") == 1

        unsent, sent = check_all([logs, true])
    assert (unsent.verdict, sent.verdict) == ("error", "proved")
    assert "cannot be sent to another process" in unsent.scope


def test_a_claim_sees_what_the_program_set_in_a_module_beside_it(tmp_path):
    (tmp_path / "config.py").write_text("LIMIT = 100\n")
    script = (
        "import config\nfrom coreset_checks import check\nfrom coreset_theory import claim\n"
        "config.LIMIT = 3\nprint(check(claim(over=range(9))(lambda n: n < config.LIMIT)).verdict)"
    )
    assert output_of(script, tmp_path) == ["refuted"]


def test_a_timeout_leaves_no_worker(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text(ENDLESS)
    assert check(claims_in(tmp_path / "mine.py")[0], timeout=1).late == ("cases",)
    assert not is_running((tmp_path / "pids").read_text().split()[0])


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_the_end_of_the_program_ends_the_launcher_and_its_workers(tmp_path, stop):
    (tmp_path / "script.py").write_text(ENDLESS + "check(endless, 60)")
    program = subprocess.Popen([sys.executable, "script.py"], cwd=tmp_path, stderr=subprocess.PIPE)
    while not (tmp_path / "pids").exists() and program.poll() is None:
        time.sleep(0.02)
    pids = (tmp_path / "pids").read_text().split()
    assert all(map(is_running, pids))
    program.send_signal(stop)
    program.communicate(timeout=30)
    deadline = time.monotonic() + 10
    while any(map(is_running, pids)) and time.monotonic() < deadline:
        time.sleep(0.02)
    assert not any(map(is_running, pids))


@pytest.mark.slow
def test_in_a_jupyter_kernel(tmp_path):
    nbclient, nbformat = pytest.importorskip("nbclient"), pytest.importorskip("nbformat")
    cells = [nbformat.v4.new_code_cell(code) for code in (SCRIPT, "check(false)")]
    notebook = nbformat.v4.new_notebook(cells=cells)
    nbclient.execute(notebook, cwd=tmp_path, timeout=120)
    assert notebook.cells[0].outputs[0].text.split() == ["proved", "refuted"]
    assert r"\begin{aligned}" in notebook.cells[1].outputs[0].data["text/markdown"]
