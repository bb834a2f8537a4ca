"""`boresight ask`: JSON questions in, JSON answers out."""

import json
import sys
from pathlib import Path
from typing import Any

import click

from boresight.cli.common.files import file_type, opened
from boresight.core.errors import InvalidError
from boresight.formats.streams import Record, read_json, read_lines
from boresight.questions import ask


@click.command()
@click.argument("file", type=file_type, default="-")
def command(file: Path) -> None:
    """Answer questions given as JSON, one line for each.

    FILE, or standard input, holds JSON Lines, one JSON question, or an array of questions. A question that
    fails is answered with its error, and the command then exits with 1.

    \b
    Example:
      echo '{"ask": "he", "caliber": 105}' | boresight ask
    """
    failed = False
    with opened(file) as stream:
        for record in read_json(read_lines(stream)):
            answer = _answer(record)
            failed |= "error" in answer
            # Flushed, so that a program can wait for this answer before it asks again.
            print(json.dumps(answer), flush=True)
    if failed:
        sys.exit(1)


def _answer(record: Record) -> dict[str, Any]:
    if record.fault:
        return InvalidError(f"{record.place}: {record.fault.message}").as_answer()
    return ask(record.value)
