"""The base of the engine's values."""

from msgspec import Struct


class Value(Struct, frozen=True, gc=False):
    """Immutable, so never part of a cycle; the garbage collector need not walk the caches that hold it."""
