import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import stable_coresets as sc

ROWS = np.arange(40.0).reshape(20, 2)
FORMS = {
    "array": ROWS,
    "frame": pd.DataFrame(ROWS, columns=["x", "y"]),
    "sparse": sparse.csr_array(ROWS),
    "sets": [set(range(k)) for k in range(20)],
    "strings": [f"{k:02}" for k in range(20)],
}


@pytest.mark.parametrize("P", FORMS.values(), ids=FORMS)
def test_samples_are_equal_if_their_rows_and_weights_are(P):
    Q, other = sc.sample(P, 7, seed=1), sc.sample(P, 7, seed=2)
    assert len(Q) == 7
    assert Q == sc.sample(P, 7, seed=1)
    assert Q != other and Q != sc.sample(P, 8, seed=1) and Q != "a sample"
    assert Q != sc.Sample(Q.indices, other.points, Q.weights)
    assert Q != sc.Sample(Q.indices, Q.points, 2 * Q.weights)


def test_every_kind_of_sample_can_be_compared():
    groups = np.eye(2)[np.arange(20) % 2]
    for draw in (
        lambda: sc.certified_sample(ROWS, 0.1, 0.5),
        lambda: sc.smallest_coreset(ROWS, 0.1, 0.5),
        lambda: sc.fair_uniform_sample(ROWS, groups, 6),
    ):
        assert draw() == draw() != sc.sample(ROWS, 3)
    U = sc.fair_uniform_sample(ROWS, groups, 6)
    assert sc.FairSample(U.indices, U.points, U.weights, 1 - U.groups) != U
