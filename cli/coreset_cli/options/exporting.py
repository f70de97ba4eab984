"""The options that write results in other forms."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import click

from coreset_cli.reports.output import printable
from coreset_cli.reports.verdicts import Command
from coreset_theory.errors import InputError

if TYPE_CHECKING:
    from coreset_checks.reporting.results import Result
    from coreset_theory import Claim

TERMINAL = Path("-")
_TEXTS = {
    "latex": "Print the counterexamples as LaTeX, or write them to OUT.",
    "pytest": "Write the counterexamples to OUT as regression tests, or print them.",
    "smtlib": "Write the proofs to OUT as SMT-LIB queries, or print them.",
}


def export_options(command: Command) -> Command:
    """--plot, --latex, --pytest and --smtlib."""
    path = click.Path(path_type=Path, allow_dash=True)
    for name, words in reversed(_TEXTS.items()):
        optional = {"is_flag": False, "flag_value": "-", "metavar": "[OUT]"}
        command = click.option(f"--{name}", type=path, help=words, **optional)(command)  # type: ignore[arg-type]
    drawn = "Draw the counterexamples in OUT (.png, .svg or .pdf)."
    return click.option("--plot", type=path, metavar="OUT", help=drawn)(command)


@dataclass(frozen=True)
class Exports:
    """Where each form goes. `source` is the user's file of claims, which is never overwritten."""

    targets: dict[str, Path]
    source: Path | None

    @staticmethod
    def requested(
        options: dict[str, Path | None], as_json: bool, source: Path | None = None
    ) -> Exports:
        """Checks every path, so that a wrong one is refused before the long work."""
        exports = Exports({name: path for name, path in options.items() if path}, source)
        files = [path.resolve() for path in exports.targets.values() if path != TERMINAL]
        if len(set(files)) < len(files):
            raise InputError("two outputs have the same path; give each its own")
        for name, path in exports.targets.items():
            if name == "plot":
                from coreset_checks.reporting.plotting import check_plot_path

                check_plot_path(path, exports._inputs)
            elif path != TERMINAL:
                from stable_coresets.io import check_output

                check_output(path, inputs=exports._inputs)
            elif as_json:
                raise InputError(f"--json prints nothing else; give --{name} a file to write")
        return exports

    @property
    def _inputs(self) -> list[Path]:
        return [self.source] if self.source else []

    def write(self, claims: Sequence[Claim], results: list[Result]) -> None:
        """Write each form that has something in it, and say so of each that has not."""
        refuted = [(c, r) for c, r in zip(claims, results, strict=True) if r.counterexample]
        for name, path in self.targets.items():
            if not (any(r.smtlib for r in results) if name == "smtlib" else refuted):
                nothing = "proved" if name == "smtlib" else "refuted"
                click.echo(f"--{name} wrote nothing, since nothing was {nothing}.", err=True)
            elif name == "plot":
                from coreset_checks.reporting.drawing import drawing
                from coreset_checks.reporting.plotting import save_figure

                save_figure(drawing(refuted), path, self._inputs)
            elif path == TERMINAL:
                click.echo(self._text(name, results, Path.cwd()))
            else:
                from stable_coresets.io import write_atomically

                with write_atomically(path, inputs=self._inputs) as target:
                    target.write_text(self._text(name, results, path.parent), encoding="utf-8")

    def _text(self, name: str, results: list[Result], folder: Path) -> str:
        from coreset_checks.reporting.latex import latex
        from coreset_checks.reporting.regression import regression_tests

        if name == "smtlib":
            scripts = (
                f"; {printable(r.id)}: unsat means proved\n{r.smtlib}" for r in results if r.smtlib
            )
            return "(reset)\n".join(scripts)
        return latex(results) if name == "latex" else regression_tests(results, self.source, folder)
