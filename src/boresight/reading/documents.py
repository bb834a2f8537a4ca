"""Bytes to text, and text to JSON."""

import codecs
import json
from typing import Any, NoReturn

from boresight import limits
from boresight.errors import InvalidError, quoted


def encoding_of(start: bytes) -> str:
    """The encoding that a file's first bytes show. UTF-8 may yet turn out to be Windows-1252."""
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if b"\0" in start[:4]:
        return "utf-16-be" if start.index(b"\0") % 2 == 0 else "utf-16-le"
    return "utf-8-sig"


def decode_text(data: bytes) -> str:
    """Read UTF-8, UTF-16 or Windows-1252, with or without a BOM."""
    encoding = encoding_of(data)
    for attempt in (encoding, "cp1252") if encoding == "utf-8-sig" else (encoding,):
        try:
            return data.decode(attempt)
        except UnicodeError:
            continue
    raise InvalidError("this is not text in UTF-8, UTF-16 or Windows-1252")


def parse_json(text: str) -> Any:
    """Parse one JSON document, refusing repeated keys, since one of the two would be lost."""
    try:
        document = json.loads(text, object_pairs_hook=_once_each, parse_constant=_not_a_number)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}" if error.lineno > 1 else f"column {error.colno}"
        raise InvalidError(f"this is not JSON: {error.msg.lower()} ({where})") from None
    except RecursionError:
        raise _too_deep() from None
    except InvalidError:
        raise
    except ValueError:
        raise InvalidError("this JSON holds a number that is too long") from None
    if text.count("[") + text.count("{") > limits.NESTING:
        check_nesting(document)
    return document


def check_nesting(document: object) -> None:
    level = [document]
    for _ in range(limits.NESTING + 1):
        level = [
            child
            for parent in level
            if isinstance(parent, dict | list)
            for child in (parent.values() if isinstance(parent, dict) else parent)
        ]
        if not level:
            return
    raise _too_deep()


def _too_deep() -> InvalidError:
    return InvalidError(f"this JSON is nested more than {limits.NESTING} deep")


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise InvalidError(f"the field {quoted(key)} is given twice")
        found[key] = value
    return found


def _not_a_number(word: str) -> NoReturn:
    raise InvalidError(f"this is not JSON: {word} is not a number")
