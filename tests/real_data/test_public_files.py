"""Audits of public data sets. CORESETS_DATA names the folder that holds them."""

import json
import os
from pathlib import Path

import pytest

from coreset_theory.certificates.certificate import NOTIONS

FOLDER = os.environ.get("CORESETS_DATA")
pytestmark = [pytest.mark.slow, pytest.mark.skipif(not FOLDER, reason="CORESETS_DATA is not set")]


@pytest.mark.parametrize(
    ("name", "shape"),
    [
        ("taxis.csv", (6_433, 6)),
        ("adult.csv.gz", (48_842, 6)),
        ("bank-additional-full.csv.gz", (41_188, 10)),
        ("zipcodes.csv.gz", (42_049, 3)),
        ("matrix.mtx.gz", (507, 1_107)),
    ],
)
def test_an_audit_closes_and_is_confirmed(coresets, tmp_path, name, shape):
    data, certificate = str(Path(FOLDER, name)), str(tmp_path / "c.json")
    options = ["--size", "200", "--certificate", certificate, "--json"]
    report = json.loads(coresets("audit", data, *options).stdout)
    assert (report["n"], report["d"]) == shape
    assert all(report[notion]["upper"] - report[notion]["lower"] < 1e-6 for notion in NOTIONS)
    assert coresets("recheck", certificate, data).exit_code == 0
