import numpy as np
import pytest

import stable_coresets as sc

P, Q = [[0, 1], [2, 5], [3, 2], [7, 4]], [[0, 1], [7, 4], [3, 2]]


@pytest.mark.parametrize("metric", ["l1", "l2"])
def test_a_report_prints_as_the_command_does(coresets, tmp_path, metric):
    data, coreset = tmp_path / "p.npy", tmp_path / "q.npy"
    np.save(data, P)
    np.save(coreset, Q)
    printed = coresets("audit", data, "--coreset", coreset, "--metric", metric).output
    report = sc.audit(P, Q, metric=metric)
    findings = str(report).split("\n\n", 1)[1]
    assert findings.startswith("Least parameters")
    assert findings.replace("the report holds", "--json prints") in printed
    assert repr(report) == str(report)
