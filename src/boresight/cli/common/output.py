"""What all commands share in showing an answer."""

import json
import os
from fractions import Fraction
from typing import Any

import click

json_option = click.option(
    "--json", "as_json", is_flag=True, help="Print the answer as JSON, as `ask` gives it."
)


def percent(chance: Fraction | float | str) -> str:
    """A chance to one decimal, never rounded to impossible or certain."""
    value = Fraction(chance)
    if value in (0, 1):
        return f"{value * 100}%"
    return "<0.1%" if value < 0.0005 else ">99.9%" if value >= 0.9995 else f"{float(value):.1%}"


def styled(text: str, **style: Any) -> str:
    return text if os.environ.get("NO_COLOR") else click.style(text, **style)


def printable(text: str) -> str:
    """A player's text without the control characters that a terminal would obey."""
    return "".join(character if character.isprintable() else " " for character in text)


def echo_json(answer: dict[str, Any]) -> None:
    click.echo(json.dumps(answer, indent=2))


def spoken(name: str) -> str:
    return "no effect" if name == "none" else name.replace("_", " ")
