"""The `boresight` command. It builds questions and shows answers, and holds no rules."""

import os
import sys
from importlib import import_module
from typing import Any

import click

from boresight import __version__
from boresight.errors import BoresightError

# Each is a module here with a `command`, loaded only when it runs, so that one shot starts quickly.
COMMANDS = ("shot", "phase", "best", "duel", "table", "units", "aim", "he", "oba", "batch", "ask", "serve")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            result = super().invoke(ctx)
            sys.stdout.flush()
        except BoresightError as error:
            click.echo(f"{error.kind}: {error}", err=True)
            ctx.exit(1)
        except KeyboardInterrupt:
            ctx.exit(130)
        except BrokenPipeError:
            # Python flushes standard output again as it exits, and would complain then.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(141)
        return result


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="boresight")
def main() -> None:
    """Referee and exact odds for ordnance in Advanced Squad Leader.

    \b
    Example:
      boresight shot 75L --range 6 --target squad --terrain stone-building
    """
