"""One row of a vehicle or ordnance listing, as a counter."""

import re
from typing import Any, NamedTuple, get_args

from msgspec import to_builtins

from boresight import limits
from boresight.charts.terms import Mount, Nationality
from boresight.charts.to_kill import ARMOR_FACTORS, basic_to_kill, varies_by_nationality
from boresight.errors import InvalidError
from boresight.reading.shapes import read_as
from boresight.units.checks import check_counter
from boresight.units.counter import Counter, Noted, Supply
from boresight.units.guns import parse_gun
from boresight.units.listings.ammunition import completed, is_ammunition, may_stop_short, read_supplies
from boresight.units.listings.cells import has_dagger, matched, plain, service_dates, unreadable
from boresight.units.names import slug

Fields = dict[str, Any]

_ORIGINS: dict[str, Nationality] = {
    "a": "american",
    "b": "british",
    "r": "russian",
    "g": "german",
    "f": "french",
    "i": "italian",
}
_TYPE = re.compile(r"<i>([^<>]*)</i>")
_MACHINE_GUNS = ("BMG", "CMG", "AAMG")
_OUTSIDE_BRACKETS = re.compile(r"(?:[^,;\[]|\[[^\]]*\]?)+")


class Row(NamedTuple):
    cells: dict[str, str]
    nationality: Nationality
    section: str
    """The heading above it, such as `romanian`."""

    def cell(self, column: str) -> str:
        return self.cells.get(column, "").strip()

    def override(self, name: str) -> str | None:
        """What VASL is told to print on the counter beyond the listing's columns."""
        pairs = (entry.partition("=") for entry in self.cell("overrides").split("|"))
        return next((value for key, _, value in pairs if key == name), None)

    def printed(self, column: str, override: str) -> str:
        """A column's value, unless VASL prints a plain number in its place, or leaves it off the counter."""
        value = self.override(override)
        return (
            value if value is not None and re.fullmatch(r"[+-]?\d?", value, re.ASCII) else self.cell(column)
        )

    @property
    def name(self) -> str:
        return plain(_TYPE.split(self.cell("name"))[0]).strip("“”")

    @property
    def type_code(self) -> str:
        marked = _TYPE.search(self.cell("name"))
        return marked[1] if marked else plain(self.cell("gun_type"))

    @property
    def remark(self) -> str:
        """What follows a vehicle's type, such as `w/ Opt AAMG`."""
        return plain("".join(_TYPE.split(self.cell("name"))[2:])).strip("“”")


def counter_of(row: Row) -> Counter:
    """Raises InvalidError for a row that cannot be read in full."""
    first, last = service_dates(row.cell("dates"))
    fields = _vehicle(row) if "af" in row.cells else _ordnance(row)
    noted = {name for name, cells in fields.pop("noted").items() if has_dagger(*cells)}
    main = fields["main"]
    origin = _origin(row, main["gun"] if main else "")
    if main:
        main["supply"] = completed(main["supply"], main["gun"], origin or row.nationality, last)
        if _maker_in_doubt(main, origin or row.nationality) or _may_be_several(row, main):
            noted.add("gun")
        if may_stop_short(main["supply"], main["gun"], origin or row.nationality, last):
            noted.add("ammunition")
    note = re.match(r"\d+(\.\d+)?", plain(row.cell("notes")), re.ASCII)
    fields |= {
        "id": f"{slug(row.nationality)}/{slug(row.name)}",
        "name": row.name,
        "nationality": row.nationality,
        "origin": origin,
        "first": first,
        "last": last,
        "note": note[0] if note else None,
        "noted": [name for name in get_args(Noted) if name in noted],
    }
    return check_counter(read_as(to_builtins(fields), Counter))


def _origin(row: Row, gun: str) -> Nationality | None:
    """Who made it, since that selects the To Kill entry."""
    marks = re.findall(r"\(([a-z])\)", row.name)
    origin = next((_ORIGINS[mark] for mark in marks if mark in _ORIGINS), None)
    if "t" in marks and row.nationality == "axis_minor":
        origin = "german"
    elif "obr." in row.name or (row.nationality == "communist_korea" and "af" in row.cells):
        origin = "russian"
    elif "“British”" in row.cell("special"):
        origin = "british"
    elif row.nationality == "un_korea" and not origin:
        # The count lists U.S. Army, USMC, ROK and Commonwealth counters, in that order.
        origin = (
            "british" if row.cell("count").startswith("-/-/-/") or "british" in row.section else "american"
        )
    # The Sexton(a) is an American vehicle with a British Gun, which only the British entry lists.
    if basic_to_kill("ap", gun, origin) is None and basic_to_kill("ap", gun, row.nationality) is not None:
        return None
    return None if origin == row.nationality else origin


def _maker_in_doubt(weapon: Fields, maker: Nationality) -> bool:
    """Whether a minor army's Gun has national To Kill entries, so that only its note tells which applies."""
    minor = maker not in (*_ORIGINS.values(), "japanese")
    return minor and not weapon.get("ap_tk") and varies_by_nationality("ap", weapon["gun"])


def _may_be_several(row: Row, weapon: Fields) -> bool:
    """Whether a vehicle's MA may have several barrels: only its note gives the number of TK DR."""
    light = parse_gun(weapon["gun"]).caliber <= 20
    rapid = weapon["gun_type"] == "aa" or (weapon["ife"] or 0) > 8 or has_dagger(row.cell("rof_ife"))
    return "af" in row.cells and light and rapid


def _vehicle(row: Row) -> Fields:
    main, secondary = _vehicle_weapons(row)
    ma_cells = [row.cell("ma"), row.cell("gt"), row.cell(main["gun"].lower()) if main else ""]
    return {
        "kind": "vehicle",
        "main": main,
        "secondary": secondary,
        "armor": _armor(row),
        "open_topped": "•" in row.cell("ot"),
        "size": _size(row.cell("size"), "size"),
        **_survival(row.cell("cs")),
        "noted": {
            "gun": ma_cells,
            "rof": [row.cell("rof_ife"), row.cell("intensive_fire")],
            "breakdown": [row.cell("breakdown")],
            "ammunition": [row.cell("ammunition"), row.cell("smoke_depletion")],
            "armor": [row.cell("af"), row.cell("ta")],
            "size": [row.cell("size")],
            "open_topped": [row.cell("ot")],
            "cs": [row.cell("cs")],
            # The listing gives no ROF or B# for secondary armament, so its note always has the last word.
            "secondary": ["†" if secondary else ""],
        },
    }


def _armor(row: Row) -> Fields | None:
    if plain(row.cell("af")) == "★":
        return None
    front, side, rear = matched(r"(\d\d?)(?:/(\d\d?|★))?(?:/(★T?|\d\d?|\.))?", row.cell("af"), "af").groups()
    hull = [int(front), None if side == "★" else int(side or front)]
    marks = matched(r"\.?(?:([+-])F)?/?(?:([+-]?)(SR))?", row.cell("ta"), "ta")
    side_mark = (marks[2] or marks[1]) if marks[3] else None
    turret = [_stepped(hull[0], marks[1]), _stepped(hull[1], side_mark)]
    if rear and rear != ".":
        hull += [] if rear == "★T" else [None if rear == "★" else int(rear)]
        turret += [None if "★" in rear else int(rear)]
    return {"hull": hull, "turret": None if turret == hull else turret}


def _stepped(factor: int | None, mark: str | None) -> int | None:
    """A superior or inferior turret has the next higher or lower AF (D1.63, D1.64)."""
    if factor is None or not mark:
        return factor
    if mark == "-":
        return max((other for other in ARMOR_FACTORS if other < factor), default=factor)
    if factor >= ARMOR_FACTORS[-1]:
        raise InvalidError(f"no Armor Factor is superior to {factor}")
    return min(other for other in ARMOR_FACTORS if other > factor)


def _survival(cell: str) -> Fields:
    number = matched(r"(\d\d?)?(?:/\d)?", cell, "cs")[1]
    # Italics mark a cs#, which only Passengers have.
    return {"cs": int(number), "red_cs": "<b>" in cell} if number and "<i>" not in cell else {}


def _size(cell: str, column: str) -> int:
    return int(matched(r"([+-]?\d)?", cell, column)[1] or 0)


def _vehicle_weapons(row: Row) -> tuple[Fields | None, Fields | None]:
    turret, _, second_mount = plain(row.cell("gt")).partition("-")
    main, secondary = _main_armament(row), _secondary_armament(row)
    if main:
        main |= {"mount": turret if turret in get_args(Mount) else None, "supply": []}
    if secondary:
        secondary |= {"mount": second_mount or secondary["mount"], "supply": []}
    weapons = [weapon for weapon in (main, secondary) if weapon and parse_gun(weapon["gun"]).family == "gun"]
    if weapons:
        _load_vehicle(row, weapons)
    return main, secondary


def _main_armament(row: Row) -> Fields | None:
    listed = plain(row.cell("ma"))
    if listed in (*_MACHINE_GUNS, "MG") or listed.lstrip("TBRS") == "12.7":
        weapon = _machine_gun(row, listed)
    elif not listed or re.fullmatch(r"[TBS]F\d\d|DC\[\d+\]", listed):
        weapon = None
    else:
        weapon = _gun(row.cell("ma"), "ma")
        weapon["no_ap"] |= "overline" in (row.override("ma") or "")
    if weapon is None:
        return None
    least, most = _range(row.override("range") or "")
    is_mortar = least > 0 and weapon.get("no_ap")
    gun_type = "mtr" if is_mortar else "aa" if "AA" in row.type_code else None
    return weapon | _rates(row) | {"min_range": least, "max_range": most, "gun_type": gun_type}


def _machine_gun(row: Row, listed: str) -> Fields | None:
    if listed.endswith("12.7"):
        ife = re.search(r"\((\d\d?)\)", row.cell("rof_ife"), re.ASCII)
        return {"gun": "12.7", "firepower": int(ife[1]) if ife else None}
    cell = plain(row.cell("bmg" if listed == "MG" else listed.lower()))
    if cell.startswith("Opt") and row.override("ma") == "":
        return None
    firepower = re.match(r"(?:Opt )?(\d\d?)", cell, re.ASCII)
    return {"gun": listed, "firepower": int(firepower[1]) if firepower else None}


def _secondary_armament(row: Row) -> Fields | None:
    listed = plain(row.cell("sa"))
    if not re.fullmatch(r"[TB]\d{2,3}(\*|L{1,2})?", listed, re.ASCII):
        return None
    gun = _gun(row.cell("sa"), "sa")
    # C7.31 lists the Grant's short 75 apart from other 75mm Guns.
    special = 13 if row.name.startswith("Grant") and gun["gun"] == "75" else None
    return gun | {"mount": "NT" if listed.startswith("B") else None, "ap_tk": special}


def _load_vehicle(row: Row, weapons: list[Fields]) -> None:
    """Unless a superscript names the Gun, SMOKE is for the largest, and other ammunition for the MA."""
    by_caliber = {f"^{{{parse_gun(weapon['gun']).caliber}}}": weapon for weapon in weapons}
    largest = max(weapons, key=lambda weapon: parse_gun(weapon["gun"]).caliber)
    smoke = ["s" + entry if entry[0].isdigit() else entry for entry in _entries(row.cell("smoke_depletion"))]
    for entries, usual in ((_entries(row.cell("ammunition")), weapons[0]), (smoke, largest)):
        for entry in entries:
            mark = next((mark for mark in by_caliber if entry.endswith(mark)), "")
            # Illuminating rounds and smoke mortars are no concern of a shot.
            if not entry.startswith(("IR", "sM")):
                by_caliber.get(mark, usual)["supply"] += read_supplies(
                    entry.removesuffix(mark), row.nationality
                )
    if (banned := plain(row.cell("intensive_fire"))).startswith("•"):
        by_caliber.get(banned[1:], weapons[0])["no_intensive_fire"] = True


def _entries(cell: str) -> list[str]:
    return [entry.strip() for entry in _OUTSIDE_BRACKETS.findall(plain(cell)) if entry.strip()]


def _gun(cell: str, column: str) -> Fields:
    gun = matched(r"[TBRS]?(ATR|\d[\d.]{1,5}(?:\*|L{1,2})?)", cell, column)[1]
    return {"gun": gun, "no_ap": "overline" in cell, "no_he": "underline" in cell}


def _rates(row: Row) -> Fields:
    rof, ife = matched(
        r"(\d)?\*?(?: or \d| \(or \d\))? ?(?:\((\d\d?)\))?", row.cell("rof_ife"), "rof_ife"
    ).groups()
    rof = rof or plain(row.printed("rof_ife", "rof"))[:1].strip("(")
    listed = plain(row.printed("breakdown", "mb"))
    # An X# belongs to a flamethrower or a bridge.
    numbers = [part for part in listed.replace("B/X", "").split("/") if part and not part.startswith("X")]
    if numbers and not re.fullmatch(r"\d\d?", numbers[0], re.ASCII):
        raise unreadable(listed, "breakdown")
    return {
        "rof": int(rof or 0),
        "ife": int(ife) if ife else None,
        "breakdown": int(numbers[0]) if numbers else 12,
        "circled_breakdown": bool(numbers) and "<i>" in row.cell("breakdown"),
    }


def _range(cell: str) -> tuple[int, int | None]:
    """A minimum in parentheses applies only as its note says, so it is left out."""
    match = re.search(r"(?:(\d{1,3})-|\(\d+\)-)?(\d{1,4})", plain(cell), re.ASCII)
    return (int(match[1] or 0), min(int(match[2]), limits.RANGE)) if match else (0, None)


def _ordnance(row: Row) -> Fields:
    gun_type = matched(r"MTR|ATR|ART|AA|INF|AT|RCL", row.cell("gun_type").upper(), "gun_type")[0].lower()
    marked = [entry.strip() for entry in _OUTSIDE_BRACKETS.findall(row.cell("special"))]
    special = _entries(row.cell("special"))
    portaged = any(re.match(r"\dPP", entry) for entry in special) and not plain(row.cell("target_size"))
    shieldless = any(re.fullmatch(r"no (gun)?shield", entry, re.IGNORECASE) for entry in special)
    return {
        "kind": "mortar" if gun_type == "mtr" else "latw" if gun_type == "atr" else "gun",
        "main": _ordnance_weapon(row, special) | {"gun_type": None if gun_type == "atr" else gun_type},
        "size": _size(row.printed("target_size", "size"), "target_size"),
        "support_weapon": portaged,
        "gunshield": gun_type in ("at", "inf") and not portaged and not shieldless,
        "rfnm": "RFNM" in special,
        "noted": {
            "gun": [row.cell("caliber"), *(entry for entry in marked if re.search("TK|APCR|TH", entry))],
            "rof": [
                row.cell("rof_ife"),
                *(entry for entry in marked if "ROF" in entry and "LF" not in entry),
            ],
            "breakdown": [
                row.cell("breakdown"),
                *(entry for entry in marked if re.match(r"(\w+=)?B\d", entry)),
            ],
            "range": [row.cell("range")],
            "ammunition": [entry for entry in marked if is_ammunition(plain(entry))],
            "size": [row.cell("target_size")],
        },
    }


def _ordnance_weapon(row: Row, special: list[str]) -> Fields:
    least, most = _range(row.cell("range"))
    remarks = ", ".join(special)
    rolls = re.search(r"(\d) ?TK DR", remarks, re.ASCII)
    to_kill = re.search(r"TK#:? ?(\d\d?)|“(\d\d?)” AP TK#", remarks, re.ASCII)
    # A rifle-caliber ATR is listed without a caliber.
    weapon = _gun(row.cell("caliber") or row.cell("gun_type"), "caliber") | _rates(row)
    weapon |= {
        "mount": next((entry for entry in special if entry in get_args(Mount)), None),
        "no_intensive_fire": "no IF" in special,
        "min_range": least,
        "max_range": most,
        "tk_rolls": int(rolls[1]) if rolls else 1,
        "ap_tk": int(to_kill[1] or to_kill[2]) if to_kill else None,
        "supply": [
            each for entry in filter(is_ammunition, special) for each in read_supplies(entry, row.nationality)
        ],
    }
    if "uses APCR TK Table" in special or "APCR only" in special:
        weapon |= {"no_ap": True, "supply": [Supply("apcr"), *weapon["supply"]]}
    return weapon
