import subprocess
import sys

import matplotlib

from coreset_checks.reporting.plotting import new_figure, save_figure


def test_log_axes_have_plain_labels(tmp_path):
    figure = new_figure(3, 2)
    axes = figure.add_subplot()
    axes.loglog([0.01, 1000], [200, 700])
    axes.set_xticks([0.01, 1000])
    save_figure(figure, tmp_path / "log.svg")
    assert "mathdefault" not in (tmp_path / "log.svg").read_text()
    assert "0.01" in [label.get_text() for label in axes.get_xticklabels()]
    assert "300" in [label.get_text() for label in axes.get_yticklabels(minor=True)]


def test_the_users_matplotlib_is_left_alone():
    code = (
        "import matplotlib; before = dict(dict.items(matplotlib.rcParams));"
        "from coreset_checks import experiments; experiments.find('3');"
        "assert dict(dict.items(matplotlib.rcParams)) == before"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_dollars_are_text_and_an_svg_is_the_same_each_time(tmp_path):
    bad_math = r"$\frac{$"
    for name in ("a.svg", "b.svg"):
        figure = new_figure(3, 2)
        axes = figure.add_subplot(title=bad_math, xlabel=bad_math)
        axes.plot([0, 1], "o", label=bad_math)
        axes.set_yticks([0, 1], [bad_math, "b"])
        figure.legend()
        save_figure(figure, tmp_path / name)
    assert (tmp_path / "a.svg").read_bytes() == (tmp_path / "b.svg").read_bytes()
    assert matplotlib.rcParams["text.parse_math"]
