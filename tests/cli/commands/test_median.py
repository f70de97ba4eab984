import json
from pathlib import Path

import pytest

from coreset_cli.commands.median import METHODS
from stable_coresets.solvers.rankings import consensus

NAMES = "".join(f"# ALTERNATIVE NAME {k}: {name}\n" for k, name in enumerate("dcba", 1))
FILES = {
    "points.csv": "x,y,w\n0,0,1\n1,5,1\n9,2,5\n",
    "votes.csv": "d,c,b,a\nd,c,b,a\nc,d,b,a\n",
    "numbered.csv": "4,3,2,1\n4,3,2,1\n3,4,2,1\n",
    "twice.csv": "d,c,b,a\nd,c,c,a\nd,c,b,a\n",
    "votes.soc": f"# NUMBER ALTERNATIVES: 4\n{NAMES}2: 1,2,3,4\n1: 2,1,3,4\n",
    "votes.toi": f"# NUMBER ALTERNATIVES: 4\n{NAMES}2: 1,2,3\n1: {{2,1}},3\n",
    "groups.csv": "item,group\na,x\nb,x\nc,y\nd,y\n",
    "numbers.csv": "1,x\n2,x\n3,y\n4,y\n",
    "odd.csv": "a,x\nb,y\nc,y\nd,y\n",
    "stranger.csv": "e,x\na,x\nb,x\nc,y\nd,y\n",
    "baskets.csv": "tea,milk\ntea,milk,jam\nmilk,tea\n",
    "edges.csv": "a,b\nb,c\nb,d\n",
    "places.csv": "a\nc\nd\n",
}
TOP = "--top-k 2 --min-share"


@pytest.fixture
def run(coresets, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text)
    return lambda line: coresets("median", *line.split())


@pytest.mark.parametrize(
    ("line", "center", "cost"),
    [
        ("points.csv --columns x,y", [1, 2], 14 / 3),
        ("points.csv --weights w", [9, 2], 22 / 7),
        ("votes.csv --metric kendall", "dcba", 1 / 3),
        ("votes.soc", "dcba", 1 / 3),
        ("votes.soc --metric footrule", "dcba", 2 / 3),
        ("votes.toi --method mc4", "dcba", 1 / 6),
        (f"votes.soc --groups groups.csv {TOP} x=0.5", "dbca", 4 / 3),
        (f"numbered.csv --metric kendall --groups numbers.csv {TOP} 0.5", "4231", 4 / 3),
        ("baskets.csv --metric jaccard", ["milk", "tea"], 1 / 9),
        ("places.csv --metric tree --tree edges.csv", "b", 1),
    ],
)
def test_the_center_is_in_the_users_names(run, line, center, cost):
    found = json.loads(run(f"{line} --json").stdout)
    assert list(found["center"]) == list(center)
    assert [found["cost"], found["lower_bound"], found["gap"]] == pytest.approx([cost, cost, 0])
    assert "It is optimal" in run(line).stdout


def test_a_fair_sampled_consensus_is_bounded_among_fair_rankings(run):
    line = "votes.toi --groups groups.csv --parity 0"
    opt = json.loads(run(f"{line} --json").stdout)["cost"]
    assert opt == pytest.approx(2 + 1 / 6)
    found = json.loads(run(f"{line} --size 2 --json").stdout)
    assert found["lower_bound"] <= opt <= found["cost"] <= (1 + found["guarantee"]["eta"]) * opt
    text = run(f"{line} --size 2").stdout
    assert "more than the best fair ranking" in text and "unranked items are tied" in text


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("twice.csv --metric kendall", "ranks 'c' twice"),
        ("votes.soc --groups odd.csv --parity 0", "infeasible"),
        (f"votes.soc --groups groups.csv {TOP} 1", "infeasible"),
        ("votes.soc --groups stranger.csv --parity 0.5", "unknown item 'e'"),
        (f"votes.soc --groups groups.csv {TOP} z=0.5", "unknown group 'z'"),
        (f"votes.soc --groups groups.csv {TOP} x=half", "not a number"),
        ("votes.soc --parity 0.5", "go together"),
        ("votes.soc --metric l1", "metric on rankings"),
        ("votes.soc --weights w", "only --encoding"),
        ("votes.toi --metric footrule", "no rule for ties"),
        ("points.csv --method borda", "--metric kendall"),
        ("points.csv --size 2 --eta 0.1", "not both"),
    ],
)
def test_bad_input_names_its_cause(run, line, cause):
    result = run(line)
    assert result.exit_code == 2 and cause in result.stderr and not result.stdout


def test_the_methods_are_those_that_exist():
    assert METHODS == consensus.METHODS


def test_only_kemeny_takes_a_time_limit(run):
    assert run("votes.toi --time-limit 5").exit_code == 0
    refused = run("votes.toi --method mc4 --time-limit 5")
    assert refused.exit_code == 2 and "goes with the method kemeny" in refused.stderr
