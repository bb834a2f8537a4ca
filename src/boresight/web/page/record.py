"""The scenario record as a file. The page keeps it; this checks one before it replaces the player's own."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from boresight.charts.terms import Ammo, Kind
from boresight.core import limits
from boresight.core.errors import InvalidError, quoted
from boresight.formats.shapes import read_as
from boresight.formats.storage import check_version
from boresight.model.counter import Counter, Text
from boresight.questions.oba.battery import within
from boresight.questions.oba.game import open_game

FORMAT, VERSION = "boresight-scenario", 1


class _Part(Struct, forbid_unknown_fields=True):
    pass


class Acquisition(_Part):
    on: Text
    level: Annotated[int, Meta(ge=1, le=2)]


class WeaponStatus(_Part):
    condition: Literal["working", "malfunctioned", "disabled"] = "working"
    depleted: Annotated[tuple[Ammo, ...], Meta(max_length=limits.LIST)] = ()
    low_ammo: bool = False
    acquisition: Acquisition | None = None


class Status(_Part, kw_only=True):
    main: WeaponStatus
    secondary: WeaponStatus | None = None
    immobilized: bool = False
    destroyed: bool = False


class Identity(_Part, omit_defaults=True):
    """The fields of a question's unit that say what it is."""

    unit: Text | None = None
    counter: Counter | None = None
    kind: Kind | None = None
    gun: Text | None = None


class Entry(_Part):
    name: Text
    unit: Identity
    status: Status


class Side(_Part):
    name: Text = ""
    units: tuple[Entry, ...] = ()


class Battery(_Part):
    name: Text
    state: Any


class LoggedShot(_Part):
    line: str
    situation: str
    """The shot as the address held it, dice and all."""
    before: dict[str, Status]
    """By name, the units that it changed, as they were: what undoing it puts back."""


class Record(_Part, kw_only=True):
    format: str
    version: int
    title: Text = ""
    date: Text = ""
    sides: Annotated[tuple[Side, ...], Meta(min_length=2, max_length=2)]
    batteries: tuple[Battery, ...] = ()
    log: tuple[LoggedShot, ...] = ()


def open_record(document: object) -> Record:
    record = read_as(check_version(document, FORMAT, VERSION), Record)
    _check_names(record)
    for index, battery in enumerate(record.batteries):
        with within(f"batteries.{index}"):
            battery.state = open_game(battery.state).saved()
    return record


def _check_names(record: Record) -> None:
    """Acquisition and the log find a unit by its name."""
    seen: set[str] = set()
    for place, side in enumerate(record.sides):
        for index, entry in enumerate(side.units):
            if entry.name in seen:
                field = f"sides.{place}.units.{index}.name"
                raise InvalidError(f"two units are called {quoted(entry.name)}", field=field)
            seen.add(entry.name)
