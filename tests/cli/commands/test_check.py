import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from coreset_checks.smt.cvc5_solver import second_opinion

HEAD = "from coreset_theory import *\n"
TRUE = "@claim\ndef true(i: Instance):\n    return i.opt_p >= 0\n"
FALSE = "@claim\ndef false(i: Instance):\n    return i.opt_q <= i.opt_p\n"
ENDLESS = "@claim\ndef endless(i: Instance):\n    while True:\n        pass\n"


@pytest.fixture
def mine(tmp_path):
    def write(text):
        (tmp_path / "mine.py").write_text(HEAD + text)
        return str(tmp_path / "mine.py")

    return write


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("def f(:\n", "mine.py:2: invalid syntax; correct"),
        ("x = 1\n", "mine.py:1: the file has no claims; import claim"),
        ("\nimport nothing_of_the_kind\n", "mine.py:3: ModuleNotFoundError"),
        ('@claim(space="l7")\ndef f(i: Instance): ...\n', "mine.py:2: there is no space 'l7'"),
        ("raise SystemExit(0)\n", "mine.py:2: SystemExit"),
        (
            "@claim\ndef f(i: Instance, e: Real):\n    return e > 0 and strong(i, e)\n",
            "mine.py:4: Python's `and`",
        ),
        ("@claim\ndef f(i: Instance):\n    return stable(i, 1)\n", "mine.py:4: missing a required"),
        (
            "@claim\ndef f(i):\n    return strong(i, 1)\n",
            "mine.py:2: the argument i of f needs a type",
        ),
        ("@claim\ndef f(i: Instance):\n    return i.cost(1)\n", "mine.py:4: AttributeError"),
    ],
)
def test_a_mistake_gets_its_file_line_and_remedy(coresets, mine, text, message):
    outcome = coresets("check", mine(text))
    assert outcome.exit_code == 2
    assert message in " ".join(outcome.output.split())
    assert "Traceback" not in outcome.output


def test_a_missing_file(coresets, tmp_path):
    outcome = coresets("check", tmp_path / "absent.py")
    assert (outcome.exit_code, outcome.stderr.count("\n")) == (2, 1)


def test_claims_that_raise_die_or_hang_do_not_stop_the_others(coresets, mine):
    raises = "@claim\ndef raises(i: Instance):\n    print('noise')\n    return 1 / 0\n"
    dies = "@claim\ndef dies(i: Instance):\n    import os\n    os._exit(3)\n"
    outcome = coresets("check", mine(raises + dies + ENDLESS + TRUE), "--json", "--timeout", 2)
    verdicts = [row["verdict"] for row in json.loads(outcome.stdout)]
    assert verdicts == ["error", "error", "unknown", "proved"]


def test_exit_status_and_claims_of_one_name(coresets, mine):
    assert coresets("check", mine(TRUE)).exit_code == 0
    assert coresets("check", mine(ENDLESS), "--timeout", 0.2).exit_code == 3
    outcome = coresets("check", mine(FALSE + TRUE.replace("def true", "def false")), "--json")
    assert outcome.exit_code == 1
    assert [row["id"] for row in json.loads(outcome.stdout)] == ["false[1]", "false[2]"]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_leaves_no_process(mine, tmp_path, stop):
    marker = tmp_path / "started"
    path = mine(ENDLESS.replace("    while", f"    open({str(marker)!r}, 'w').close()\n    while"))
    command = [Path(sys.executable).with_name("coresets"), "check", path]
    process = subprocess.Popen(command, start_new_session=True, stderr=subprocess.PIPE, text=True)
    while not marker.exists() and process.poll() is None:
        time.sleep(0.02)
    process.send_signal(stop)
    assert "Traceback" not in process.communicate(timeout=30)[1]
    assert process.returncode == 130
    with pytest.raises(ProcessLookupError):
        os.killpg(process.pid, 0)


def test_exports(coresets, mine, tmp_path):
    path = mine(TRUE + FALSE)
    out = {name: tmp_path / name for name in ("c.svg", "test_c.py", "c.smt2")}
    outcome = coresets(
        "check",
        path,
        "--plot",
        out["c.svg"],
        "--pytest",
        out["test_c.py"],
        "--smtlib",
        out["c.smt2"],
        "--latex",
    )
    assert r"\begin{array}" in outcome.stdout
    assert "<svg" in out["c.svg"].read_text()
    assert second_opinion(out["c.smt2"].read_text(), 10) == "unsat"

    def regression():
        names = {"__file__": str(out["test_c.py"])}
        exec(out["test_c.py"].read_text(), names)
        names["test_1_false_is_false"]()

    regression()
    mine(TRUE + FALSE.replace("i.opt_q <= i.opt_p", "i.opt_q >= 0"))
    with pytest.raises(AssertionError):
        regression()


def test_an_export_never_overwrites_the_claims(coresets, mine):
    path = mine(FALSE)
    assert coresets("check", path, "--pytest", path).exit_code == 2
    assert Path(path).read_text() == HEAD + FALSE
