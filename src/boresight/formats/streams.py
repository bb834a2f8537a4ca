"""Files of any length, read a line at a time: text, and the JSON values in it."""

import io
import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from boresight.core import limits
from boresight.core.errors import InvalidError
from boresight.formats.documents import decode_text, parse_json

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')


class Line(NamedTuple):
    number: int
    text: str
    fault: InvalidError | None = None


class Record(NamedTuple):
    """One value of a file, or the fault that spoils it. `place` reads like "line 7"."""

    place: str
    value: object
    fault: InvalidError | None = None


def read_lines(file: io.BufferedReader) -> Iterator[Line]:
    """Each line as it arrives, from UTF-8, UTF-16 or Windows-1252, with any line ending."""
    # This only finds where lines end. Their bytes are kept for `decode_text`.
    encoding = json.detect_encoding(file.peek(4))
    reader = io.TextIOWrapper(file, encoding, "surrogateescape" if "utf-8" in encoding else "replace")
    try:
        yield from _numbered(reader)
    finally:
        # The wrapper would close the file, which is the caller's.
        if not file.closed:
            reader.detach()


def _numbered(reader: io.TextIOWrapper) -> Iterator[Line]:
    number = 0
    while text := reader.readline(limits.LINE_BYTES + 1):
        number += 1
        limit = limits.LINE_BYTES
        if number == 1 and text.startswith("[") and len(text) > limit and not text.endswith("\n"):
            # Programs write a whole JSON array on one line.
            limit = limits.FILE_BYTES
            text += reader.readline(limit + 1 - len(text))
        if len(text) > limit:
            yield Line(number, "", InvalidError(f"this line is longer than {limit:,} characters"))
            while text and not text.endswith("\n"):
                text = reader.readline(limits.LINE_BYTES)
        else:
            yield (
                Line(number, text)
                if text.isascii()
                else _decoded(number, text.encode(errors="surrogateescape"))
            )


def _decoded(number: int, data: bytes) -> Line:
    try:
        return Line(number, decode_text(data))
    except InvalidError as error:
        return Line(number, data.decode(errors="replace"), error)


def read_json(lines: Iterable[Line]) -> Iterator[Record]:
    """The values of JSON Lines, or of JSON documents that span lines. An array stands for its items.

    It never reads past a finished value, so a program may wait for each answer before it asks again.
    """
    filled = (line for line in lines if line.fault or line.text.strip())
    rest: Iterator[Line] = filled
    for line in filled:
        if _is_unfinished(line.text):
            document, intruder = _finish(line, filled)
            yield from _items(_parse(document))
            if intruder is None:
                continue
            rest = chain([intruder], filled)
        else:
            yield from _items(_parse(line))
        # In JSON Lines a broken line must spoil only itself, so from here on no value spans lines.
        yield from map(_parse, rest)


def _parse(line: Line) -> Record:
    place = f"line {line.number}"
    try:
        return (
            Record(place, None, line.fault) if line.fault else Record(place, parse_json(line.text.rstrip()))
        )
    except InvalidError as error:
        return Record(place, None, error)


def _items(record: Record) -> Iterator[Record]:
    if isinstance(record.value, list) and any(isinstance(item, dict) for item in record.value):
        yield from (Record(f"item {index}", item) for index, item in enumerate(record.value, 1))
    else:
        yield record


def _is_unfinished(text: str) -> bool:
    """Whether the text is good JSON as far as it goes, and stops short."""
    if _depth(text) <= 0:
        return False
    try:
        json.loads(text)
    except json.JSONDecodeError as error:
        return error.pos >= len(text.rstrip())
    except (RecursionError, ValueError):
        pass
    return False


def _depth(text: str) -> int:
    bare = _STRING.sub("", text)
    return bare.count("{") + bare.count("[") - bare.count("}") - bare.count("]")


def _finish(first: Line, lines: Iterator[Line]) -> tuple[Line, Line | None]:
    """The document that `first` opens. If it was only a line cut short, also the line that showed this."""
    parts, depth, size = [first.text], _depth(first.text), len(first.text)
    for line in lines:
        if (
            len(parts) == 1
            and first.text.startswith("{")
            and line.text.startswith("{")
            and _stands_alone(line)
        ):
            return first, line
        size += len(line.text)
        if line.fault or size > limits.FILE_BYTES:
            fault = InvalidError(f"this JSON is longer than {limits.FILE_BYTES:,} characters; use JSON Lines")
            for _ in lines:
                pass
            return Line(first.number, "", line.fault or fault), None
        parts.append(line.text)
        depth += _depth(line.text)
        if depth <= 0:
            break
    return Line(first.number, "".join(parts)), None


def _stands_alone(line: Line) -> bool:
    return _parse(line).fault is None
