import csv
import json
from pathlib import Path

import duckdb
import numpy as np
import pytest

from stable_coresets.io import ReadOptions, read_coreset, read_points
from stable_coresets.io.formats import delimited, parts

FIXTURE = Path(__file__).parents[1] / "fixtures" / "coreset-v1.csv"
DATA = 'name,=x,y\n=cmd(),0.1,1\n"b,\n""c",2,1e-30\n\'q,0.30000000000000004,2\nd,7,-4\n'


@pytest.fixture
def run(coresets, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("data.csv").write_text(DATA)

    def run(command, status=0, stdin=None):
        result = coresets(command, "--json", stdin=stdin)
        assert result.exit_code == status, (result.output, result.exception)
        return result.stderr if status else json.loads(result.stdout)

    return run


def stored(name="q.csv"):
    with Path(name).open(newline="") as file:
        return list(csv.reader(file))


@pytest.mark.parametrize("output", ["q.csv", "q.parquet"])
@pytest.mark.parametrize("text", [DATA, f"x,y\n{2**62 + 1},1\n3,{2**53}\n5,6\n7,8\n"])
def test_the_rows_come_back_exactly(run, text, output):
    Path("data.csv").write_text(text)
    run(f"sample data.csv --size 4 --without-replacement --output {output}")
    data = read_points("data.csv")
    coreset = read_coreset(output, data)
    assert sorted(coreset.points.tolist()) == sorted(data.points.tolist())
    assert coreset.weights.tolist() == [1] * 4


def test_text_stays_text_and_audit_needs_no_options(run):
    run("sample - --size 30 --seed 3 --output q.csv", stdin=DATA)
    header, *rows = stored()
    assert header[2:] == ["'=x", "y", "name"]
    names = {("0", "'=cmd()"), ("1", 'b,\n"c'), ("2", "''q"), ("3", "d")}
    assert {(row[0], row[4]) for row in rows} == names
    audited = run("audit data.csv --coreset q.csv")
    drawn = run("audit data.csv --size 30 --seed 3")
    assert audited["strong"]["lower"] == pytest.approx(drawn["strong"]["lower"])


def test_version_1_is_read_and_a_later_one_is_refused(run):
    coreset = read_coreset(FIXTURE, read_points("data.csv"))
    assert (coreset.points.tolist(), coreset.weights.tolist()) == ([[0.1, 1], [7, -4]], [1.5, 2.5])
    Path("q.csv").write_text(FIXTURE.read_text().replace("_v1_", "_v2_"))
    assert "version 1" in run("audit data.csv --coreset q.csv", 2)


@pytest.mark.parametrize("name", ["long.csv", "long.parquet", "long.npy"])
def test_a_file_read_in_parts_gives_each_complete_row_once(run, monkeypatch, name):
    monkeypatch.setattr(delimited, "CHARACTERS_PER_PART", 12_000)
    monkeypatch.setattr(parts, "CELLS_PER_PART", 2048)
    P = np.arange(3000.0)[:, None] * [1, 2]
    P[[5, 2500], 1] = P[1024:2048, 1] = np.nan
    np.save("long.npy", P)
    Path("long.csv").write_text("x,y,t\n" + "".join(f'{x},{y},"a\n{x}"\n' for x, y in P))
    duckdb.sql("COPY (FROM 'long.csv') TO 'long.parquet'")
    complete = np.flatnonzero(~np.isnan(P[:, 1]))
    options = f"--size {complete.size} --without-replacement --drop-missing --output q.csv"
    options += " --keep-counters"
    assert run(f"sample {name} {options}")["dropped_rows"] == 1026
    rows = stored()[1:]
    assert sorted(int(row[0]) for row in rows) == complete.tolist()
    assert all(float(row[2]) == int(row[0]) for row in rows)
    assert name.endswith("npy") or all(row[4] == f"a\n{row[0]}.0" for row in rows)


def test_an_error_in_a_late_part_names_the_row_of_the_file(run, monkeypatch):
    monkeypatch.setattr(delimited, "CHARACTERS_PER_PART", 2000)
    Path("late.csv").write_text("x,y\n" + "1,2\n" * 1500 + "1,oops\n")
    assert "data row 1,501" in run("sample late.csv --size 2 --output q.csv", 2)
    assert not Path("q.csv").exists()


@pytest.mark.parametrize("way", ["--certify", pytest.param("--smallest", marks=pytest.mark.slow)])
def test_the_stored_coreset_has_the_certified_guarantee(run, way):
    np.save("p.npy", np.random.default_rng(0).lognormal(size=(600, 3)))
    summary = run(f"sample p.npy --weights 3 --eps 0.02 --eta 0.2 {way} --output q.csv")
    assert summary["m"] < 600
    assert run("audit p.npy --weights 3 --coreset q.csv --eps 0.02")["stable"]["upper"] <= 0.2
    total = read_points("p.npy", ReadOptions(weights="3")).weights.sum()
    assert sum(float(row[1]) for row in stored()[1:]) == pytest.approx(total)


def test_the_planned_size_is_drawn(run):
    size = run("size --eps 1/30 --eta 0.8 --dimension 11")
    assert (size["size"], size["paper_size"]) == (81, 32_462)
    assert run("sample data.csv --eps 1/30 --eta 0.8 --output q.csv")["m"] == 81


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--eps 0.1", "both --eps and --eta"),
        ("--size 2 --certify", "--size goes with none"),
        ("--eps 0.1 --eta 0.1 --certify", "larger than eps"),
        ("--eps 0.1 --eta 0.2", "--certify"),
        ("--eps 1e999999999 --eta 1", "not a number"),
        ("--eps 0.01 --eta 1 --metric linf", "negative type"),
        ("--eps 0.01 --eta 1 --metric l2 --smallest", "l1 only"),
        ("--size 5 --without-replacement", "5 of 4"),
        ("--size 100000000", "limit"),
        ("--size 2 --output data.csv", "overwrite"),
        ("--size 2 --output q.xlsx", ".csv or .parquet"),
    ],
)
def test_refusals(run, options, cause):
    output = "" if "--output" in options else "--output q.csv"
    assert cause in run(f"sample data.csv {output} {options}", 2)
    assert not Path("q.csv").exists()


WORDS = {
    "kendall": "=a,b,c\nc,b,=a\nb,=a,c\n",
    "hamming": "A,C\nG,T\nA,T\n",
    "jaccard": "milk,bread\n@tea\nmilk,@tea,jam\n",
    "jaccard --no-baskets --no-header": "1,0,1\n0,1,1\n1,1,0\n",
    "tree --tree edges.csv": "a\nb\nc\n",
    "matrix --distances matrix.csv": "0\n1\n2\n",
    "l2": "1,2\n3,5\n0,1\n",
}


@pytest.mark.parametrize("metric", WORDS)
def test_audit_confirms_a_certified_sample_in_other_metrics(run, metric):
    Path("p.csv").write_text(WORDS[metric] * 40)
    Path("edges.csv").write_text("a,b\nb,c\n")
    Path("matrix.csv").write_text("0,1,2\n1,0,1\n2,1,0\n")
    common = f"p.csv --metric {metric} --eps 0.05"
    m = run(f"sample {common} --eta 0.6 --certify --output q.csv")["m"]
    report = run(f"audit {common} --coreset q.csv")
    assert report["m"] == m < 120
    assert report["stable"]["upper"] <= 0.6
    assert {cell.lstrip("'") for row in stored()[1:] for cell in row[2:]} - {""} <= set(
        WORDS[metric].replace("\n", ",").split(",")
    )


@pytest.mark.parametrize("how", ["--size 3", "--eps 0.02 --eta 0.5 --certify"])
def test_only_the_columns_asked_for_are_written(run, how):
    run(f"sample data.csv --columns y {how} --output q.csv")
    assert stored()[0][2:] == ["y"]
    run(f"sample data.csv {how} --output q.csv")
    assert stored()[0][2:] == ["'=x", "y", "name"]


def test_a_stray_quote_does_not_join_the_parts(run, monkeypatch):
    monkeypatch.setattr(delimited, "CHARACTERS_PER_PART", 2000)
    Path("p.csv").write_text('item,x\n5" disk,2\n' + "tape,3\n" * 3000)
    assert run("sample p.csv --size 3 --output q.csv")["n"] == 3001


@pytest.mark.parametrize("twice", ["--columns y --columns =x", "--header --no-header", "--size=3"])
def test_an_option_given_twice_is_refused(run, twice):
    assert "given 2 times" in run(f"sample data.csv --size 2 {twice} --output q.csv", 2)
