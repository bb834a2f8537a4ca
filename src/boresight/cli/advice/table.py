"""`boresight table`: kill chances by range and facing, for one pair or for two sides."""

import csv
import io
import sys
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, TextIO

import click

from boresight.cli.advice.card import MOST_CELLS, card
from boresight.cli.advice.table_question import FACINGS, RANGES, table_question
from boresight.cli.common.asking import answer, echo_notes
from boresight.cli.common.fact_flags import with_facts
from boresight.cli.common.flags import AMMO, DATE, DRM, HINDRANCE, PHASE, Flag, naming_flags, with_flags
from boresight.cli.common.layout import echo_table, echo_wrapped
from boresight.cli.common.output import echo_json, json_option, percent, styled
from boresight.cli.common.unit_names import unit_name
from boresight.core.errors import InvalidError
from boresight.formats import storage
from boresight.formats.shapes import read_as
from boresight.formats.sheets.writing import safe_cell
from boresight.questions.advice.table import Cell, Matchups, Table

_FLAGS = with_facts(
    Table,
    Flag("--nationality", "firer.nationality", "NAME", "Of the firers."),
    Flag("--morale", "target.morale", "N", "Of the targets; Infantry needs it."),
    Flag("--terrain", "target.terrain", "NAME", "Of the targets."),
    Flag("--horizon", "horizon", "NAME", "fire-phase (default) or shot."),
    DATE,
    PHASE,
    AMMO,
    HINDRANCE,
    DRM,
    Flag("--then-intensive-fire", "then_intensive_fire", None, "One more shot after ROF."),
    # Its ranges and facings take the place of these.
    without=[
        "target.facing",
        *[f"{side}.{name}" for side in ("firer", "target") for name in ("hex", "ca", "tca")],
    ],
)
# One for each fifth of the chance.
_COLORS = (None, "blue", "cyan", "yellow", "red")
_LONG_RUN = 2_000


@click.command()
@click.argument("firers", nargs=-1, required=True)
@click.option(
    "--at", "--target", "targets", multiple=True, required=True, metavar="NAME", help="Repeat for more."
)
@click.option("--ranges", help=f"A list, with spans: 1-6,12 (default {RANGES}).")
@click.option("--facings", help=f"A list (default {FACINGS}).")
@with_flags(*_FLAGS, example="targets.0.hull_down=yes")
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
      boresight table Tiger --at Panther --set target.hull_down=yes
    """
    printed = str(csv_path) == "-"
    if as_json and printed:
        raise InvalidError("only one of the two can be printed; give --csv a file", field="--json")
    with naming_flags(_FLAGS):
        question = table_question(_FLAGS, values)
        if as_json:
            result = answer("table", question)
            if csv_path or html_path:
                _write(Matchups(read_as(question, Table)), csv_path, html_path)
            return echo_json(result)
        matchups = Matchups(read_as(question, Table))
        if csv_path or html_path:
            _write(matchups, csv_path, html_path)
        else:
            _show(matchups, iter(_with_progress(matchups, to_screen=True)))
    if not printed:
        names = {
            f"{side}.{place}": unit_name(unit)
            for side in ("firers", "targets")
            for place, unit in enumerate(question[side])
        }
        echo_notes({"assumptions": matchups.assumptions, "warnings": matchups.warnings}, names)
    return None


def _write(matchups: Matchups, csv_path: Path | None, html_path: Path | None) -> None:
    if html_path and matchups.size > MOST_CELLS:
        raise InvalidError(f"a card holds at most {MOST_CELLS:,} cells; use --csv", field="--html")
    cells = _with_progress(matchups, to_screen=str(csv_path) == "-")
    if html_path:
        cells = list(cells)
        with storage.replacing(html_path) as file:
            file.write(card(matchups, cells))
    if str(csv_path) == "-":
        if isinstance(sys.stdout, io.TextIOWrapper):
            # The same bytes as in a file, whatever the code page.
            sys.stdout.reconfigure(encoding="utf-8", errors="replace")
        _write_csv(cells, sys.stdout)
    elif csv_path:
        with storage.replacing(csv_path) as file:
            _write_csv(cells, file)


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
    span = "one shot" if matchups.question.horizon == "shot" else "a fire phase"
    forbidden = False
    while pair := list(islice(cells, len(matchups.question.ranges) * facings)):
        echo_wrapped(f"{pair[0].firer} at {pair[0].target}: kill chance in {span}", bold=True)
        rows = [[pair[row].facing, *map(_shaded, pair[row::facings])] for row in range(facings)]
        echo_table([["range", *(str(cell.range) for cell in pair[::facings])], *rows])
        click.echo()
        forbidden |= any(cell.forbidden_by for cell in pair)
    if forbidden:
        echo_wrapped("A rule number in a cell forbids that shot.")


def _shaded(cell: Cell) -> str:
    if cell.forbidden_by:
        return cell.forbidden_by
    color = _COLORS[min(int(cell.kill * 5), 4)]
    return styled(f"{percent(cell.kill):>5}", fg=color, reverse=bool(color))
