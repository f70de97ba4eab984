"""The `coresets` command. Each module of `commands` is the command of the same name."""

from __future__ import annotations

import importlib
import pkgutil
from typing import Any

import click

from coreset_cli import commands
from coreset_cli.reports.output import printable
from coreset_theory.errors import InputError


class BadInput(click.ClickException):
    """Ends the program with one line and status 2."""

    exit_code = 2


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

    def invoke(self, ctx: click.Context) -> Any:
        try:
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


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="stable-coresets")
def main() -> None:
    """Prove or refute coreset theorems, and audit coresets of real data."""
