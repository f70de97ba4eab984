"""The `coresets` command. Each module of `commands` is the command of the same name."""

from __future__ import annotations

import atexit
import gc
import importlib
import pkgutil
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any

import click

from coreset_cli import commands
from coreset_theory.errors import InputError
from coreset_theory.text import printable


class BadInput(click.ClickException):
    """Ends the program with one line and status 2."""

    exit_code = 2

    def show(self, file: IO[Any] | None = None) -> None:
        with suppress(OSError):  # The status is then all that can be reported.
            super().show(file)
        _close_if_broken(sys.stderr)


class Commands(click.Group):
    """Imports a command only when it is asked for, and reports bad input in one line."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [module.name for module in pkgutil.iter_modules(commands.__path__)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        module = importlib.import_module(f"{commands.__name__}.{cmd_name}")
        command: click.Command = getattr(module, cmd_name)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, rest = super().resolve_command(ctx, args)
        if command is not None and not ctx.resilient_parsing:
            _refuse_repeated_options(command, click.Context(command, ctx, name), rest)
        return name, command, rest

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _reporting_failed_io():  # --help and --version print here.
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with _reporting_failed_io():
                return super().invoke(ctx)
        except click.UsageError as error:
            raise BadInput(printable(error.format_message())) from error
        except KeyboardInterrupt:
            click.echo("Interrupted.", err=True)
            ctx.exit(130)  # not click's 1, which here means "refuted"
        except MemoryError as error:
            raise BadInput("there is not enough memory for this input") from error
        except InputError as error:
            raise BadInput(printable(str(error))) from error


def _refuse_repeated_options(command: click.Command, ctx: click.Context, args: list[str]) -> None:
    """Click would keep the last value, unless the option gathers them all."""
    _, _, given = command.make_parser(ctx).parse_args(list(args))
    for option, times in Counter(given).items():
        if times > 1 and isinstance(option, click.Option) and not (option.multiple or option.count):
            names = "/".join([*option.opts, *option.secondary_opts])
            raise click.UsageError(f"{names} is given {times} times; give it once")


@contextmanager
def _reporting_failed_io() -> Iterator[None]:
    """A full disk or a closed pipe must not end in status 1, which means "refuted"."""
    if sys.stdout is None:
        raise BadInput("standard output is closed")
    try:
        yield
    except OSError as error:
        _close_if_broken(sys.stdout)
        raise BadInput(printable(f"reading or writing failed: {error}")) from error


def _close_if_broken(stream: IO[str] | None) -> None:
    """Or else Python would flush it again at exit, print that error, and change the status."""
    if stream is None:
        return
    try:
        stream.flush()
    except OSError:
        with suppress(OSError):
            stream.close()


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="stable-coresets")
def main() -> None:
    """Prove or refute coreset theorems, and audit coresets of real data."""
    # Python's last collection walks every object of NumPy and DuckDB, and frees nothing of use.
    atexit.register(gc.freeze)
