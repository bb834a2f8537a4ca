"""Saved files: each names its format and version, and is replaced whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

import msgspec

from boresight import limits
from boresight.errors import InvalidError, quoted
from boresight.reading.documents import decode_text, parse_json


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise InvalidError(f"cannot read {path}: {error.strerror}") from None
    if len(data) > limits.FILE_BYTES:
        raise InvalidError(f"{path} is larger than {limits.FILE_BYTES:,} bytes")
    return data


def check_version(
    document: object, format_name: str, newest: int, field: str | None = None
) -> dict[str, Any]:
    """Return the document if it has this `format`, at a `version` that this release can open."""
    if not isinstance(document, dict) or document.get("format") != format_name:
        raise InvalidError(f"this is not a {format_name} file", field=field)
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise InvalidError(
            f"this {format_name} file is damaged: its version is {quoted(version)}", field=field
        )
    if version > newest:
        raise InvalidError(
            f"this {format_name} file has version {quoted(version)}; upgrade Boresight to open it",
            field=field,
        )
    return document


def load(path: Path, format_name: str, newest: int) -> dict[str, Any]:
    data = read_bytes(path)
    try:
        return check_version(parse_json(decode_text(data)), format_name, newest)
    except InvalidError as error:
        raise InvalidError(f"{path}: {error.message}; the file is left as it is") from None


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """Write beside `path` and swap the result in, so that a failure leaves the earlier file whole."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(f".{path.name}.{os.urandom(6).hex()}")
        try:
            with draft.open("x", encoding="utf-8", newline="") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InvalidError(f"cannot write {path}: {error.strerror}") from None


def save(path: Path, document: object) -> None:
    with replacing(path) as file:
        file.write(msgspec.json.encode(document).decode() + "\n")
