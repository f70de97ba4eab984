"""Hands several options to a command as one dataclass."""

from __future__ import annotations

import functools
import pkgutil
from collections.abc import Callable
from dataclasses import fields
from typing import Any

Command = Callable[..., None]
Decorator = Callable[[Command], Command]


def option_group(argument: str, kind: type | str, *options: Decorator) -> Decorator:
    """Declare `options`, and pass the values named by the fields of `kind` as one `argument`.

    A field may also be an option or a group that is declared higher above the command.
    `kind` may be "module:Class", which is imported only when the command runs, so that --help
    loads no NumPy.
    """

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def with_group(**given: Any) -> None:
            group = pkgutil.resolve_name(kind) if isinstance(kind, str) else kind
            values = {field.name: given.pop(field.name) for field in fields(group)}
            command(**given, **{argument: group(**values)})

        decorated: Command = with_group
        for option in reversed(options):
            decorated = option(decorated)
        return decorated

    return decorate
