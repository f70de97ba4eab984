"""Draws the implications between definitions, each arrow with its verdict."""

from __future__ import annotations

import cmath
import math
from collections.abc import Mapping, Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import FancyArrowPatch

from coreset_checks.hierarchy.findings import Arrow
from coreset_checks.hierarchy.implications import BUILT_IN, MAX_K, READING
from coreset_checks.reporting.plotting import new_figure
from coreset_checks.tightening.text import exactly

BEND = 0.1
MAX_NAME = 24
_STYLES = {
    "proved": ("tab:green", "-", 2.2, "proved"),
    "holds-in-scope": ("tab:blue", "--", 1.8, "holds in a scope"),
    "sampled": ("tab:purple", "--", 1.8, "sampled"),
    "refuted": ("#e39a9a", "-", 0.9, f"refuted even at K = {MAX_K}"),
}
_UNDECIDED = ("grey", ":", 1.4, "no verdict")


def hierarchy_figure(arrows: Sequence[Arrow]) -> Figure:
    """The built-in definitions in a ring, with a panel for each of the user's in its middle."""
    ring = {
        notion.name: cmath.rect(1, math.pi / 2 - math.tau * index / len(BUILT_IN))
        for index, notion in enumerate(BUILT_IN)
    }
    names = dict.fromkeys(name for arrow in arrows for name in (arrow.source, arrow.target))
    own = [name for name in names if name not in ring]
    columns = max(1, math.ceil(math.sqrt(len(own))))
    rows = max(1, math.ceil(len(own) / columns))
    figure = new_figure(7.5 * columns, 6.2 * rows + 0.8)
    for index, places in enumerate([ring | {name: 0j} for name in own] or [ring], start=1):
        inside = [a for a in arrows if a.source in places and a.target in places]
        _panel(figure.add_subplot(rows, columns, index), places, inside)
    used = {_style(arrow) for arrow in arrows}
    styles = [style for style in (*_STYLES.values(), _UNDECIDED) if style in used]
    keys = [Line2D([], [], color=c, ls=ls, lw=lw, label=label) for c, ls, lw, label in styles]
    figure.legend(handles=keys, loc="outside lower center", ncols=4, frameon=False, fontsize=9)
    figure.suptitle(READING, fontsize=10)
    return figure


def _panel(axes: Axes, places: Mapping[str, complex], arrows: Sequence[Arrow]) -> None:
    axes.set(xlim=(-1.3, 1.3), ylim=(-0.98, 1.15), aspect="equal")
    axes.set_axis_off()
    in_l1 = {n for n in places if all(a.space == "l1" for a in arrows if n in (a.source, a.target))}
    boxes = {}
    for name, at in places.items():
        label = name if len(name) <= MAX_NAME else f"{name[: MAX_NAME - 1]}…"
        is_own = at == 0
        if name in in_l1 and (is_own or len(in_l1) < len(places)):
            label += "\n(in ℓ1)"
        box = {
            "boxstyle": "round,pad=0.6",
            "fc": "#fff3c4" if is_own else "#f2f2f2",
            "ec": "#444444",
        }
        text = axes.text(at.real, at.imag, label, ha="center", va="center", size=12, bbox=box)
        text.set_zorder(1)  # a box has its size only once it is drawn, and the arrows need it
        boxes[name] = text.get_bbox_patch()
    for arrow in arrows:
        start, end = places[arrow.source], places[arrow.target]
        colour, dashes, width, _ = _style(arrow)
        patch = FancyArrowPatch(
            (start.real, start.imag), (end.real, end.imag),
            patchA=boxes[arrow.source], patchB=boxes[arrow.target], shrinkA=3, shrinkB=3,
            connectionstyle=f"arc3,rad={BEND}", arrowstyle="-|>", mutation_scale=16,
            color=colour, linestyle=dashes, linewidth=width, zorder=2 + width,
        )  # fmt: skip
        axes.add_patch(patch)
        middle = (start + end) / 2 - 0.5j * BEND * (end - start)
        mark = "×" if arrow.result.verdict == "refuted" else "?"
        mark = mark if arrow.constant is None else f"K = {exactly(arrow.constant)}"
        backing = {"boxstyle": "round,pad=0.12", "fc": "white", "ec": "none"}
        ink = "tab:red" if mark == "×" else colour
        centred = {"ha": "center", "va": "center", "zorder": 4 + width}
        axes.text(middle.real, middle.imag, mark, centred, color=ink, bbox=backing)


def _style(arrow: Arrow) -> tuple[str, str, float, str]:
    return _STYLES.get(arrow.result.verdict, _UNDECIDED)
