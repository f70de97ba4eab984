import json
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import stable_coresets as sc
from stable_coresets.core.report_text import bounds_lines

FIXTURES = Path(__file__).parents[1] / "fixtures"
FILES = {
    "data.csv": "name,x,y\na,0,1\nb,2,5\nc,3,2\nd,7,4\n",
    "weighted.csv": "x;y;w\n0;1;1\n2;5;0,5\n3;;2\n7;4;3\n",
    "q.csv": "Y,X,mass\n1,0,3\n4,7,1\n",
    "narrow.csv": "x\n1\n",
    "wide.csv": "4,5,6\n",
    "negative.csv": "x,y,w\n1,2,1\n1,2,-1\n",
    "gap.csv": "x,y\n1,2\n,3\n",
    "escape.csv": "x\x1b[2J,y\n1,2\n3,5\n",
}


@pytest.fixture
def run(coresets, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text)
    return coresets


def test_a_coreset_file_is_matched_by_name_and_weighted(run):
    result = json.loads(run("audit data.csv --coreset q.csv --coreset-weights mass --json").stdout)
    p = np.array([[0, 1], [2, 5], [3, 2], [7, 4]])
    report = sc.audit(p, p[[0, 3]], eps=0.1, coreset_weights=[3, 1])
    assert [result[key] for key in ("n", "m", "d", "columns", "eps")] == [4, 2, 2, ["x", "y"], 0.1]
    assert result["skipped_columns"] == {"name": "text"}
    assert result["stable"]["upper"] == report.stable.upper
    assert result["approximation"]["lower"] == pytest.approx(0.5)


def test_recheck_reads_the_data_as_the_audit_did(run):
    options = "--weights w --drop-missing --decimal-comma --separator ';' --columns y,x"
    audit = run(f"audit weighted.csv --size 3 {options} --certificate c.json")
    assert "rows dropped for a missing, NaN or infinite value: 1" in audit.stdout
    assert run("recheck c.json weighted.csv").exit_code == 0
    Path("weighted.csv").write_text(FILES["weighted.csv"].replace("0,5", "0,6"))
    changed = run("recheck c.json weighted.csv --json")
    assert (changed.exit_code, json.loads(changed.stdout)["confirmed"]) == (1, False)


def test_an_edited_certificate_fails(run):
    run("audit data.csv --size 3 --certificate c.json")
    fields = json.loads(Path("c.json").read_text())
    Path("c.json").write_text(json.dumps(fields, indent=2, sort_keys=True))
    assert run("recheck c.json data.csv").exit_code == 0
    fields["strong"]["upper"] /= 2
    Path("c.json").write_text(json.dumps(fields))
    assert run("recheck c.json data.csv").exit_code == 1


def test_a_version_1_certificate_is_still_confirmed(coresets):
    files = [str(FIXTURES / name) for name in ("version-1.json", "made-up.csv")]
    assert coresets("recheck", *files).exit_code == 0


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("audit absent.csv --size 2", "no such file"),
        ("audit data.csv", "--size"),
        ("audit data.csv --size 0", "positive"),
        ("audit data.csv --size 1000000000000", "limit"),
        ("audit data.csv --size 2 --eps -1", "eps"),
        ("audit data.csv --size 2 --eps nan", "eps"),
        ("audit data.csv --size 2 --metric l7", "l1"),
        ("audit data.csv --size 2 --columns x,z", "no column 'z'"),
        ("audit data.csv --size 2 --columns name", "not a number"),
        ("audit gap.csv --size 2", "--drop-missing"),
        ("audit negative.csv --size 2 --weights w", "row 2 has the negative weight"),
        ("audit data.csv --coreset negative.csv --coreset-weights w", "negative weight"),
        ("audit data.csv --coreset narrow.csv", "dimensions differ"),
        ("audit data.csv --coreset wide.csv", "dimensions differ"),
        ("audit data.csv --coreset q.csv", "--coreset-weights"),
        ("audit data.csv --size 2 --certificate data.csv", "overwrite"),
        ("audit data.csv --size 2 --certificate absent/c.json", "folder"),
        ("recheck absent.json data.csv", "No such file"),
        ("recheck data.csv data.csv", "JSON"),
    ],
)
def test_bad_input_exits_2_with_one_line_and_writes_nothing(run, line, cause):
    result = run(line)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert cause in result.stderr
    assert {path.name: path.read_text() for path in Path().iterdir()} == FILES


def test_a_column_name_cannot_control_the_terminal(run):
    assert r"x\x1b[2J" in run("audit escape.csv --size 2").stdout


def test_printing_rounds_outwards():
    text = "\n".join(bounds_lines({"weak": sc.Interval(0.12345678, 0.1234571)}, Fraction(1, 20)))
    assert "0.123456      0.123458" in text
    assert "within 5% of the best cost on the coreset is within 12.35%" in text
