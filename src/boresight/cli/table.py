"""`boresight table`: kill chances by range and facing, for one pair or for two sides."""

import csv
import re
import sys
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, TextIO

import click

from boresight import limits, storage
from boresight.cli.asking import answer, echo_notes, given
from boresight.cli.card import MOST_CELLS, card
from boresight.cli.flags import (
    AMMO,
    DATE,
    DRM,
    HINDRANCE,
    PHASE,
    Flag,
    naming_flags,
    question_from,
    with_flags,
)
from boresight.cli.output import echo_json, json_option, percent, printable, styled
from boresight.cli.spreadsheet import safe_cell
from boresight.errors import InvalidError
from boresight.questions.naming import unit_named
from boresight.questions.table import Cell, Matchups, Table
from boresight.reading.shapes import read_as

_FLAGS = (
    Flag("--horizon", "horizon", "NAME", "fire-phase (default) or shot."),
    DATE,
    PHASE,
    AMMO,
    HINDRANCE,
    DRM,
    Flag("--then-intensive-fire", "then_intensive_fire", None, "One more shot after ROF."),
)
_SPAN = re.compile(r"(\d{1,4}) ?[-–] ?(\d{1,4})", re.ASCII)
_SHADES = ((" ", None), (".", "blue"), (":", "cyan"), ("*", "yellow"), ("#", "red"))
_COLUMNS_ACROSS = 9
_LONG_RUN = 2_000


@click.command()
@click.argument("firers", nargs=-1, required=True)
@click.option(
    "--at", "--target", "targets", multiple=True, required=True, metavar="NAME", help="Repeat for more."
)
@click.option(
    "--ranges", default="1,2,6,12,18,24,30,36", show_default=True, help="A list, with spans: 1-6,12."
)
@click.option("--facings", default="front,side,rear", show_default=True)
@click.option("--nationality", metavar="NAME", help="Of the firers.")
@click.option("--morale", metavar="N", help="Of the targets; Infantry needs it.")
@click.option("--terrain", metavar="NAME", help="Of the targets.")
@with_flags(*_FLAGS)
@click.option(
    "--csv", "csv_path", type=click.Path(path_type=Path, allow_dash=True), help="Write CSV; - prints it."
)
@click.option(
    "--html", "html_path", type=click.Path(path_type=Path), help="Write a printable card with plots."
)
@json_option
def command(csv_path: Path | None, html_path: Path | None, as_json: bool, **values: Any) -> None:
    """Kill chances of FIRERS against targets, by range and facing.

    \b
    Example:
      boresight table "Pz IVH" --at "T-34 M43"
      boresight table Panther "PaK 40" --at IS-2 --at T-34/85 --html card.html
    """
    with naming_flags(_FLAGS):
        question = _question(values)
        if as_json:
            return echo_json(answer("table", question))
        matchups = Matchups(read_as(question, Table))
        if html_path and matchups.size > MOST_CELLS:
            raise InvalidError(f"a card holds at most {MOST_CELLS:,} cells; use --csv", field="--html")
        cells: Iterable[Cell] = _with_progress(
            matchups, to_screen=not (html_path or csv_path) or str(csv_path) == "-"
        )
        if html_path:
            cells = list(cells)
            with storage.replacing(html_path) as file:
                file.write(card(matchups, cells))
        if str(csv_path) == "-":
            _write_csv(cells, sys.stdout)
        elif csv_path:
            with storage.replacing(csv_path) as file:
                _write_csv(cells, file)
        elif not html_path:
            _show(matchups, iter(cells))
    if str(csv_path) != "-":
        echo_notes({"assumptions": matchups.assumptions, "warnings": matchups.warnings})
    return None


def _question(values: dict[str, Any]) -> dict[str, Any]:
    question = question_from("table", _FLAGS, values)
    del question["ask"]
    of_firers = given({"nationality": values["nationality"]})
    of_targets = given({"morale": values["morale"], "terrain": values["terrain"]})
    return question | {
        "firers": [unit_named(name) | of_firers for name in values["firers"]],
        "targets": [unit_named(name) | of_targets for name in values["targets"]],
        "ranges": list(_ranges(values["ranges"])),
        "facings": values["facings"],
    }


def _ranges(text: str) -> Iterator[object]:
    for part in text.replace(";", ",").split(","):
        if span := _SPAN.fullmatch(part.strip()):
            low, high = sorted([int(span[1]), int(span[2])])
            yield from range(low, min(high, limits.RANGE + 1) + 1)
        elif part.strip():
            yield part


def _with_progress(matchups: Matchups, *, to_screen: bool) -> Iterable[Cell]:
    if matchups.size < _LONG_RUN or not sys.stderr.isatty() or (to_screen and sys.stdout.isatty()):
        return matchups
    from rich.console import Console
    from rich.progress import track

    return track(matchups, "Working", matchups.size, console=Console(stderr=True), transient=True)


def _write_csv(cells: Iterable[Cell], file: TextIO) -> None:
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(["firer", "target", "range", "facing", "kill", "kill_exact", "forbidden_by"])
    for cell in cells:
        chance = f"{float(cell.kill):.6f}"
        names = safe_cell(cell.firer), safe_cell(cell.target)
        writer.writerow([*names, cell.range, cell.facing, chance, safe_cell(cell.kill), cell.forbidden_by])


def _show(matchups: Matchups, cells: Iterator[Cell]) -> None:
    facings = len(matchups.question.facings)
    while pair := list(islice(cells, len(matchups.question.ranges) * facings)):
        click.echo(styled(printable(f"{pair[0].firer} at {pair[0].target}"), bold=True))
        for start in range(0, len(pair), _COLUMNS_ACROSS * facings):
            block = pair[start : start + _COLUMNS_ACROSS * facings]
            click.echo("range " + "".join(f"{cell.range:>6}  " for cell in block[::facings]).rstrip())
            for row in range(facings):
                click.echo(f"{block[row].facing:<6}" + "".join(map(_shaded, block[row::facings])).rstrip())
    span = "one shot" if matchups.question.horizon == "shot" else "a fire phase"
    click.echo(f"Kill chance in {span}:  . from 20%   : 40%   * 60%   # 80%")


def _shaded(cell: Cell) -> str:
    if cell.forbidden_by:
        return f"{cell.forbidden_by:>7} "
    mark, color = _SHADES[min(int(cell.kill * 5), 4)]
    return " " + styled(f"{percent(cell.kill):>6}{mark}", fg=color, reverse=bool(color))
