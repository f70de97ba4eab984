"""Options that take an exact number."""

from __future__ import annotations

import re
from contextlib import suppress
from fractions import Fraction
from typing import Any

import click

_WRITTEN = re.compile(r"[-+]?(\d{1,30}/\d{1,30}|[\d.]{1,40}([eE][-+]?\d{1,2})?)")


class ExactNumber(click.ParamType[Fraction]):
    """A decimal or a fraction, of few enough digits to compute with."""

    name = "number"

    def convert(self, value: Any, param: Any, ctx: click.Context | None) -> Fraction:
        if _WRITTEN.fullmatch(str(value)):
            with suppress(ValueError, ZeroDivisionError):
                return Fraction(value)
        raise click.BadParameter(f"{value!r:.40} is not a number such as 0.05 or 1/30", ctx, param)


NUMBER = ExactNumber()
