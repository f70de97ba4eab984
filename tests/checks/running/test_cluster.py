"""The commands, against a real Dask cluster on 127.0.0.1."""

import json
import os
import signal
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

pytestmark = pytest.mark.slow

CLAIMS = """
from __future__ import annotations
from coreset_theory import *
from beside import LARGEST

@definition
def small(P: Points):
    return P.opt <= LARGEST

@claim(space="l1", sample_size=2, probability=0.9)
def two_points_suffice(i: Instance):
    return stable(i, 0.1, 0.2)

@claim(sample_size=5, probability=0.9)
def samples_have_costs(i: Instance):
    return small(i.Q) | (i.opt_q > 0)

@claim(over=Draws("digits", lambda generator: generator.randrange(10)))
def digits_are_small(n):
    return n < 4 * LARGEST
"""
DYING = """
import os, pathlib, signal
from coreset_theory import claim

@claim(over=range(2000))
def survives(n):
    mark = pathlib.Path({mark!r})
    if n == 1000 and ({always} or not mark.exists()):
        mark.write_text(str(os.getpid()))
        os.kill(os.getpid(), signal.SIGKILL)
    return True
"""
LONG = """
from coreset_theory import *

@claim
def never_that(P: Points):
    return P.opt * P.opt != 2  # only irrational instances fail, so no engine settles it
"""


@pytest.fixture
def cluster():
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={
            "dashboard": False,
            "dashboard_address": "127.0.0.1:0",
            "allowed_failures": 1,
        },
    ) as started:
        yield started


def start(folder, *arguments):
    command = [Path(sys.executable).with_name("coresets"), *arguments, "--json"]
    return subprocess.Popen(
        command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    )


def run(folder, *arguments):
    output, errors = start(folder, *arguments).communicate(timeout=400)
    assert output, errors
    found = json.loads(output)
    return [each | {"seconds": 0} for each in found] if isinstance(found, list) else found


def test_one_worker_and_two_give_the_local_results(cluster, tmp_path):
    (tmp_path / "claims.py").write_text(CLAIMS)
    (tmp_path / "beside.py").write_text("LARGEST = 3")
    np.savetxt(tmp_path / "data.csv", np.random.default_rng(0).random((3000, 2)), delimiter=",")
    commands = [
        ["check", "claims.py", "--timeout", "300"],
        ["experiment", "1", "--data", "data.csv", "--runs", "3"],
    ]
    local = [run(tmp_path, *command) for command in commands]
    assert [each["verdict"] for each in local[0]] == ["refuted", "sampled", "sampled"]
    for workers in (1, 2):
        cluster.scale(workers)
        while len(cluster.scheduler.workers) != workers:
            time.sleep(0.1)
        for command, expected in zip(commands, local, strict=True):
            assert run(tmp_path, *command, "--scheduler", cluster.scheduler_address) == expected


@pytest.mark.parametrize(
    ("always", "verdict", "scope"),
    [(False, "holds-in-scope", "all 2,000 cases"), (True, "unknown", "a job was lost")],
)
def test_a_worker_is_killed_midway(cluster, tmp_path, always, verdict, scope):
    mark = tmp_path / "killed"
    (tmp_path / "claims.py").write_text(DYING.format(mark=str(mark), always=always))
    options = "--timeout", "120", "--scheduler", cluster.scheduler_address
    [result] = run(tmp_path, "check", "claims.py", *options)
    assert mark.exists()
    assert result["verdict"] == verdict and scope in result["scope"]


def done(file):
    with closing(sqlite3.connect(file, timeout=30)) as database:
        return sum(json.loads(p)[0] for [p] in database.execute("SELECT progress FROM sweeps"))


def test_a_killed_sweep_resumes_on_the_cluster(cluster, tmp_path):
    psutil = pytest.importorskip("psutil")
    (tmp_path / "claims.py").write_text(LONG)
    command, file = ["check", "claims.py", "--effort", "1"], tmp_path / "sweep.db"
    on_cluster = "--scheduler", cluster.scheduler_address
    reached = 1000
    for options, blow in [
        ((), signal.SIGKILL),
        (on_cluster, signal.SIGINT),
        (on_cluster, signal.SIGKILL),
    ]:
        with start(tmp_path, *command, "--resume", file, *options) as process:
            while not file.exists() or done(file) <= reached:
                assert process.poll() is None, process.communicate()
                time.sleep(0.05)
            children = psutil.Process(process.pid).children(recursive=True)
            os.kill(process.pid, blow)
            process.communicate(timeout=60)  # ends once no child holds the pipes
        assert children and process.returncode == (130 if blow == signal.SIGINT else -blow)
        reached = done(file)
    resumed = run(tmp_path, *command, "--resume", file, *on_cluster)
    assert done(file) > reached
    assert resumed == run(tmp_path, *command)
    assert "4-point metrics" in resumed[0]["scope"]


def test_an_address_that_does_not_answer(tmp_path):
    pytest.importorskip("distributed")
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        process = start(tmp_path, "verify", "prop-4.2", "--scheduler", address)
        errors = process.communicate(timeout=60)[1]
    assert process.returncode == 2
    [line] = errors.splitlines()
    assert "no Dask scheduler answers" in line
