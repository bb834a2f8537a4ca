"""The short text format of the starter list and of a player's own units. docs/units.md describes it."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, get_args

from boresight.charts.terms import Ammo, GunType, Kind, Mount, Nationality
from boresight.core import limits
from boresight.core.dates import parse_date
from boresight.core.errors import InvalidError, quoted
from boresight.core.words import find_name, read_name, read_whole_number, squeezed, suggestion
from boresight.formats.shapes import read_as
from boresight.formats.storage import check_version
from boresight.formats.units.names import slug
from boresight.model.counter import Counter
from boresight.model.counter_checks import check_counter

FORMAT, VERSION = "boresight-unit-list", 1

Fields = dict[str, Any]

_VERSION_LINE = re.compile(r"boresight[-_ ]unit[-_ ]list +(\d{1,9})", re.IGNORECASE | re.ASCII)
# A comma between digits is a decimal mark.
_SEPARATOR = re.compile(r"[;\t]|,(?!\d)|(?<!\d),")
_SPAN = re.compile(r"in (.+)|from (.+?)(?: to (.+))?|to (.+)")
_SUPPLY = re.compile(r"(\w+)(?: ([\d.]+))?(?: ([^()]+?))?(?: ?\((.+)\))?")

_UNIT_FLAGS: dict[str, Fields] = {
    **{kind: {"kind": kind} for kind in get_args(Kind) if kind != "infantry"},
    "open topped": {"open_topped": True},
    "support weapon": {"support_weapon": True},
    "gunshield": {"gunshield": True},
    "rfnm": {"rfnm": True},
    "red cs": {"red_cs": True},
}
_WEAPON_FLAGS: dict[str, Fields] = {
    **{mount: {"mount": mount} for mount in get_args(Mount)},
    **{gun_type: {"gun_type": gun_type} for gun_type in get_args(GunType)},
    "no ap": {"no_ap": True},
    "no he": {"no_he": True},
    "no if": {"no_intensive_fire": True},
    "circled": {"circled_breakdown": True},
}
_UNIT_VALUES = ("id", "origin", "in", "from", "to", "hull", "turret", "size", "cs", "note", "noted")
_WEAPON_NUMBERS = {
    "rof": "rof",
    "ife": "ife",
    "fp": "firepower",
    "breakdown": "breakdown",
    "tk": "ap_tk",
    "rolls": "tk_rolls",
}
_AMMO = tuple(ammo for ammo in get_args(Ammo) if ammo != "ife")
_PARTS = ("main", "secondary", "also")


def parse_unit_list(text: str) -> tuple[Counter, ...]:
    """The units of a list. The first fault is raised, with its line."""
    counters: dict[str, Counter] = {}
    for number, fields in _entries(text):
        try:
            counter = _counter(fields)
            if counters.setdefault(counter.id, counter) is not counter:
                raise InvalidError(f"{counter.id} is listed twice; give one of them another name or `id`")
        except InvalidError as error:
            raise InvalidError(f"line {number}, {fields['name'][:60]}: {error}") from None
    return tuple(counters.values())


def _entries(text: str) -> list[tuple[int, Fields]]:
    entries: list[tuple[int, Fields]] = []
    nationality, unit = None, None
    for number, line in _body(text):
        try:
            head, colon, rest = line.partition(":")
            part = head.strip().lower()
            if line.startswith("[") and line.endswith("]"):
                nationality, unit = read_name(line[1:-1], get_args(Nationality), "nationality"), None
            elif not colon:
                raise InvalidError(f"{quoted(line)} has no colon; write `Name: vehicle, hull 8/3`")
            elif part in _PARTS:
                _add_part(unit, part, rest)
            elif nationality is None:
                raise InvalidError("put a nationality, such as [german], above the first unit")
            else:
                unit = {"name": " ".join(head.split()), "nationality": nationality}
                entries.append((number, unit))
                for item in _items(rest):
                    _merge(unit, _unit_item(item))
        except InvalidError as error:
            raise InvalidError(f"line {number}: {error}") from None
    return entries


def _body(text: str) -> Iterator[tuple[int, str]]:
    """The numbered lines after the version line, without comments."""
    stripped = ((number, line.strip()) for number, line in enumerate(text.splitlines(), 1))
    lines = ((number, line) for number, line in stripped if line and not line.startswith("#"))
    for _, line in lines:
        if match := _VERSION_LINE.fullmatch(" ".join(line.split())):
            check_version({"format": FORMAT, "version": int(match[1])}, FORMAT, VERSION)
            return lines
        if line.startswith("["):
            break
    raise InvalidError(f"a unit list starts with the line `{FORMAT} {VERSION}`")


def _items(text: str) -> list[str]:
    items = [" ".join(item.split()) for item in _SEPARATOR.split(text)]
    if len(items) > limits.LIST or max(map(len, items)) > limits.TEXT:
        raise InvalidError("this line is too long")
    return [item for item in items if item]


def _add_part(unit: Fields | None, part: str, text: str) -> None:
    items = _items(text)
    if unit is None or not items:
        raise InvalidError(f"`{part}:` goes under a unit, and needs a value")
    if part == "also":
        _merge(unit, {"aliases": items})
        return
    weapon: Fields = {"gun": items[0], "supply": []}
    for item in items[1:]:
        fields = _weapon_item(item)
        if "ammo" in fields:
            weapon["supply"].append(fields)
        else:
            _merge(weapon, fields)
    _merge(unit, {part: weapon})


def _merge(fields: Fields, more: Fields) -> None:
    for name, value in more.items():
        if name in fields:
            raise InvalidError("this is given twice", field=name)
        fields[name] = value


@lru_cache(maxsize=1024)
def _unit_item(item: str) -> Fields:
    word, _, value = item.partition(" ")
    word = word.lower()
    if word not in _UNIT_VALUES or not value:
        return _flag(item, _UNIT_FLAGS, _UNIT_VALUES)
    if word in ("in", "from", "to"):
        return _span(item)
    if word in ("hull", "turret"):
        factors = [factor.strip() for factor in value.split("/")]
        return {word: [None if factor in ("*", "★") else _number(factor, word) for factor in factors]}
    if word in ("size", "cs"):
        return {word: _number(value, word)}
    return {word: value.split() if word == "noted" else value}


@lru_cache(maxsize=1024)
def _weapon_item(item: str) -> Fields:
    word, _, value = item.partition(" ")
    word = word.lower()
    if word in _WEAPON_NUMBERS:
        return {_WEAPON_NUMBERS[word]: _number(value, word)}
    if word == "range":
        least, dash, most = value.replace("–", "-").rpartition("-")
        return {"min_range": _number(least, word) if dash else 0, "max_range": _number(most, word)}
    if word in _AMMO and (match := _SUPPLY.fullmatch(item)):
        _, number, span, restriction = match.groups()
        supply = {"ammo": word, "number": _number(number, word) if number else None}
        return supply | {"restriction": restriction} | (_span(span) if span else {})
    return _flag(item, _WEAPON_FLAGS, (*_WEAPON_NUMBERS, "range", *_AMMO))


def _flag(item: str, flags: dict[str, Fields], other_words: tuple[str, ...]) -> Fields:
    name = item if item in flags else find_name(item, flags)
    if name is None:
        word = item.partition(" ")[0]
        hint = (
            "it needs a value" if squeezed(word) in other_words else suggestion(word, [*flags, *other_words])
        )
        raise InvalidError(f"{quoted(item)} is not understood; {hint}")
    return flags[name]


def _number(text: str, field: str) -> int:
    return int(text) if text.isascii() and text.isdigit() else read_whole_number(text, field)


def _span(text: str) -> Fields:
    match = _SPAN.fullmatch(text.lower())
    if match is None:
        raise InvalidError(f"{quoted(text)} is not a period; write `in 1942` or `from 1942-06 to 1944`")
    span = {}
    for name, typed, month in (
        ("first", match[1] or match[2], 1),
        ("last", match[1] or match[3] or match[4], 12),
    ):
        if typed:
            date = parse_date(typed)
            span[name] = (date.year, date.month or month)
    return span


def _counter(fields: Fields) -> Counter:
    armor = {aspect: fields.pop(aspect) for aspect in ("hull", "turret") if aspect in fields}
    if "kind" not in fields:
        raise InvalidError("say what it is: vehicle, gun, mortar, latw or mg")
    nation = slug(fields["nationality"]) + "/"
    unit_id = nation + slug(str(fields.get("id", fields["name"])).removeprefix(nation))
    return check_counter(read_as(fields | {"id": unit_id, "armor": armor or None}, Counter))
