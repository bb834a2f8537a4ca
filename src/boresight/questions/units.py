"""`units`: search the catalogue."""

from typing import Annotated

from msgspec import Meta, Struct

from boresight.charts.terms import Kind, Nationality
from boresight.core.dates import parse_date
from boresight.formats.units import catalogue
from boresight.formats.units.wording import summary
from boresight.model.counter import Counter, Text


class Units(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    search: Text = ""
    """A name, an id, or the starts of words in a name. Left out, every unit matches."""
    nationality: Nationality | None = None
    date: Text | None = None
    """Only units in service then."""
    limit: Annotated[int, Meta(ge=1)] | None = None


class UnitMatch(Struct, frozen=True):
    id: str
    name: str
    nationality: Nationality
    kind: Kind
    summary: str
    counter: Counter


class UnitsAnswer(Struct, frozen=True):
    units: list[UnitMatch]
    """Best match first."""
    total: int
    """How many match, before `limit`."""
    warnings: tuple[str, ...]
    """What is wrong with the player's own unit files."""


def answer_units(question: Units) -> UnitsAnswer:
    date = parse_date(question.date) if question.date else None
    found = catalogue.search(question.search, question.nationality, date)
    units = [
        UnitMatch(counter.id, counter.name, counter.nationality, counter.kind, summary(counter), counter)
        for counter in found[: question.limit]
    ]
    return UnitsAnswer(units, len(found), catalogue.faults())
