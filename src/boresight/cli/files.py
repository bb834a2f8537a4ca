"""Opening the file that a command is given."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, cast

import click

from boresight.errors import InvalidError

file_type = click.Path(allow_dash=True, readable=False, path_type=Path)


@contextmanager
def opened(path: Path) -> Iterator[io.BufferedReader]:
    """The file's bytes; `-` is standard input."""
    if str(path) == "-":
        stream = sys.stdin.buffer
        yield stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(cast(Any, stream))
        return
    try:
        file = path.open("rb")
    except OSError as error:
        raise InvalidError(f"cannot read {path}: {error.strerror}") from None
    with file:
        yield file
