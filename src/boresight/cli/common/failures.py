"""How a command ends when its question, its input or its output fails: one line, and no traceback."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn, TextIO

import click

from boresight.core.errors import BoresightError

WINDOWS = os.name == "nt"


def prepare_streams() -> None:
    """Make sure that all three standard streams exist, and that any text can be printed."""
    # Python gives None for a closed stream. Opened the wrong way round, a stand-in fails only if it is used.
    sys.stdin = sys.stdin or os.fdopen(os.open(os.devnull, os.O_WRONLY), "r")
    sys.stdout = sys.stdout or os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    sys.stderr = sys.stderr or os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


@contextmanager
def plain_failures() -> Iterator[None]:
    """Exit with 1 and a message; or silently, with 130 after Ctrl-C and 141 once the reader has left."""
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except BoresightError as error:
        _fail(f"{error.kind}: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        _discard(sys.stdout)
        # Windows reports a pipe without a reader as an invalid argument.
        if error.errno == errno.EPIPE or (WINDOWS and error.errno == errno.EINVAL and not error.filename):
            _discard(sys.stderr)
            sys.exit(141)
        cause = "the stream is closed" if error.errno == errno.EBADF else error.strerror or error
        _fail(f"failed: {error.filename or 'input or output'}: {cause}")


def _fail(message: str) -> NoReturn:
    try:
        click.echo(message, err=True)
    except OSError:
        _discard(sys.stderr)
    sys.exit(1)


def _discard(stream: TextIO) -> None:
    """Python flushes the stream again as it exits, and would complain then."""
    with suppress(io.UnsupportedOperation):
        descriptor = stream.fileno()
        os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
