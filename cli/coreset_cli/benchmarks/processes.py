"""Work in a process of its own, as a user starts it, and the files that it reads."""

from __future__ import annotations

import atexit
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

from coreset_cli.benchmarks import inputs

_TIMEOUT = 180
_MAIN = "from coreset_cli import main; main()"
# A child's peak starts at its parent's, so a small process must stand between.
_PEAK = """import resource, subprocess, sys
done = subprocess.run(sys.argv[2:], stdout=subprocess.DEVNULL, timeout=float(sys.argv[1]))
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
sys.exit(done.returncode)"""


@cache
def folder() -> Path:
    """Where the processes run. It is removed at exit."""
    path = tempfile.mkdtemp(prefix="coresets-bench-")
    atexit.register(shutil.rmtree, path, ignore_errors=True)
    return Path(path)


def python(code: str, *arguments: str) -> str:
    """What the program prints. Raises RuntimeError if it fails."""
    command = [sys.executable, "-c", code, *arguments]
    done = subprocess.run(
        command, cwd=folder(), capture_output=True, text=True, timeout=_TIMEOUT + 5, check=False
    )
    if done.returncode:
        cause = done.stderr.strip().rpartition("\n")[2]
        raise RuntimeError(f"exit status {done.returncode}: {cause}")
    return done.stdout


def coresets(*arguments: str) -> str:
    return python(_MAIN, *arguments)


def resident_bytes(*arguments: str) -> int:
    """The peak of the largest process of one `coresets` command."""
    peak = python(_PEAK, str(_TIMEOUT), sys.executable, "-c", _MAIN, *arguments)
    return int(peak) * (1 if sys.platform == "darwin" else 1024)


@cache
def table_file(n: int, suffix: str) -> Path:
    """Eleven lognormal columns with six decimals, and a column `g` of three groups."""
    import duckdb

    path = folder() / f"table-{n}.{suffix}"
    columns = {f"x{i}": column.round(6) for i, column in enumerate(inputs.skewed(n).T)}
    with duckdb.connect() as connection:
        connection.register("points", columns)
        table = connection.sql("SELECT *, least(floor(x0), 2)::INTEGER AS g FROM points")
        (table.write_csv if suffix == "csv" else table.write_parquet)(str(path))
    return path


def ballots_file(n: int) -> Path:
    """Rankings of 50 items in PrefLib's format."""
    path = folder() / f"ballots-{n}.soc"
    lines = [f"1: {','.join(map(str, ballot))}" for ballot in (inputs.rankings(n) + 1).tolist()]
    path.write_text("\n".join(["# NUMBER ALTERNATIVES: 50", *lines, ""]))
    return path
