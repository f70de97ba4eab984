"""`coresets recheck`."""

from __future__ import annotations

from pathlib import Path

import click

from coreset_cli.options.common import json_option
from coreset_cli.options.data import FILE
from coreset_cli.reports.data import data_json, data_lines
from coreset_cli.reports.output import print_json, print_lines
from coreset_theory.certificates import MAX_BYTES, WrongCertificate, confirm, limit_bytes, loads
from coreset_theory.certificates.certificate import NOTIONS
from coreset_theory.errors import InputError


@click.command()
@click.argument("certificate_file", metavar="CERTIFICATE", type=FILE)
@click.argument("data_file", metavar="DATA", type=FILE)
@json_option
def recheck(certificate_file: Path, data_file: Path, as_json: bool) -> None:
    """Confirm an audit's bounds in exact arithmetic, with none of the audit's code.

    Exits with 1 if the certificate is wrong or was edited, or if DATA's values have changed.
    """
    try:
        _recheck(certificate_file, data_file, as_json)
    except WrongCertificate as wrong:
        if as_json:
            print_json({"confirmed": False, "reason": str(wrong)})
        else:
            click.echo(f"NOT confirmed: {wrong}")
        raise click.exceptions.Exit(1) from wrong


def _recheck(certificate_file: Path, data_file: Path, as_json: bool) -> None:
    from stable_coresets.certifying import point_set_of
    from stable_coresets.core.report_text import bounds_lines
    from stable_coresets.io import ReadOptions, read_by_column, read_points
    from stable_coresets.io.large.columnwise import is_large

    certificate = loads(_contents(certificate_file))
    options = ReadOptions.from_json(certificate.loading)
    data = (read_by_column if is_large(data_file, options) else read_points)(data_file, options)
    median = confirm(certificate, point_set_of(data)).reference_is_median
    (n, d), m = data.shape, certificate.coreset.size
    bounds = {notion: getattr(certificate, notion) for notion in NOTIONS}
    if as_json:
        intervals = {name: {"lower": b.lower, "upper": b.upper} for name, b in bounds.items()}
        summary = {"confirmed": True, "n": n, "m": m, "d": d, "eps": certificate.eps}
        print_json({**summary, **data_json(data), **intervals, "reference_is_median": median})
        return
    lines = [
        "Confirmed in exact arithmetic: every lower and upper bound holds.",
        f"data: {data_file}, n = {n:,}, d = {d:,}",
        *data_lines(data),
        f"coreset: from the certificate, m = {m:,}",
        "",
        *bounds_lines(bounds, certificate.eps, median),
    ]
    print_lines(lines)


def _contents(path: Path) -> bytes:
    try:
        limit_bytes(path.stat().st_size)
        with path.open("rb") as file:
            # A pipe has no size, and a bounded read sets aside the whole bound.
            return file.read() if path.is_file() else file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
