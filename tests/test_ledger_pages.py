import runpy
from dataclasses import replace
from pathlib import Path

import pytest

from coreset_checks.ledger import statements
from coreset_theory import InputError, Verdict

write_pages = runpy.run_path(Path(__file__).parents[1] / "docs/ledger_pages.py")["write_pages"]
IDS = ["prop-2.1b-beyond", "thm-3.1", "thm-3.1-step-median", "prop-4.2", "prop-4.2-repaired"]


def test_the_errata_hold_the_slips_and_nothing_else(tmp_path):
    write_pages(tmp_path, statements(IDS))
    ledger, errata = ((tmp_path / f"{n}.md").read_text("utf-8") for n in ("ledger", "errata"))
    assert all(f"`{id}` |" in ledger for id in IDS)
    assert "↳ `thm-3.1-step-median`" in ledger
    assert errata.count("\n### ") == 2
    assert "prop-2.1b-beyond" not in errata
    assert "machine scan" in errata
    assert "\nd = 1\n" in errata
    assert "`thm-3.1` stands: it is proved" in errata
    assert "`prop-4.2` is false as stated.** **`prop-4.2-repaired` has no counterexample" in errata


def test_an_unexpected_verdict_writes_no_page(tmp_path):
    [statement] = statements(["prop-4.2"])
    with pytest.raises(InputError, match="is refuted, not proved"):
        write_pages(tmp_path, [replace(statement, expect=Verdict.PROVED)])
    assert not list(tmp_path.iterdir())


def test_an_erratum_is_found_by_its_mark_and_not_by_its_words(tmp_path):
    [statement] = statements(["prop-4.2"])
    write_pages(tmp_path, [replace(statement, erratum=False)])
    assert "\n### " not in (tmp_path / "errata.md").read_text("utf-8")


def test_each_mark_names_a_statement():
    verdicts = {claim.id: claim.expect for claim in statements()}
    for claim in statements():
        assert claim.repairs is None or verdicts[claim.repairs] == Verdict.REFUTED
        assert isinstance(claim.erratum, bool) or claim.erratum in verdicts
