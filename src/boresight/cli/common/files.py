"""Opening the file that a command is given."""

import io
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, cast

import click

from boresight.core.errors import InvalidError

file_type = click.Path(allow_dash=True, readable=False, path_type=Path)


@contextmanager
def opened(path: Path) -> Iterator[io.BufferedReader]:
    """The file's bytes; `-` is standard input."""
    if str(path) == "-":
        if sys.stdin is None:
            raise InvalidError("standard input is closed; name a file")
        stream = sys.stdin.buffer
        yield stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(cast(Any, stream))
        return
    try:
        file = path.open("rb")
    except OSError as error:
        raise InvalidError(f"cannot read {path}: {error.strerror}") from None
    with file:
        yield file


def size_on_disk(stream: io.BufferedReader) -> int | None:
    """The file's size, or None for a pipe or terminal. `seekable` cannot tell: on Windows a pipe says yes."""
    try:
        status = os.fstat(stream.fileno())
    except OSError:
        return None
    return status.st_size if stat.S_ISREG(status.st_mode) else None
