"""Text and tables that fit the terminal. Plain strings, as rich would slow the start of every shot."""

import os
import textwrap
from collections.abc import Sequence
from typing import Any

import click

from boresight.cli.common.output import printable, styled

_NARROWEST, _USUAL = 30, 80
# Longer lines of prose are hard to follow, however wide the terminal.
_WIDEST_PROSE = 120
_GAP = "  "


def width() -> int:
    """$COLUMNS, or else the terminal's width; 80 when the output goes elsewhere."""
    # Not shutil.get_terminal_size: shutil loads three compression libraries, which every shot would wait for.
    try:
        columns = int(os.environ.get("COLUMNS") or os.get_terminal_size(1).columns)
    except (OSError, ValueError):
        columns = 0
    return max(columns or _USUAL, _NARROWEST)


def wrapped(text: str, indent: str = "  ", *, lead: str = "", room: int = _WIDEST_PROSE) -> list[str]:
    """`lead` starts the first line, and `indent` each later one."""
    columns = min(width(), room)
    return textwrap.wrap(
        printable(text), columns, initial_indent=lead, subsequent_indent=indent, break_on_hyphens=False
    )


def echo_wrapped(text: str, indent: str = "  ", *, lead: str = "", **style: Any) -> None:
    for line in wrapped(text, indent, lead=lead):
        click.echo(styled(line, **style) if style else line)


def echo_table(rows: Sequence[Sequence[str]]) -> None:
    """Each row is a name and its cells, which may be styled. Columns that do not fit go on below."""
    names = [_shortened(printable(row[0]), width() // 2) for row in rows]
    names_width = max(map(len, names))
    lines = margin = [name.ljust(names_width) for name in names]
    used = names_width
    for column in zip(*(row[1:] for row in rows), strict=True):
        lengths = [len(click.unstyle(cell)) for cell in column]
        needed = len(_GAP) + max(lengths)
        if used + needed > width() and lines is not margin:
            click.echo("\n".join(lines))
            lines, used = margin, names_width
        lines = [
            line + " " * (needed - length) + cell
            for line, cell, length in zip(lines, column, lengths, strict=True)
        ]
        used += needed
    click.echo("\n".join(lines))


def _shortened(name: str, room: int) -> str:
    """The middle goes, as the end often tells two units apart."""
    return name if len(name) <= room else f"{name[: room - 6]}...{name[-3:]}"
