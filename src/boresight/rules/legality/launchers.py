"""When and where a RCL (C12) or a LATW (C13) can be fired."""

from boresight.charts.to_hit import LATW_TABLES
from boresight.model.situation import Situation
from boresight.rules.legality.forbidding import forbid
from boresight.rules.to_hit.firer_cases import is_confined, is_light_rcl

# Germany's allies got these later than the Germans did.
_SUPPLIED = {
    ("finnish", "PF"): ((1944, 7), "A25.76"),
    ("finnish", "PSK"): ((1944, 7), "A25.77"),
    ("axis_minor", "PF"): ((1944, 3), "A25.85"),
}


def check_launcher(shot: Situation) -> None:
    firer = shot.firer
    if shot.weapon.role == "latw":
        _check_supply(shot)
    elif not is_light_rcl(shot):
        sheltered = not firer.cover.tags.isdisjoint(("building", "rubble", "entrenched", "pillbox"))
        forbid(
            sheltered or firer.facts.passenger,
            "a RCL cannot fire from a building, rubble, fortification or vehicle",
            "C12.23",
        )
    if is_confined(shot) and not firer.facts.desperation:
        trapped = (
            firer.cover.upstairs
            or firer.facts.pinned
            or firer.facts.passenger
            or "pillbox" in firer.cover.tags
        )
        forbid(trapped, "backblast allows this shot only with Desperation; set firer.desperation", "C13.8")


def _check_supply(shot: Situation) -> None:
    name, nationality, strength = shot.weapon.gun.name, shot.firer.nationality, shot.firer.crew.strength
    table = LATW_TABLES[name]
    (year, month), rule = _SUPPLIED.get((nationality or "", name), (table.first, table.rule))
    early = shot.date and not shot.date.reached(year, month)
    forbid(early, f"the {name} is not used before {year}-{month:02}", rule)
    if "range_by_date" in shot.weapon.traits and nationality in ("finnish", "axis_minor"):
        forbid(strength in ("crew", "smc"), "only a squad or HS of this nationality has a PF", rule)
