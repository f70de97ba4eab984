"""Rankings, baskets and labels as people save them."""

import json
from pathlib import Path

import pytest

KENDALL, JACCARD = "median a.csv --metric kendall", "median a.csv --metric jaccard"
RANKS = "iPhone 15,Pixel,Galaxy\n" + "2,3,1\n" * 5
TYPED = "milk,bread\nMilk,bread\nMILK,eggs\nmilk,bread\nMilk,bread\n"
BASKETS = "Milch 1,5%;Brot\nMilch 1,5%\nMilch 3,5%;Brot\nMilch 1,5%;Butter\nMilch 1,5%;Brot\n"
NAMES = "".join(f"# ALTERNATIVE NAME {k}: {name}\n" for k, name in enumerate("cab", 1))
PREFLIB = f"# NUMBER ALTERNATIVES: 3\n{NAMES}3: 1,2,3\n2: 2,3,1\n"


def counted(row, header=""):
    return header + "".join(f"{1000 + k},{row}\n" for k in range(20))


@pytest.fixture
def run(coresets, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(line, text=None):
        if text is not None:
            Path(line.split()[1]).write_text(text)
        result = coresets(f"{line} --json")
        return json.loads(result.stdout) if result.exit_code == 0 else result.stderr

    return run


@pytest.mark.parametrize(
    ("line", "text", "center"),
    [
        (f"{KENDALL} --ranks", RANKS, ["Galaxy", "iPhone 15", "Pixel"]),
        (f"{KENDALL} --orders", RANKS, "231"),
        (f"{KENDALL} --ranks", "who,a,b,c\nx,,2,1\ny,2,2,1\nz,,1.5,\n", "cba"),
        (f"{KENDALL} --ranks", counted("2,3,1", "id,a,b,c\n"), "cab"),
        (f"{KENDALL} --ranks", "2,3,1\n2,3,1\n", "312"),
        (KENDALL, "sep=,\nA,B,C\nA,B,C\nB,A,C\n", "ABC"),
        (KENDALL, "A,B,C\nA,B,C\nA,,\nB,A,\n", "ABC"),
        (KENDALL, "A\nA,B,C\nA,B,C\nB,A\n", "ABC"),
        (KENDALL, "Poll,,\nfirst,second,third\nB,A,C\nB,,\n", "BAC"),
        (KENDALL, ",0,1,2\n0,B,A,C\n1,B,A,C\n", "BAC"),
        (KENDALL, counted("B,A,C"), "BAC"),
        (f"{KENDALL} --orders", "A,B\nA,B\nA,C\n", "ABC"),
        (f"{KENDALL} --ignore-case", "A,b\na,B\nb,a\n", "Ab"),
        (f"{JACCARD} --separator ;", BASKETS, ["Brot", "Milch 1,5%"]),
        (f"{JACCARD} --ignore-case", TYPED, ["bread", "milk"]),
        (f"{JACCARD} --match-case", "a,A\na,A\na\n", "Aa"),
        (JACCARD, "0,1\n0,1,3\n0,1\n1,2\n0\n", "01"),
        (JACCARD, counted("tea,jam"), ["jam", "tea"]),
        (JACCARD, counted("1,0", "id,tea,jam\n"), ["tea"]),
        ("median a.csv --metric hamming", counted("x,y", "id,a,b\n"), "xy"),
    ],
)
def test_the_center(run, line, text, center):
    assert run(line, text)["center"] == list(center)


@pytest.mark.parametrize(
    ("line", "text", "option"),
    [
        (KENDALL, RANKS, "--ranks or --orders"),
        (KENDALL, "Q1_1,Q1_2,Q1_3\n" + "2,3,1\n" * 5, "--ranks or --orders"),
        (KENDALL, "0,1,2\n2,0,1\n2,0,1\n", "--header or --no-header"),
        (KENDALL, "A,B,C\nA,B,\nSource: a poll,,\n", "--skip-footer"),
        (KENDALL, "r1,r10,r2\nA,B,C\nA,C,B\n", "--columns"),
        (KENDALL, "A,B\nb,A\n", "--ignore-case"),
        (f"{KENDALL} --ranks", "a,b,c\n1,2,3\n2,1,3\n1,3,2\n4,6,8\n", "--skip-footer"),
        (JACCARD, BASKETS, "--separator"),
        (JACCARD, TYPED, "--ignore-case"),
        (JACCARD, "tea,jam\ntea.,jam\n", "--ignore-case"),
        (JACCARD, "tea,jam\n\uff54ea,jam\n", "--ignore-case"),
        (JACCARD, "Sales\ntea,jam\ntea\n", "--skip-lines"),
        (JACCARD, "tea,jam\ntea\nSumme,2\n", "--skip-footer"),
        (
            "median a.csv --metric hamming",
            "n,x,y\na,1,6\nb,4,5\nc,9,4\nAll,14,15\n",
            "--skip-footer",
        ),
        ("fair a.csv --groups sex -k 2", "sex,x\nf,1\nF,5\nm,2\nm,9\n", "--ignore-case"),
        ("median a.csv --ranks", RANKS, "metric on rankings"),
        ("kmedian a.soi -k 2 --metric footrule", PREFLIB + "1: 2\n", "no rule for ties"),
    ],
)
def test_a_refusal_names_the_way_out(run, line, text, option):
    message = run(line, text)
    assert isinstance(message, str) and option in message


def test_kmedian_gives_a_short_ballot_one_cluster(run):
    found = run("kmedian a.soi -k 2 --output labels.csv", PREFLIB + "1: 2\n")
    assert [found["centers"][j] for j in found["labels"]] == [list("cab"), list("abc"), list("abc")]
    assert found["cost"] == pytest.approx(0.5 / 6)
    assert Path("labels.csv").read_text().split()[1:] == [
        f"{row},{j}" for row, j in zip((1, 2, 3), found["labels"], strict=True)
    ]


def test_groups_in_any_letter_case(run):
    found = run("fair a.csv --groups sex -k 2 --ignore-case", "sex,x\nf,1\nF,5\nm,2\nM,9\n")
    assert len(found["groups"]) == 2


def test_a_coreset_files_index_and_weight_are_no_symbols(run):
    run(
        "sample a.csv --metric hamming --size 4 --output q.csv", "a,b\n" + "x,y\n" * 5 + "z,q\n" * 3
    )
    assert "a coreset already" in run("median q.csv --metric hamming")


def test_every_command_takes_preflib(run):
    assert run("kmedian a.soc -k 2", PREFLIB)["cost"] == 0
    Path("q.csv").write_text("c,a,b\n" * 3 + "a,b,c\n" * 2)
    assert run("audit a.soc --coreset q.csv")["strong"]["upper"] < 1e-9
    assert run("audit q.csv --metric kendall --coreset a.soc")["strong"]["upper"] < 1e-9
    Path("q.csv").write_text("c,a,b\n")
    assert run("audit a.soc --coreset q.csv")["strong"]["lower"] > 0.5


@pytest.mark.parametrize(
    ("data", "text"),
    [
        ("a.toi", PREFLIB + "2: {1,3}\n1: 2\n"),
        ("a.csv --metric kendall --ranks", "b,c,a\n1,,2\n2,1,1\n3,1,2\n"),
        ("a.csv --metric kendall", "x,y\nA,B\nC,\nB,C\nA,\n"),
    ],
)
def test_a_stored_sample_of_tied_ballots_is_the_one_that_audit_draws(run, data, text):
    drawn = run(f"audit {data} --size 3", text)
    run(f"sample {data} --size 3 --output q.csv")
    stored = run(f"audit {data} --coreset q.csv")
    assert stored["strong"]["upper"] == pytest.approx(drawn["strong"]["upper"])
