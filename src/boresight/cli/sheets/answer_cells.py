"""An answer as the cells that `batch` adds to its row."""

import json
from difflib import SequenceMatcher
from fractions import Fraction
from functools import lru_cache
from typing import Any

COLUMNS = (
    "modified_th",
    "total_drm",
    "hit_chance",
    "hit_exact",
    "critical_chance",
    "kill_chance",
    "kill_exact",
    "effect_odds",
    "outcome_odds",
    "verdict",
    "assumptions",
    "warnings",
    "answer",
    "error",
)


def own_columns(header: list[str]) -> dict[int, str]:
    """The player's columns by position, with the names to write them under. Earlier answers are left out.

    Those are known by coming together: most of COLUMNS, in order. Any other column with such a name is the
    player's, and `verdict` becomes `note_verdict`.
    """
    runs = SequenceMatcher(None, header, COLUMNS).get_matching_blocks()
    earlier = {start + step for start, _, length in runs for step in range(length)}
    if len(earlier) <= len(COLUMNS) // 2:
        earlier = set()
    own = {index: name for index, name in enumerate(header) if index not in earlier}
    for index, name in own.items():
        if name in COLUMNS:
            while name in COLUMNS or name in own.values():
                name = f"note_{name}"
            own[index] = name
    return own


def answer_cells(answer: dict[str, Any]) -> dict[str, object]:
    """A shot's main figures have columns of their own. Any other answer goes whole, as JSON, in `answer`."""
    if error := answer.get("error"):
        return {"error": f"{error['kind']}: {error_text(error)}"}
    cells: dict[str, object] = {name: _sentences(answer.get(name)) for name in ("assumptions", "warnings")}
    if "to_hit" not in answer:
        return cells | {"answer": json.dumps({name: part for name, part in answer.items() if name != "id"})}
    effect = answer.get("effect") or {}
    return cells | _to_hit(answer["to_hit"]) | _effect(effect) | {"verdict": _verdict(answer.get("roll"))}


def error_text(error: dict[str, Any]) -> str:
    where = [part for part in (error["field"], error["rule"]) if part]
    return f"{error['message']} ({', '.join(where)})" if where else str(error["message"])


def _to_hit(to_hit: dict[str, Any] | None) -> dict[str, object]:
    if not to_hit:
        return {}
    odds = to_hit["odds"]
    hit, exact = _total(odds.get("normal", "0"), odds.get("critical", "0"))
    return {
        "modified_th": to_hit.get("modified_th"),
        "total_drm": to_hit.get("drm"),
        "hit_chance": hit,
        "hit_exact": exact,
        "critical_chance": _total(odds.get("critical", "0"))[0],
    }


def _effect(effect: dict[str, Any]) -> dict[str, object]:
    odds, outcome = effect.get("odds") or {}, effect.get("outcome") or {}
    cells: dict[str, object] = {"effect_odds": _listed(odds), "outcome_odds": _listed(outcome)}
    # Without a Morale Level, an IFT result does not say whether Infantry is eliminated.
    if kill := effect.get("kill_with_fallback") or effect.get("kill") or outcome.get("eliminated"):
        cells["kill_chance"], cells["kill_exact"] = _total(kill)
    return cells


@lru_cache(maxsize=4096)
def _total(*chances: str) -> tuple[str, str]:
    """The sum as a decimal that never rounds to 0 or 1, and as an exact fraction."""
    total = sum(map(Fraction, chances), Fraction(0))
    decimal = str(total) if total in (0, 1) else f"{min(max(float(total), 1e-6), 1 - 1e-6):.6f}"
    return decimal, str(total)


def _listed(odds: dict[str, str]) -> str:
    return "; ".join(f"{result} {chance}" for result, chance in odds.items() if chance != "0")


def _verdict(roll: dict[str, Any] | None) -> str:
    if not roll:
        return ""
    parts = [
        roll[name] for name in ("result", "location", "effect", "outcome") if isinstance(roll.get(name), str)
    ]
    if following := roll.get("next"):
        parts.append(f"next roll: {following['for']} ({following['rule']})")
    return "; ".join(filter(None, [*parts, _sentences(roll.get("consequences"))]))


def _sentences(notes: list[Any] | None) -> str:
    return "; ".join(
        note if isinstance(note, str) else " ".join(str(part) for part in note.values() if part)
        for note in notes or ()
    )
