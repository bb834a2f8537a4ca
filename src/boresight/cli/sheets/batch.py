"""`boresight batch`: answer a sheet, one question a row."""

import csv
import io
import json
import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any, cast

import click

from boresight.cli.common.files import file_type, opened, size_on_disk
from boresight.cli.common.output import printable
from boresight.cli.sheets.answer_cells import COLUMNS, answer_cells, error_text, own_columns
from boresight.core.errors import BoresightError, UnsupportedError, quoted
from boresight.formats.sheets.tables import read_sheet
from boresight.formats.sheets.writing import safe_cell
from boresight.formats.streams import Record
from boresight.questions import ask
from boresight.questions.sheets.columns import is_column, is_label
from boresight.questions.sheets.rows import read_row

Answer = dict[str, Any]
Writer = Callable[[Record, Answer], Answer]
"""Writes a row, and returns what it wrote: the answer, or the error that kept it from being written."""

_ERRORS_SHOWN = 20
_ROWS_BETWEEN_UPDATES = 200


@click.command()
@click.argument("file", type=file_type)
@click.option(
    "--format",
    "output_format",
    type=click.Choice(["csv", "jsonl"], case_sensitive=False),
    default="csv",
    help="csv (default): the rows with their answers. jsonl: the answers as `ask` gives them.",
)
def command(file: Path, output_format: str) -> None:
    """Answer a sheet of questions, one a row.

    FILE is CSV, TSV, a workbook (.xlsx, .xls, .ods), JSON or JSON Lines; `-` is standard input. A column is
    a question's field, such as firer.gun, or a plain name: gun, unit, at, target, terrain, range, roll, dr.
    A bad row is answered with its line number and cause, and the command then exits with 1.

    \b
    Example:
      boresight batch examples/shots.csv > answers.csv
    """
    failures = 0
    with opened(file) as stream:
        header, rows, unread = read_sheet(stream, is_column)
        for name in unread:
            _tell(f"warning: the sheet {quoted(name)} has no header, and is not read")
        answer_row, piped = _Answerer(header), size_on_disk(stream) is None
        write = _csv_writer(header) if output_format == "csv" else _write_json
        with closing(_with_progress(rows, stream)) as shown:
            for row in shown:
                answer = write(row, answer_row(row))
                if piped:
                    sys.stdout.flush()
                if error := answer.get("error"):
                    failures += 1
                    if failures <= _ERRORS_SHOWN:
                        _tell(f"{error['kind']}: {error_text(error)}")
    if failures:
        sys.stdout.flush()
        _tell(f"{failures:,} {'row was' if failures == 1 else 'rows were'} not answered")
        sys.exit(1)


class _Answerer:
    """Answers rows, and says once of each column that it is not read."""

    def __init__(self, header: list[str] | None) -> None:
        self.header = header
        self.columns = own_columns(header or [])
        self.mentioned: set[str] = set()

    def __call__(self, row: Record) -> Answer:
        try:
            answer = ask(self._question(row))
        except Exception as error:
            answer = self._id(row) | _as_answer(error)
        return _placed(answer, row)

    def _cells(self, row: Record) -> list[tuple[str, object]]:
        if self.header is None:
            return list(row.value.items()) if isinstance(row.value, dict) else []
        cells = cast(list[str], row.value)
        return [(column, cells[index]) for index, column in self.columns.items()]

    def _id(self, row: Record) -> Answer:
        ids = [cell for column, cell in self._cells(row) if column.lower() == "id" and cell != ""]
        return {"id": ids[0]} if ids else {}

    def _question(self, row: Record) -> object:
        if row.fault:
            raise row.fault
        if self.header is None and not isinstance(row.value, dict):
            return row.value
        question, unread = read_row(self._cells(row))
        if self.header is None:
            # JSON is written for the program, so `ask` refuses an unknown field, as it always does.
            return question | {name: cast(Answer, row.value)[name] for name in unread if not is_label(name)}
        for column in unread:
            if column not in self.mentioned and not is_label(column):
                _tell(f"warning: {row.place}: the column {quoted(column)} is not a field, and is not read")
            self.mentioned.add(column)
        return question


def _as_answer(error: Exception) -> Answer:
    """Even a fault in Boresight spoils only its own row."""
    if not isinstance(error, BoresightError):
        error = UnsupportedError(f"Boresight failed on this row ({type(error).__name__}); please report it")
    return error.as_answer()


def _placed(answer: Answer, row: Record) -> Answer:
    if "error" in answer:
        answer["error"]["message"] = f"{row.place}: {answer['error']['message']}"
    return answer


def _csv_writer(header: list[str] | None) -> Writer:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # The csv module writes its own line endings, and a Windows code page cannot hold every name.
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="")
    writer = csv.writer(sys.stdout)
    names = header or ["id", "question"]
    kept = own_columns(names)
    for index, name in kept.items():
        if name != names[index]:
            _tell(f"warning: {quoted(names[index])} names an answer, so your column is now {quoted(name)}")
    writer.writerow([*map(safe_cell, kept.values()), *COLUMNS])

    def write(row: Record, answer: Answer) -> Answer:
        given = cast(list[object], row.value) if header else [answer.get("id"), _as_json(row)]
        try:
            added = answer_cells(answer)
        except Exception as error:
            answer = _placed(_as_answer(error), row)
            added = answer_cells(answer)
        writer.writerow(map(safe_cell, [*(given[index] for index in kept), *map(added.get, COLUMNS)]))
        return answer

    return write


def _as_json(row: Record) -> str:
    return "" if row.fault else json.dumps(row.value)


def _write_json(_: Record, answer: Answer) -> Answer:
    print(json.dumps(answer))
    return answer


def _tell(message: str) -> None:
    print(printable(message), file=sys.stderr)


def _with_progress(rows: Iterator[Record], stream: io.BufferedReader) -> Generator[Record, None, None]:
    """Show a bar while the answers go elsewhere. On the same terminal, the rows themselves show progress."""
    if not sys.stderr.isatty() or sys.stdout.isatty():
        yield from rows
        return
    from rich.console import Console
    from rich.progress import Progress

    # A workbook is read whole before its first row, so the place in the file says nothing.
    size = size_on_disk(stream)
    size = size if size and stream.tell() < size else None
    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as progress:
        task = progress.add_task("Answering", total=size)
        for count, row in enumerate(rows):
            if count % _ROWS_BETWEEN_UPDATES == 0:
                progress.update(task, completed=stream.tell() if size else 0, description=f"{count:,} rows")
            yield row
