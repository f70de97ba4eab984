"""Each command in a new process, beside a process that only starts or only reads the file."""

from __future__ import annotations

from functools import partial

from coreset_cli.benchmarks.measurement import Benchmark, Workload
from coreset_cli.benchmarks.processes import coresets, folder, python, resident_bytes, table_file

_READ = "import duckdb, sys; duckdb.read_{}(sys.argv[1]).fetchnumpy()"
_CLAIM = """from coreset_theory import Instance, Real, claim, implies, stable, strong
@claim
def enough(i: Instance, eps: Real{argument}):
    return implies((0 < eps) & (eps <= 0.2) & strong(i, eps), stable(i, eps, {factor} * eps))
"""


def _race(line: str, baseline: str, *path: str) -> Workload:
    words = [path[0] if word == "FILE" else word for word in line.split()]
    resident = partial(resident_bytes, *words)
    return Workload(partial(coresets, *words), partial(python, baseline, *path), resident=resident)


def _on_claims(line: str) -> Workload:
    (folder() / "claim.py").write_text(_CLAIM.format(argument="", factor=5))
    (folder() / "constant.py").write_text(_CLAIM.format(argument=", K: Real", factor="K"))
    return _race(line, "import z3")


def _on_file(line: str, suffix: str, n: int) -> Workload:
    path = str(table_file(n, suffix))
    if line.startswith("recheck"):
        coresets("audit", path, "--size", "100", "--seed", "0", "--certificate", "audit.json")
    return _race(line, _READ.format(suffix), path)


BENCHMARKS = [
    *(
        Benchmark(
            f"command-{name}",
            f"coresets {line}",
            "starting Python",
            None,
            partial(_race, line, "pass"),
            most_seconds=0.3,
        )
        for name, line in (("help", "--help"), ("size", "size --eps 1/30 --eta 0.8 --delta 0.2"))
    ),
    *(
        Benchmark(
            f"command-{name}",
            f"coresets {line}, {n:,}×12 {suffix}",
            "DuckDB reading it",
            target,
            partial(_on_file, line, suffix),
            size=n,
        )
        for name, line, suffix, n, target in (
            ("audit", "audit FILE --size 500 --seed 0", "csv", 10**6, 2),
            ("audit-parquet", "audit FILE --size 500 --seed 0", "parquet", 10**6, None),
            ("sample", "sample FILE --size 500 --output sample.csv", "csv", 10**6, 1.5),
            ("median", "median FILE", "csv", 100_000, None),
            ("kmedian", "kmedian FILE -k 5", "csv", 100_000, None),
            ("fair", "fair FILE --groups g -k 3", "csv", 10_000, None),
            ("recheck", "recheck audit.json FILE", "csv", 10_000, None),
        )
    ),
    *(
        Benchmark(
            f"command-{line.split()[0]}",
            f"coresets {line}",
            "importing z3",
            None,
            partial(_on_claims, line),
        )
        for line in (
            "check claim.py",
            "tighten constant.py --parameter K",
            "show prop-2.1b",
            "verify prop-2.1a prop-2.1b",
            "hierarchy",
            "experiment 3 --runs 2",
        )
    ),
]
