"""Bounds the work that one question may take, and stops work that nobody is waiting for.

Work is counted in shots weighed, never in seconds, so the limit is the same on every machine.
A budget or a way to cancel holds only in the thread or task that set it.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from math import inf

from msgspec import Struct

from boresight.core.errors import UnsupportedError


class Cancelled(BaseException):
    """Nobody wants the answer. It is not an `Exception`, so nothing turns it into an error answer."""


class Budget(Struct):
    """The shots that may still be weighed, and the message for when they run out."""

    left: float
    refusal: str


_budget: ContextVar[Budget | None] = ContextVar("budget", default=None)
_is_unwanted: ContextVar[Callable[[], bool]] = ContextVar("is_unwanted", default=lambda: False)


@contextmanager
def limited(budget: Budget) -> Iterator[None]:
    """Charge the work in this block to `budget`, which several blocks may share.

    Do not `yield` inside the block: the caller's own work would be charged too.
    """
    token = _budget.set(budget)
    try:
        yield
    finally:
        _budget.reset(token)


def uncounted() -> AbstractContextManager[None]:
    """Work in this block is charged to nobody. It can still be cancelled."""
    return limited(Budget(inf, ""))


def current_budget() -> Budget | None:
    return _budget.get()


@contextmanager
def cancelled_when(is_unwanted: Callable[[], bool]) -> Iterator[None]:
    """In this block, `spend` raises `Cancelled` once `is_unwanted()` is true. It is asked very often."""
    token = _is_unwanted.set(is_unwanted)
    try:
        yield
    finally:
        _is_unwanted.reset(token)


def spend(shots: float) -> None:
    """Count work, as so many shots weighed. Raises `UnsupportedError` past the budget, or `Cancelled`.

    Never call it with more than 0 behind a cache that outlives the question: the count would then depend on
    what was asked before.
    """
    if _is_unwanted.get()():
        raise Cancelled
    if budget := _budget.get():
        budget.left -= shots
        if budget.left < 0:
            raise UnsupportedError(budget.refusal)
