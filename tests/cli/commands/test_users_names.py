import csv

import pytest


@pytest.mark.slow
def test_output_counts_dropped_rows_and_keeps_names_as_text(coresets, tmp_path):
    names = "=x'); DROP TABLE cells;--,$\\frac{$\x1b[2J"
    path, out = tmp_path / "data.csv", tmp_path / "out.csv"
    path.write_text(f"{names},y\n1,$\\a$,1\n,b,2\n3,b,\n4,b,4\n5,$\\a$,5\n")
    common = [path, "--drop-missing", "--output", out]
    groups = ["--groups", names.split(",")[1].upper(), "--plot", tmp_path / "plot.svg"]
    for command, rows in [
        (["kmedian", "-k", 1], "145"),
        (["fair", "-k", 1, *groups], "145"),
        (["sample", "--metric", "hamming", "--size", 3, "--without-replacement"], "034"),
    ]:
        outcome = coresets(*command, *common)
        assert outcome.exit_code == 0, outcome.output
        assert "\x1b" not in outcome.output
        header, *written = csv.reader(out.read_text().splitlines())
        assert sorted(row[0] for row in written) == list(rows)
    assert header[2].startswith("'=x")
    assert "\x1b" not in (tmp_path / "plot.svg").read_text()
