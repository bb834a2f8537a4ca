"""The three ways in which a question goes unanswered."""

from typing import ClassVar


class BoresightError(Exception):
    """Root of every error. It carries the field or the rule, so all front ends report the same thing."""

    kind: ClassVar[str]

    def __init__(self, message: str, *, field: str | None = None, rule: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.field = field
        self.rule = rule

    def __str__(self) -> str:
        where = f"{self.field}: " if self.field else ""
        return f"{where}{self.message}" + (f" ({self.rule})" if self.rule else "")

    def as_answer(self) -> dict[str, dict[str, str | None]]:
        return {"error": {"kind": self.kind, "message": self.message, "field": self.field, "rule": self.rule}}


class InvalidError(BoresightError, ValueError):
    """The input is malformed, or lacks a fact that changes the answer. Names the `field`."""

    kind = "invalid"


class IllegalError(BoresightError):
    """The rules forbid it. Names the `rule`."""

    kind = "illegal"


class UnsupportedError(BoresightError):
    """The rules allow it, and Boresight does not cover it."""

    kind = "unsupported"


def quoted(value: object) -> str:
    """The player's input, short and on one line, for use in a message."""
    if isinstance(value, list | tuple | dict):
        return "an object" if isinstance(value, dict) else "a list"
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"
    text = repr(value)
    return text if len(text) <= 60 else text[:57] + "..."
