"""Saved files: each names its format and version, and is replaced whole or not at all."""

import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, TextIO

import msgspec

from boresight.core import limits
from boresight.core.errors import InvalidError, quoted
from boresight.formats.documents import decode_text, parse_json

_LOCK_SECONDS = 10.0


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
def locked(path: Path, seconds: float = _LOCK_SECONDS) -> Iterator[None]:
    """Keep other processes and threads that use `locked` out while `path` is read, changed and saved.

    Raises InvalidError if the lock is not free within `seconds`. It is not re-entrant, and a killed holder
    frees it. `path` need not exist; an empty `.NAME.lock` may stay beside it.
    """
    # The offline page has no filelock, and one shot should not wait for it to load.
    from filelock import FileLock, Timeout

    with ExitStack() as held:
        try:
            real = _followed(path)
            real.parent.mkdir(parents=True, exist_ok=True)
            held.enter_context(FileLock(real.parent / f".{real.name}.lock", timeout=seconds))
        except Timeout:
            raise InvalidError(
                f"{path} is in use by another Boresight; nothing was changed, so try again when it is done"
            ) from None
        except OSError as error:
            raise InvalidError(f"cannot write {path}: {error.strerror}") from None
        yield


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """Write beside `path` and swap the result in, so that a failure leaves the earlier file whole.

    A symlink is followed, a file keeps its permissions, and a pipe or a device is written directly. Of two
    saves of one file at once, the earlier may fail with InvalidError; use `locked` to make them take turns.
    """
    try:
        if path.exists() and not path.is_file():
            with path.open("w", encoding="utf-8", errors="replace", newline="") as file:
                yield file
        else:
            with _drafting(_followed(path)) as file:
                yield file
    except OSError as error:
        raise InvalidError(f"cannot write {path}: {error.strerror}") from None


def _followed(path: Path) -> Path:
    """Where the symlinks lead, even if nothing is there yet. Raises OSError if they go round in a loop."""
    with suppress(FileNotFoundError):
        path.stat()
    return path.resolve()


@contextmanager
def _drafting(path: Path) -> Iterator[TextIO]:
    path.parent.mkdir(parents=True, exist_ok=True)
    _remove_drafts(path)
    draft = path.with_name(f".{path.name}.{os.urandom(6).hex()}")
    try:
        with draft.open("x", encoding="utf-8", errors="replace", newline="") as file:
            # A first save has no permissions to keep, and a memory stick may refuse to set any.
            with suppress(OSError):
                draft.chmod(path.stat().st_mode)
            yield file
            file.flush()
            os.fsync(file.fileno())
        if not draft.exists():
            raise InvalidError(f"cannot write {path}: another Boresight began to write it meanwhile")
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _remove_drafts(path: Path) -> None:
    """A killed save cannot remove its own draft, so the next save of that file does."""
    is_draft = re.compile(rf"\.{re.escape(path.name)}\.[0-9a-f]{{12}}").fullmatch
    for other in path.parent.glob(".*"):
        if is_draft(other.name):
            with suppress(OSError):
                other.unlink()


def save(path: Path, document: object) -> None:
    with replacing(path) as file:
        file.write(msgspec.json.encode(document).decode() + "\n")
