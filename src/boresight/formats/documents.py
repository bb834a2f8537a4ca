"""Bytes to text, and text to JSON."""

import json
import math
from typing import Any, NoReturn

from boresight.core import limits
from boresight.core.errors import InvalidError, quoted


def decode_text(data: bytes) -> str:
    """Read UTF-8, UTF-16 or Windows-1252, with or without a BOM."""
    from charset_normalizer import from_bytes  # Slow to load, and a plain shot reads no file.

    # Its guess by language garbles a short line such as `3½`, so it is given no sample to judge,
    # and only the form of Unicode that the first bytes allow.
    text = from_bytes(
        data,
        cp_isolation=[json.detect_encoding(data).removesuffix("-sig"), "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=math.inf,
        preemptive_behaviour=False,
    ).best()
    if text is None:
        raise InvalidError("this is not text in UTF-8, UTF-16 or Windows-1252")
    return str(text)


def parse_json(text: str) -> Any:
    """Parse one JSON document, refusing repeated keys, since one of the two would be lost."""
    try:
        document = json.loads(
            text, object_pairs_hook=_once_each, parse_float=_finite, parse_constant=_not_a_number
        )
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


def _finite(digits: str) -> float:
    if math.isinf(number := float(digits)):
        raise InvalidError(f"the number {quoted(digits)} is too large")
    return number


def _not_a_number(word: str) -> NoReturn:
    raise InvalidError(f"this is not JSON: {word} is not a number")
