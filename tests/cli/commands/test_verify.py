import json
from dataclasses import replace

import pytest

from coreset_checks import ledger
from coreset_theory import Verdict


def test_json_has_the_counterexample_in_exact_numbers(coresets):
    outcome = coresets("verify", "prop-2.1a", "weak-implies-stable", "--json")
    proved, refuted = json.loads(outcome.stdout)
    assert outcome.exit_code == 0
    assert (proved["verdict"], proved["counterexample"]) == ("proved", None)
    counterexample = refuted["counterexample"]
    assert len(counterexample["distances"]) == len(counterexample["sets"]["Q"]) == 3
    assert isinstance(counterexample["parameters"]["eps"], str)
    assert counterexample["sets"]["P"][counterexample["median"]] > 0


def test_show_prints_both_sides(coresets):
    outcome = coresets("show", "stable-implies-strong")
    assert outcome.exit_code == 0
    assert "cost(x, Q)" in outcome.stdout
    assert "strong(P, Q, 1/2) fails" in outcome.stdout


def test_an_unexpected_verdict_exits_1(coresets, monkeypatch):
    [statement] = ledger.statements(["prop-2.1a"])
    monkeypatch.setattr(ledger, "ledger", lambda: [replace(statement, expect=Verdict.REFUTED)])
    outcome = coresets("verify")
    assert outcome.exit_code == 1
    assert "EXPECTED refuted" in outcome.stdout


def test_an_unknown_id_exits_2(coresets):
    outcome = coresets("show", "thm-3.11")
    assert outcome.exit_code == 2
    assert "did you mean thm-3.1?" in outcome.stderr


def test_the_list_shows_the_key_notes_only(coresets):
    listed = coresets("verify prop-2.1a --thorough --timeout 2").stdout
    assert "cvc5 confirms the proof" in listed
    assert "hypotheses" not in listed


@pytest.mark.slow
def test_a_thorough_run_says_that_it_sampled_a_proved_theorem(coresets):
    [row] = json.loads(coresets("verify thm-5.5 --thorough --json").stdout)
    assert row["verdict"] == "proved"
    assert any(note.startswith("also sampled: ") for note in row["notes"])


def test_show_names_the_lemmas(coresets):
    assert "lemma     movement" in coresets("show fair-movement").stdout
    assert json.loads(coresets("show fair-movement --json").stdout)["lemmas"] == ["movement"]
