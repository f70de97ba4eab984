"""Fair coresets of Adult and Bank. CORESETS_DATA names the folder that holds them."""

import os
from pathlib import Path

import pytest

import stable_coresets as sc
from stable_coresets.io.points.groups import read_grouped

FOLDER = os.environ.get("CORESETS_DATA")
pytestmark = [pytest.mark.slow, pytest.mark.skipif(not FOLDER, reason="CORESETS_DATA is not set")]
FILES = {
    "adult": ("adult.csv.gz", ("sex", "marital-status")),
    "bank": ("bank-additional-full.csv.gz", ("marital", "default")),
}
# The sizes and largest errors of the program of Huang, Jiang and Vishnoi, for ε = 0.1 to 0.4.
AUTHORS = {
    ("adult", 1): {272: 0.016, 251: 0.037, 170: 0.037, 128: 0.076},
    ("adult", 2): {880: 0.004, 610: 0.005, 503: 0.013, 433: 0.013},
    ("bank", 1): {2369: 0.011, 562: 0.023, 534: 0.027, 271: 0.036},
    ("bank", 2): {409: 0.029, 280: 0.025, 230: 0.024, 194: 0.023},
}


@pytest.mark.parametrize(("name", "z"), AUTHORS)
def test_half_the_size_beats_the_authors_and_a_fifth_of_uniform(name, z, record_property):
    file, columns = FILES[name]
    data = read_grouped(Path(FOLDER, file), columns)
    X, groups, theirs = data.points, data.groups, AUTHORS[name, z]
    ours = [sc.fair_coreset(X, groups, k=3, z=z, size=size // 2) for size in theirs]
    uniform = [sc.fair_uniform_sample(X, groups, size // 2) for size in theirs]
    errors = [found.error for found in sc.fair_random_test(X, groups, ours + uniform, 3, z, 500)]
    rows = list(zip(theirs, ours, errors[:4], errors[4:], strict=True))
    for _, coreset, error, sampled in rows:
        record_property(f"size {len(coreset)}", f"{error=:.2%} {sampled=:.1%} {coreset.bound=:.2f}")
    for size, coreset, error, sampled in rows:
        assert len(coreset) <= size // 2
        assert error <= min(theirs[size], sampled / 5, coreset.bound)
