"""A certificate of proofs confirms only what is true, however it was edited."""

import json
import random
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from coreset_theory import InputError
from coreset_theory.claims.claimed import claimed
from coreset_theory.proofs.decoding import _Reader, confirmed_theorems
from coreset_theory.proofs.proof import InvalidProof

FIXTURES = Path(__file__).parent / "fixtures"
FROZEN = FIXTURES / "version_1.json"
JUNK = [None, True, -1, 0, 1, 2, 10**30, 0.5, "", "0", "-1", "1/0", "1e999999", "square", [], {}]


def only(name):
    document = json.loads(FROZEN.read_text(encoding="utf-8"))
    [entry] = document["proofs"] = [p for p in document["proofs"] if p["id"] == name]
    return document, entry


def restate(entry):
    entry["statement"] = claimed(_Reader(entry)._conjecture(entry["claim"])).text


def row(entry, *fields):
    entry["nodes"].append(list(fields))
    return len(entry["nodes"]) - 1


def test_version_1_is_confirmed_with_no_solver():
    code = (
        "import sys; from coreset_cli import main; main(sys.argv[1:], standalone_mode=False);"
        "assert not {'z3', 'numpy'} & set(sys.modules)"
    )
    command = [sys.executable, "-c", code, "recheck", FROZEN]
    assert subprocess.check_output(command, text=True).count("Confirmed") == 4
    assert only("with_a_lemma")[1]["lemmas"]
    assert "cuts" in {s["rule"] for s in only("by_cuts")[1]["goals"][0]["steps"]}
    assert [only(f"by_{n}")[1]["tail"]["rule"] for n in ("markov", "hoeffding")] == [
        "markov",
        "hoeffding",
    ]


def test_check_writes_what_recheck_confirms(coresets, tmp_path):
    out = tmp_path / "proofs.json"
    assert coresets("check", FIXTURES / "claims.py", "--certificate", out).exit_code == 0
    assert coresets("recheck", out).output.count("Confirmed") == 4


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [("with_a_lemma", "2", "1"), ("by_cuts", "2", "1"), ("by_markov", "4", "1"),
     ("by_markov", "3/4", "99/100"), ("by_hoeffding", "20", "2"), ("by_hoeffding", "9/10", "1")],
)  # fmt: skip
def test_a_constant_made_false_is_refused(name, old, new):
    document, entry = only(name)
    entry["nodes"][entry["nodes"].index(["Constant", old])][1] = new
    restate(entry)
    with pytest.raises(InvalidProof):
        confirmed_theorems(document)


def test_a_cost_cannot_hide_another_power():
    document, entry = only("with_a_lemma")
    next(node for node in entry["nodes"] if node[0] == "Cost")[-1] = entry["claim"]["power"] + 1
    with pytest.raises(InvalidProof, match="states another formula"):
        confirmed_theorems(document)


def test_a_size_cannot_contradict_the_number_of_draws():
    document, entry = only("by_markov")
    more = [row(entry, "Parameter", "|Q|"), row(entry, "Constant", "1")]
    entry["claim"]["sample"][0] = row(entry, "Arithmetic", "+", more)
    with pytest.raises(InvalidProof, match="not in the language"):
        confirmed_theorems(document)


def test_an_id_cannot_forge_a_line():
    document, entry = only("by_markov")
    entry["id"] = "mine: 1 < 0\nConfirmed other"
    with pytest.raises(InvalidProof):
        confirmed_theorems(document)


@pytest.mark.parametrize(("depth", "operator"), [(12, "^"), (60, "*"), (5000, "max")])
def test_a_tower_is_refused(depth, operator):
    document, entry = only("by_markov")
    top = eight = row(entry, "Constant", "8")
    for _ in range(depth):
        top = row(entry, "Arithmetic", operator, [top, top if operator == "*" else eight])
    entry["tail"]["arguments"][0] = top
    with pytest.raises(InvalidProof):
        confirmed_theorems(document)


def places(value):
    if isinstance(value, list | dict):
        for key in range(len(value)) if isinstance(value, list) else value:
            yield value, key
            yield from places(value[key])


@pytest.mark.parametrize("count", [60, pytest.param(2000, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", ["with_a_lemma", "by_cuts", "by_markov", "by_hoeffding"])
def test_a_mutant_is_refused_or_says_the_same(name, count):
    rng, confirmed = random.Random(0), 0
    for _ in range(count):
        document, entry = only(name)
        statement = entry["statement"]
        parent, key = rng.choice(list(places(entry)))
        if (kind := rng.randrange(4)) == 0:
            del parent[key]
        elif kind == 1 and isinstance(parent, list):
            parent.reverse()
        else:
            parent[key] = rng.choice(JUNK)
        with suppress(InvalidProof, InputError):
            [theorem] = confirmed_theorems(document)
            assert claimed(theorem.conjecture).text == statement
            confirmed += 1
    assert confirmed < count / 3
