"""A counter in words: the one-line summary, and the lines of its card."""

from boresight.charts.terms import AMMO_NAMES
from boresight.model.counter import Armament, Armor, Counter, Factors, Supply, YearMonth

_SIZES = {-2: "very large", -1: "large", 1: "small", 2: "very small"}
_KINDS = {"vehicle": "vehicle", "gun": "Gun", "mortar": "mortar", "latw": "LATW", "mg": "MG"}


def summary(counter: Counter) -> str:
    """Such as `75L, ROF 1, hull 8/3, turret 6/4, 1942-08 to 1945`."""
    main = counter.main
    parts = [
        " and ".join(weapon.gun for weapon in (main, counter.secondary) if weapon) or "no MA",
        f"ROF {main.rof}" if main and main.rof else "",
        _armor(counter.armor) if counter.kind == "vehicle" else _kind(counter),
        _period(counter.first, counter.last),
    ]
    return _joined(parts)


def card(counter: Counter) -> list[tuple[str, str]]:
    """Everything that a shot can use, as labelled lines."""
    origin = f", {_army(counter.origin)}-built" if counter.origin else ""
    lines = [
        ("Id", counter.id),
        ("Type", f"{_army(counter.nationality)} {_kind(counter)}{origin}"),
        ("Also called", ", ".join(counter.aliases)),
        ("In service", _period(counter.first, counter.last)),
        *_weapon_lines("Weapon", counter.main),
        *_weapon_lines("Secondary", counter.secondary),
        ("Armor", _armor(counter.armor).removeprefix("armor ") if counter.kind == "vehicle" else ""),
        ("As a target", _as_target(counter)),
        ("Chapter H", _note(counter)),
    ]
    return [(label, text) for label, text in lines if text]


def _joined(parts: list[str]) -> str:
    return ", ".join(part for part in parts if part)


def _army(nationality: str) -> str:
    return nationality.replace("_", " ").title().replace("Un ", "UN ")


def _kind(counter: Counter) -> str:
    gun_type = counter.main.gun_type if counter.main and counter.kind == "gun" else None
    name = _KINDS.get(counter.kind, counter.kind)
    return "RCL" if gun_type == "rcl" else f"{gun_type.upper()} {name}" if gun_type else name


def _armor(armor: Armor | None) -> str:
    if armor is None:
        return "unarmored"
    if armor.turret is None:
        return f"armor {_factors(armor.hull)}"
    return f"hull {_factors(armor.hull)}, turret {_factors(armor.turret)}"


def _factors(factors: Factors) -> str:
    return "/".join("*" if factor is None else str(factor) for factor in factors)


def _period(first: YearMonth | None, last: YearMonth | None) -> str:
    start, end = _month(first, unspoken=1), _month(last, unspoken=12)
    if start and end:
        return start if start == end else f"{start} to {end}"
    return f"from {start}" if start else f"to {end}" if end else ""


def _month(date: YearMonth | None, unspoken: int) -> str:
    return "" if date is None else str(date[0]) if date[1] == unspoken else f"{date[0]}-{date[1]:02}"


def _weapon_lines(label: str, weapon: Armament | None) -> list[tuple[str, str]]:
    if weapon is None:
        return []
    reach = f"{weapon.min_range}-{weapon.max_range}" if weapon.min_range else weapon.max_range
    parts = [
        weapon.gun,
        weapon.mount or "",
        f"{weapon.firepower} FP" if weapon.firepower else "",
        f"ROF {weapon.rof}" if weapon.rof else "",
        f"IFE {weapon.ife}" if weapon.ife else "",
        f"B{weapon.breakdown}" + " circled" * weapon.circled_breakdown if weapon.breakdown < 12 else "",
        f"range {reach}" if weapon.max_range else "",
        f"{weapon.tk_rolls} TK DR" if weapon.tk_rolls > 1 else "",
        f"AP TK# {weapon.ap_tk}" if weapon.ap_tk else "",
        "no AP" * weapon.no_ap,
        "no HE" * weapon.no_he,
        "no IF" * weapon.no_intensive_fire,
    ]
    return [(label, _joined(parts)), ("  Ammunition", "; ".join(map(_supply, weapon.supply)))]


def _supply(supply: Supply) -> str:
    limits = _joined([_period(supply.first, supply.last), supply.restriction or ""])
    name = f"{AMMO_NAMES[supply.ammo]} {supply.number or ''}".strip()
    return f"{name} ({limits})" if limits else name


def _as_target(counter: Counter) -> str:
    parts = [
        f"{_SIZES[counter.size]} ({counter.size:+})" if counter.size else "",
        "open-topped" * counter.open_topped,
        "gunshield" * counter.gunshield,
        "SW" * counter.support_weapon,
        "RFNM" * counter.rfnm,
        "red " * counter.red_cs + f"CS {counter.cs}" if counter.cs is not None else "",
    ]
    return _joined(parts)


def _note(counter: Counter) -> str:
    note = f"note {counter.note}" if counter.note else ""
    doubts = ", ".join(counter.noted).replace("_", " ")
    return f"{note}{'; ' * bool(note)}a note may change: {doubts}" if doubts else note
