"""Puts a question to the engine on behalf of a command."""

import textwrap
from typing import Any

import click

from boresight.cli.output import printable
from boresight.errors import IllegalError, InvalidError, UnsupportedError
from boresight.questions import ask

Answer = dict[str, Any]

_ERRORS = {error.kind: error for error in (InvalidError, IllegalError, UnsupportedError)}


def given(flags: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in flags.items() if value is not None}


def answer(name: str, fields: dict[str, Any]) -> Answer:
    """The answer as `ask` gives it; a failure is raised."""
    result = ask({"ask": name, **given(fields)})
    if error := result.get("error"):
        raise _ERRORS[error["kind"]](error["message"], field=error["field"], rule=error["rule"])
    return result


def echo_wrapped(text: str, indent: str = "  ") -> None:
    for line in textwrap.wrap(printable(text), 80, subsequent_indent=indent, break_on_hyphens=False):
        click.echo(line)


def echo_notes(result: Answer) -> None:
    if result["assumptions"]:
        echo_wrapped("Assumed: " + "; ".join(line.removesuffix(".") for line in result["assumptions"]) + ".")
    for warning in result["warnings"]:
        echo_wrapped(f"Warning: {warning}")
