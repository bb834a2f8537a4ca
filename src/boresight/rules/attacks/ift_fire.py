"""How each kind of on-board fire arrives on the IFT: ordnance, Canister (C8.4), and IFE or MG (C2.29)."""

from boresight.charts import ift
from boresight.model.combatant import Combatant
from boresight.model.numbers import Modifier, Note
from boresight.model.situation import ARMOR_PIERCING, Declaration, Situation
from boresight.rules.cover import Approach, TerrainEffects
from boresight.rules.effects.crew import has_crew_at_risk
from boresight.rules.effects.firepower import AREA, Cut, Round, ordnance_round, wet_ground
from boresight.rules.effects.ift_lines import IftFire
from boresight.rules.firing import area_fire_causes, cowering, is_pinned
from boresight.rules.legality.reach import needs_direction, normal_range
from boresight.rules.movement import crowding, is_dashing, on_the_move
from boresight.rules.to_hit import applied
from boresight.rules.to_hit.acquisition import bore_sighting
from boresight.rules.to_hit.firer_cases import crew_cases, is_bounding, is_underway, outside_covered_arc
from boresight.rules.to_hit.target_cases import exposed_movement, hindrances, pierces_pillbox


def ordnance_on_ift(
    shot: Situation, declared: Declaration, unit: Combatant, way: Approach, cover: TerrainEffects
) -> IftFire:
    area = declared.target_type == "area"
    return IftFire(
        round=ordnance_round(shot.weapon.gun, declared.ammo),
        way=way,
        cuts=((AREA,) if area else ()) + (wet_ground(unit) if declared.ammo == "he" else ()),
        tem_on_ift=area,
        movement=tuple(exposed_movement(shot, unit, cover)),
        armor_piercing=declared.ammo in ARMOR_PIERCING,
        ignores_tem=pierces_pillbox(shot, declared, unit),
        twelve_is_dud=shot.weapon.is_panzerfaust,
        within_hex=shot.range == 0,
        first_fire=shot.phase == "defensive_first",
    )


def straight_on_ift(
    shot: Situation, declared: Declaration, unit: Combatant, way: Approach, cover: TerrainEffects
) -> IftFire:
    """Fire that makes no To Hit DR, so that every DRM falls on the IFT."""
    weapon = shot.weapon
    if declared.ammo == "canister":
        firepower = ift.CANISTER[weapon.gun.caliber]
        full, cuts = (
            Round(firepower, Note("C8.4", f"Canister has {firepower} FP")),
            _canister_cuts(shot, unit),
        )
    else:
        firepower, rule = (1, "C13.24") if weapon.role == "atr" else (weapon.firepower or 0, "C2.29")
        full, cuts = Round(firepower, Note(rule, f"{firepower} FP on the IFT")), _range_cuts(shot, unit)
    hindered = hindrances(shot, cover)
    modifiers = [
        *applied([outside_covered_arc(shot), *crew_cases(shot)]),
        *_bore_sighting(shot, declared, unit),
        *on_the_move(unit, shot.phase, in_open=cover.in_open and not hindered, ordnance=False),
        *hindered,
        *crowding(unit),
        *shot.target_drm,
    ]
    return IftFire(
        round=full,
        way=way,
        cuts=(*cuts, *_area_fire(shot, unit)),
        tem_on_ift=True,
        modifiers=tuple(modifiers),
        shell=False,
        cowers=cowering(shot, declared),
        within_hex=shot.range == 0,
        first_fire=shot.phase == "defensive_first",
    )


def _bore_sighting(shot: Situation, declared: Declaration, unit: Combatant) -> list[Modifier]:
    against_still_infantry = unit.kind != "vehicle" and shot.phase != "defensive_first"
    if (
        declared.ammo == "canister"
        or against_still_infantry
        or not isinstance(bore_sighting(shot, unit), Modifier)
    ):
        return []
    return [Modifier("C6.44", "Bore Sighted", -2)]


def _range_cuts(shot: Situation, unit: Combatant) -> list[Cut]:
    height = unit.cover.level - shot.firer.cover.level
    if shot.range == 0 and not height:
        return [Cut("A7.21", "tripled in the same Location", 1 / 3)]
    riding = unit.crew.passenger or (unit.hull and has_crew_at_risk(unit))
    if shot.range == 0 and height < 0 and riding:
        return [Cut("A7.211", "tripled from above, in the vehicle's hex", 1 / 3)]
    if (shot.range == 1 and height <= 1) or (shot.range == 0 and abs(height) == 1):
        return [Cut("A7.21", "doubled at Point Blank", 1 / 2)]
    return [Cut("A7.22", "halved at Long Range")] if shot.range > normal_range(shot) else []


def _canister_cuts(shot: Situation, unit: Combatant) -> list[Cut]:
    causes = (
        (shot.range == 1, "C8.41", "halved in the adjacent hex"),
        (shot.range == 1 and shot.along_hexside, "C8.41", "halved again along a hexside"),
        (
            shot.phase == "advancing" and not shot.firer.hull and shot.firer.movement.moves,
            "C8.4",
            "halved for a crew that has just arrived",
        ),
        (shot.intensive_fire, "C8.4", "halved for Intensive Fire"),
        ("pillbox" in unit.cover.tags, "B30.112", "halved against a pillbox"),
    )
    return [Cut(rule, reason) for applies, rule, reason in causes if applies]


def _area_fire(shot: Situation, unit: Combatant) -> list[Cut]:
    # C8.4 lists what halves Canister, and the AFPh alone is not among them.
    advancing = shot.advancing and shot.ammo != "canister"
    aim = shot.firer.aim
    steady = shot.weapon.gun.name == "CMG" and aim.stabilized and aim.acquisition  # D11.13
    can_hide = "pillbox" not in unit.cover.tags  # B30.7
    causes = (
        (can_hide and unit.cover.concealed, "A7.23", "halved against concealment"),
        (can_hide and _lost_in_the_distance(shot, unit), "A9.4", "halved against Infantry past 16 hexes"),
        (is_bounding(shot) and not steady, "D3.31", "halved for Bounding Fire"),
        (advancing and not is_bounding(shot), "A7.24", "halved in the AFPh"),
        (is_underway(shot) and not steady, "D2.42", "halved for Motion Fire"),
        (is_pinned(shot), "A7.81", "halved when pinned"),
        (is_dashing(unit, shot.phase), "A4.63", "halved against a Dash"),
        *[(True, "A7.23", "halved for Area Fire")] * area_fire_causes(shot),
    )
    return [Cut(rule, reason) for applies, rule, reason in causes if applies]


def _lost_in_the_distance(shot: Situation, unit: Combatant) -> bool:
    """A9.4: Infantry that an MG must treat as concealed, though it is not."""
    crew = unit.crew
    plain_to_see = unit.hull or crew.mounted or crew.broken or crew.overstacked
    return needs_direction(shot) and not (unit.cover.concealed or plain_to_see)
