"""When an MG, an IFE or Canister may be fired straight on the IFT (A7, C2.29, C8.4)."""

from boresight.model.situation import Situation
from boresight.rules.cover import approach, is_sealed
from boresight.rules.legality.declared import NOT_FOR_IMMOBILIZATION
from boresight.rules.legality.forbidding import forbid
from boresight.rules.legality.reach import needs_direction, normal_range


def check_firepower(shot: Situation) -> None:
    small_arms = "small_arms" in shot.weapon.traits
    _check_either(shot, *(("fire straight on the IFT", "A7.307") if small_arms else ("IFE", "C2.29")))
    forbid(shot.action.intensive_fire, "IFE uses Sustained Fire, not Intensive Fire", "C2.29")
    forbid(
        shot.range > 2 * normal_range(shot),
        "the target is past double the Normal Range",
        "A7.22" if small_arms else "C2.29",
    )
    undirected = needs_direction(shot) and shot.firer.facts.leadership is None
    forbid(undirected, "past 16 hexes a leader must direct an MG; give firer.leadership, even 0", "A9.4")


def check_canister(shot: Situation) -> None:
    _check_either(shot, "Canister", "C8.4")
    forbid(not 1 <= shot.range <= 3, "Canister reaches from 1 to 3 hexes", "C8.4")
    forbid(
        shot.range == 1 and shot.firer.cover.level != shot.target.cover.level,
        "Canister strikes an adjacent hex only at the firer's level",
        "C8.41",
    )


def _check_either(shot: Situation, name: str, rule: str) -> None:
    forbid(shot.action.target_type, f"{name} makes no To Hit DR, so it has no Target Type", "C.2")
    safe = all(
        is_sealed(unit, approach(shot, unit, ordnance=False), shot.sight_of(unit).facings)
        for unit in shot.units
    )
    forbid(safe, f"{name} cannot harm a buttoned-up AFV", rule)
    outside_ca = "pillbox_outside_ca" in shot.target.cover.terrain
    forbid(outside_ca, f"{name} cannot enter a pillbox outside its CA", "B30.113")
    forbid(shot.action.underbelly, "an Underbelly Hit uses the Vehicle Target Type", "D4.3")
    forbid(shot.action.deliberate_immobilization, NOT_FOR_IMMOBILIZATION, "C5.71")
