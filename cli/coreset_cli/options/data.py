"""The options of every command that reads a data file."""

from __future__ import annotations

import csv
from pathlib import Path

import click

from coreset_cli.options.grouping import option_group

FILE = click.Path(path_type=Path, readable=False)


def split_names(_: click.Context, __: click.Parameter, value: str | None) -> tuple[str, ...] | None:
    try:
        return None if value is None else tuple(next(csv.reader([value], skipinitialspace=True)))
    except csv.Error as error:
        raise click.BadParameter("give the names on one line, separated by commas") from error


def _separator(_: click.Context, __: click.Parameter, value: str | None) -> str | None:
    return "\t" if value in ("tab", r"\t") else value


_COUNT = click.IntRange(min=0)
data_options = option_group(
    "reading",
    "stable_coresets.io:ReadOptions",
    click.option(
        "--columns",
        metavar="A,B",
        callback=split_names,
        help="Columns to use. [default: all numeric]",
    ),
    click.option("--weights", metavar="COLUMN", help="The column of the data's weights."),
    click.option(
        "--drop-missing", is_flag=True, help="Leave out rows with a gap, NaN or infinity."
    ),
    click.option("--transpose", is_flag=True, help="The matrix has a column for each point."),
    click.option("--sheet", metavar="NAME", help="The sheet of an .xlsx workbook."),
    click.option("--separator", metavar="C", callback=_separator, help="A character, or 'tab'."),
    click.option("--header/--no-header", default=None, help="Whether the first row is names."),
    click.option("--skip-lines", metavar="N", type=_COUNT, help="Lines above the table."),
    click.option("--skip-footer", metavar="N", type=_COUNT, help="Rows below the data."),
    click.option(
        "--decimal-comma/--decimal-point", default=None, help="Whether one half is 0,5 or 0.5."
    ),
    click.option("--keep-counters", is_flag=True, help="Use columns that only count the rows."),
    click.option(
        "--ignore-case/--match-case", default=None, help="Whether Milk and milk are one label."
    ),
    click.option("--encoding", metavar="NAME", default="utf-8", help="[default: utf-8]"),
)
