"""Counterexamples as a pytest file, which fails if a claim is changed so that one stops working."""

from __future__ import annotations

import os
import pprint
import re
import textwrap
from pathlib import Path

from coreset_checks.reporting.results import Result

_FROM_FILE = """from pathlib import Path

from coreset_checks.loading import claims_in
{imports}

CLAIMS = {{claim.id: claim for claim in claims_in(Path(__file__).parent / {path!r})}}
"""
_FROM_LEDGER = """from coreset_checks.ledger import statements
{imports}

CLAIMS = {{claim.id: claim for claim in statements()}}
"""
_REPLAY = "from coreset_theory.evaluation.counterexample import still_refutes"
_CHECK = "from coreset_checks import check"


def regression_tests(results: list[Result], source: Path | None, folder: Path) -> str:
    """A test for each counterexample to the claims in `source`, for a file in `folder`."""
    refuted = [result for result in results if result.counterexample]
    imports = "\n".join(sorted({_REPLAY if _replayable(r) else _CHECK for r in refuted}))
    head = _FROM_LEDGER if source is None else _FROM_FILE
    path = source and Path(os.path.relpath(source.resolve(), folder.resolve())).as_posix()
    parts = [
        '"""Counterexamples found by stable-coresets."""\n',
        head.format(imports=imports, path=path),
    ]
    return "\n".join(parts + [_test(number, r) for number, r in enumerate(refuted, start=1)])


def _replayable(result: Result) -> bool:
    """A probability or a Python predicate is refuted by more than one instance."""
    return bool(result.counterexample and not result.counterexample.details)


def _test(number: int, result: Result) -> str:
    assert result.counterexample
    head = f"\ndef test_{number}_{re.sub('[^0-9A-Za-z]+', '_', result.id)}_is_false():\n"
    if not _replayable(result):
        return f'{head}    assert check(CLAIMS[{result.id!r}]).verdict == "refuted"\n'
    data = result.counterexample.as_json()
    places = ("size", "members") if "members" in data else ("distances", "points")
    kept = {key: data[key] for key in (*places, "sets", "mass", "parameters") if key in data}
    literal = textwrap.indent(pprint.pformat(kept, sort_dicts=False, width=75), " " * 21).lstrip()
    replay = f"assert still_refutes(CLAIMS[{result.id!r}], counterexample)"
    return f"{head}    counterexample = {literal}\n    {replay}\n"
