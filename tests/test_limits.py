"""The main limits of docs/limits.md, each in a process whose memory is capped."""

import json
import os
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

from coreset_theory.certificates.encoding import seal

resource = pytest.importorskip("resource")
pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="RLIMIT_AS")]

# The libraries alone set aside 0.9 GiB of address space.
CAP, CPU_SECONDS = 3 * 2**29, 10
CERTIFICATE = Path(__file__).parent / "cli/fixtures/version-1.json"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("p.csv").write_text("x\n1\n2\n")


def capped(line, seconds=CPU_SECONDS):
    def cap():
        # Each thread sets address space aside, so the cores are fixed too.
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
        resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP))
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))

    command = [sys.executable, "-c", "from coreset_cli import main; main()", *line.split()]
    return subprocess.run(command, preexec_fn=cap, capture_output=True, text=True, timeout=600)


def assert_refused(line, cause):
    result = capped(line)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1), result
    assert cause in result.stderr


def each(pattern, count, between=", "):
    return between.join(pattern.format(k) for k in range(count))


NESTED = each("forall(lambda x{0}: exists(lambda y{0}: ", 25, "")
CLAIMS = {
    "12 sets": (each("P{}: Points", 40), f"sum([{each('P{}.opt', 40)}]) >= 0"),
    "24 parameters": (each("a{}: Real", 40), f"sum([{each('a{}', 40)}]) >= 0"),
    "24 centers": ("P: Points", f"{NESTED} {each('P.cost(y{})', 25, '+')} >= 0 {')' * 50}"),
    "100 deep": ("a: Real", "reduce(lambda t, _: abs(t - 1), range(60), a) >= 0"),
    "20,000 nodes": ("a: Real", "reduce(lambda t, _: t * t + t, range(40), a) >= 0"),
    "up to 32": ("a: Real", "a ** 10**9 >= 0"),
}


@pytest.mark.parametrize("cause", CLAIMS)
def test_a_claim_past_a_limit(cause):
    arguments, formula = CLAIMS[cause]
    head = "from functools import reduce\nfrom coreset_theory import *\n@claim\n"
    Path("c.py").write_text(f"{head}def c({arguments}):\n    return {formula}\n")
    result = capped("check c.py --json")
    [verdict] = json.loads(result.stdout)
    assert (result.returncode, result.stderr, verdict["verdict"]) == (2, "", "error")
    assert cause in verdict["scope"] and "\n" not in verdict["scope"]


def balanced(levels):
    return [[0, 0, "0"], *balanced(levels - 1) * 2] if levels else ["1"]


PROOFS = {
    "50,000 nodes": balanced(15),
    "200 levels": [[0, 0, "0"]] * 300,
    "1,000 digits in a number": ["9" * 10**6],
    "common denominator": [[0, 0, f"1/{10**200 + k}"] for k in range(20)],
}


@pytest.mark.parametrize("cause", PROOFS)
def test_a_proof_past_a_limit(cause):
    fields = json.loads(CERTIFICATE.read_text())
    fields["stable"]["proof"] = PROOFS[cause]
    Path("c.json").write_text(json.dumps({**fields, "sha256": seal(fields)}))
    assert_refused("recheck c.json p.csv", cause)


@pytest.mark.parametrize(
    ("name", "line", "cause"),
    [
        ("c.json", "recheck c.json p.csv", "536,870,912 bytes"),
        ("big.csv", "audit big.csv --size 1", "limit"),
    ],
)
def test_a_file_past_a_limit(name, line, cause):
    with Path(name).open("wb") as file:
        file.write(b"1\n" * 10**6)
        file.truncate(2**36)  # a hole, which takes no disk
    assert_refused(line, cause)


def test_a_certificate_within_its_limit_but_not_the_memory():
    Path("c.json").write_text(f"[{'{},' * 30_000_000}0]")
    assert_refused("recheck c.json p.csv", "not enough memory")


MARKET = "%%MatrixMarket matrix coordinate real general\n{}\n1 1 1\n"
INPUTS = {
    "500,000,000 rows": ("a.mtx", MARKET.format("1000000000 2 1"), "--size 1"),
    "5,000,000 columns": ("a.mtx", MARKET.format("2 1000000000 1"), "--size 1"),
    "2,000,000,000 values": ("a.mtx", MARKET.format("9000000 900000 3000000000"), "--size 1"),
    "20,000 columns": ("a.csv", f"{each('{}', 30_000, ',')}\n" * 2, "--size 1"),
    "5,000": ("a.csv", f"{each('{}', 6000, ',')}\n" * 2, "--size 1 --metric kendall --no-header"),
    "50,000,000 points": ("a.csv", "x\n1\n", "--size 1000000000"),
}


@pytest.mark.parametrize("cause", INPUTS)
def test_data_past_a_limit(cause):
    name, text, options = INPUTS[cause]
    Path(name).write_text(text)
    assert_refused(f"audit {name} {options}", cause)


def test_a_parquet_file_of_twice_the_memory_is_audited():
    columns = each("hash(range, {0}) / 1e19 AS x{0}", 2 * CAP // (8 * 2_000_000) + 1)
    duckdb.sql(f"SELECT {columns} FROM range(2000000)").write_parquet("p.parquet")
    assert Path("p.parquet").stat().st_size > 2 * CAP
    result = capped("audit p.parquet --size 200 --json", seconds=300)
    assert_refused("audit p.parquet --size 200 --in-memory", "emory")
    Path("p.parquet").unlink()
    stable = json.loads(result.stdout)["stable"]
    assert 0.1 < stable["lower"] and stable["upper"] - stable["lower"] < 1e-5
