"""The options of the commands that check claims, and the checking that they ask for."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import click

from coreset_cli.options.common import scheduler_option, seed_option
from coreset_cli.options.grouping import option_group
from coreset_cli.reports.progress import status_line

if TYPE_CHECKING:
    from coreset_checks import Result
    from coreset_theory import Claim


@dataclass(frozen=True)
class CheckOptions:
    """The command line's options of the same names."""

    timeout: float | None
    seed: int
    thorough: bool = False
    effort: int = 0
    resume: Path | None = None
    scheduler: str | None = None

    def results(self, claims: Sequence[Claim]) -> Iterator[Result]:
        """Each verdict in turn. On a terminal, a line says which claim is being checked."""
        from coreset_checks import check_all
        from coreset_checks.running.cluster import cluster_at

        with status_line() as show, cluster_at(self.scheduler) as executor:
            results = check_all(
                claims,
                self.timeout,
                self.seed,
                self.thorough,
                effort=self.effort,
                executor=executor,
                resume=self.resume,
            )
            with closing(results):
                for number, claim in enumerate(claims, start=1):
                    show(f"[{number}/{len(claims)}] checking {claim.id} …")
                    result = next(results)
                    show("")
                    yield result


timeout_option = click.option(
    "--timeout", type=float, help="Seconds for each claim.  [default: 20, or 120 with --thorough]"
)
check_options = option_group(
    "checking",
    CheckOptions,
    click.option("--thorough", is_flag=True, help="Search further, and have cvc5 confirm proofs."),
    timeout_option,
    seed_option,
    click.option(
        "--effort",
        metavar="N",
        type=click.IntRange(0),
        default=0,
        help="Add a long exhaustive sweep, of a size from 1 to 1000. The timeout becomes a week.",
    ),
    click.option(
        "--resume",
        metavar="FILE",
        type=click.Path(path_type=Path),
        help="Keep the progress of exhaustive sweeps in FILE, and go on from it.",
    ),
    scheduler_option,
)
