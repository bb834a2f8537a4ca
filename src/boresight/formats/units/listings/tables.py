"""A folder of listing tables, as counters with ids of their own, and the rows that were left out."""

import collections
import csv
import io
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from boresight.charts.terms import Nationality
from boresight.core.errors import InvalidError
from boresight.formats import storage
from boresight.formats.documents import decode_text
from boresight.formats.units.listings.cells import plain
from boresight.formats.units.listings.counters import counter_of
from boresight.formats.units.listings.rows import Row
from boresight.formats.units.names import slug
from boresight.model.counter import Counter

_NATIONALITIES: dict[str, Nationality] = {
    "allied": "allied_minor",
    "american": "american",
    "axis": "axis_minor",
    "british": "british",
    "chinese": "chinese",
    "communist": "communist_korea",
    "finnish": "finnish",
    "french": "french",
    "german": "german",
    "italian": "italian",
    "japanese": "japanese",
    "russian": "russian",
    "swedish": "swedish",
    "un": "un_korea",
}
_COLUMNS = {
    "vehicles": "count name dates size af ta ot cs gt ma rof_ife breakdown intensive_fire bmg cmg aamg sa "
    "ammunition smoke_depletion notes overrides",
    "ordnance": "count name gun_type caliber rof_ife breakdown range target_size dates special "
    "notes overrides",
}
_TABLE_NAME = re.compile(r"(\w+)_(vehicles|ordnance)\.csv")
_REMARK_IN_NAME = re.compile(r" \([^()]{4,}\)$| w/.*")

VARIANT = "a variant of a listed counter"
NO_LISTING = "not a Chapter H vehicle or Gun"


class Skipped(NamedTuple):
    place: str
    name: str
    reason: str


class Listings(NamedTuple):
    counters: list[Counter]
    skipped: list[Skipped]


def read_listings(folder: Path) -> Listings:
    """Every unit in the folder's tables. A table or a row that cannot be read is skipped, with the reason."""
    found: list[tuple[Row, Counter]] = []
    skipped: list[Skipped] = []
    for path in _tables(folder):
        try:
            rows = list(_rows(path))
        except InvalidError as error:
            skipped.append(Skipped(path.name, "the whole table", error.message))
            continue
        listed = {row.name for _, row in rows if not _looks_like_variant(row)}
        for line, row in rows:
            try:
                _check_wanted(row, listed)
                found.append((row, counter_of(row)))
                listed.add(row.name)
            except InvalidError as error:
                skipped.append(Skipped(f"{path.name} line {line}", row.name, str(error)))
    return Listings(_with_own_ids(found), skipped)


def _tables(folder: Path) -> list[Path]:
    # VASL's repository keeps them in data/.
    for place in (folder, folder / "data"):
        try:
            paths = sorted(path for path in place.iterdir() if _TABLE_NAME.fullmatch(path.name.lower()))
        except OSError as error:
            if place == folder:
                raise InvalidError(f"cannot read the folder {folder}: {error.strerror}") from None
            break
        if paths:
            return paths
    raise InvalidError(f"{folder} has no tables named like german_vehicles.csv or german_ordnance.csv")


def _rows(path: Path) -> Iterator[tuple[int, Row]]:
    army, _, kind = path.stem.lower().rpartition("_")
    if army not in _NATIONALITIES:
        raise InvalidError("it belongs to no nationality")
    section = ""
    for line, cells in _records(decode_text(storage.read_bytes(path)), _COLUMNS[kind].split()):
        if cells["count"].startswith("<b>") and not cells["name"]:
            section = slug(plain(cells["count"]))
        elif cells["name"] and plain(cells["count"]) != "#":
            yield from ((line, Row(each, _NATIONALITIES[army], section)) for each in _uses(cells))


def _records(text: str, columns: list[str]) -> Iterator[tuple[int, dict[str, str]]]:
    delimiter = max(",;\t", key=text[:300].count)
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, strict=True)
    try:
        names = ([cell.strip().lower() for cell in cells] for cells in reader)
        header = next((cells for cells in names if "name" in cells), [])
        if missing := [column for column in columns if header.count(column) != 1]:
            raise InvalidError(f"it needs one column called {missing[0]}")
        needed = max(map(header.index, columns[:-1]))
        for cells in reader:
            if len(cells) <= needed and any(cells[1:]):
                raise InvalidError(f"line {reader.line_num} is cut short")
            named = dict(zip(header, map(str.strip, cells), strict=False))
            yield reader.line_num, {column: named.get(column, "") for column in columns}
    except csv.Error as error:
        raise InvalidError(f"line {reader.line_num} is not CSV: {error}") from None


def _uses(cells: dict[str, str]) -> list[dict[str, str]]:
    """A Gun with two uses has both in one row, one above the other in each cell that differs."""
    if "\n" not in cells.get("gun_type", ""):
        return [cells]
    return [{column: cell.split("\n")[index] for column, cell in cells.items()} for index in (0, -1)]


def _looks_like_variant(row: Row) -> bool:
    """VASL adds pieces for optional MG, colors and modes, with a remark or a `v` after the note's number."""
    marked = re.match(r"[\d.]+v", plain(row.cell("notes"))) or row.name.endswith("colored)")
    return bool(marked or row.remark or row.cell("count") == "0")


def _check_wanted(row: Row, listed: set[str]) -> None:
    if row.name.startswith("("):
        raise InvalidError(VARIANT)
    if not plain(row.cell("dates")):
        raise InvalidError(NO_LISTING)
    if _looks_like_variant(row):
        # A piece with a name of its own may be a copied row, whose columns are not what its counter shows.
        copied = row.name.endswith("?") or row.override("gt") or (row.cell("count") == "0" and row.remark)
        if copied or "(pre " in row.name or _REMARK_IN_NAME.sub("", row.name) in listed:
            raise InvalidError(VARIANT)


def _with_own_ids(found: list[tuple[Row, Counter]]) -> list[Counter]:
    """Tell namesakes apart by the first thing in which they differ: `american/m3-lt`, `american/m3-ht`."""
    marks: tuple[Callable[[Row, Counter], str], ...] = (
        lambda row, _: row.type_code,
        lambda row, _: row.section,
        lambda _, counter: counter.main.gun if counter.main else "",
        lambda _, counter: counter.note or "",
    )
    namesakes = collections.defaultdict(list)
    for row, counter in found:
        namesakes[counter.id].append((row, counter))
    by_id: dict[str, Counter] = {}
    for group in namesakes.values():
        suffixes = [""] * len(group)
        for mark in marks:
            longer = [f"{suffix} {mark(*each)}" for suffix, each in zip(suffixes, group, strict=True)]
            if len(set(map(slug, longer))) > len(set(map(slug, suffixes))):
                suffixes = longer
        for suffix, (_, counter) in zip(map(slug, suffixes), group, strict=True):
            unit_id = f"{counter.id}-{suffix}" if suffix else counter.id
            by_id.setdefault(unit_id, replace(counter, id=unit_id))
    return list(by_id.values())
