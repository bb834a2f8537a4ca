"""Whether this firer can shoot at all, whatever it loads. Each check raises with its rule."""

from boresight.charts.to_hit import LATW_TABLES
from boresight.errors import IllegalError, InvalidError
from boresight.rules.firing import is_pinned, is_wading
from boresight.rules.movement import changed_place, draws_first_fire, is_dashing
from boresight.rules.shot import Shot
from boresight.rules.to_hit.firer_cases import is_confined, is_light_rcl, is_underway


def forbid(applies: object, message: str, rule: str) -> None:
    if applies:
        raise IllegalError(message, rule=rule)


def check_shot(shot: Shot) -> None:
    _check_crew(shot)
    _check_phase(shot)
    _check_range(shot)
    if shot.firer.aim.hexspines and not shot.weapon.support_weapon:
        _check_turning(shot)
    if shot.firer.cover.level != shot.target.cover.level:
        _check_elevation(shot)
    if shot.weapon.role in ("latw", "rcl"):
        _check_launcher(shot)
    if shot.intensive_fire:
        check_intensive_fire(shot)
    if shot.underbelly:
        _check_underbelly(shot)
    if shot.overrun_prevention:
        overrun = shot.range == 0 and shot.phase == "defensive_first" and shot.target.hull
        forbid(
            shot.firer.kind != "gun" or not overrun,
            "OVR Prevention is a towed Gun's First Fire in its own hex",
            "C5.64",
        )
        forbid(shot.weapon.no_intensive_fire, "a Gun marked No IF has no OVR Prevention", "C5.64")


def _check_crew(shot: Shot) -> None:
    firer, weapon = shot.firer, shot.weapon
    forbid(firer.crew.broken, "a broken unit cannot fire", "A10.4")
    if firer.hull and firer.crew.buttoned_up:
        forbid(
            firer.hull.open_topped and weapon.gun.name != "BMG",
            "an open-topped AFV must be CE to fire",
            "D5.3",
        )
        forbid(weapon.gun.name == "AAMG", "an AAMG needs a CE crew", "D1.83")
    elif firer.closed_topped:
        forbid(weapon.mount in ("RST", "1MT"), "a RST or 1MT AFV must be buttoned up to fire its MA", "C5.9")
    if weapon.role == "mortar":
        forbid("building" in firer.cover.tags, "a mortar cannot fire from inside a building", "B23.423")
        forbid("pillbox" in firer.cover.tags, "a mortar cannot fire from a pillbox", "B30.2")
        forbid("crest_status" in firer.cover.terrain, "a mortar cannot fire from Crest status", "B20.95")
    else:
        forbid(firer.aim.spotted, "only a mortar can use a Spotter", "C9.3")
    forbid(not (shot.target.in_los or firer.aim.spotted), "the target is out of LOS", "C3.4")
    forbid(shot.target.friendly, "a friendly unit cannot be the target; list it among the others", "A7.4")
    if is_wading(shot):
        rule = "B16.32" if "marsh" in firer.cover.terrain else "B20.6"
        light = weapon.role in ("atr", "latw") or weapon.gun.name == "LMG"
        forbid(
            not light, "only a LATW or LMG can fire from marsh or a stream (for a dry one, say gully)", rule
        )
    if firer.kind == "gun" and firer.cover.upstairs:
        fortified = any(name.startswith("fortified") for name in firer.cover.terrain)
        forbid(not fortified, "a Gun cannot be on an upper floor unless it is Fortified", "C2.7")


def _check_phase(shot: Shot) -> None:
    firer, phase = shot.firer, shot.phase
    if shot.opportunity_fire:
        forbid(firer.hull or firer.crew.passenger, "vehicles cannot use Opportunity Fire", "A7.25")
        forbid(phase != "advancing", "Opportunity Fire is resolved in the AFPh", "A7.25")
    if phase == "prep":
        forbid(is_underway(shot), "a vehicle in Motion cannot Prep Fire; give the phase", "D2.4")
        forbid(
            changed_place(firer.movement), "a vehicle cannot both Prep Fire and move; give the phase", "D.3"
        )
    elif phase == "bounding_first":
        forbid(not (firer.hull or firer.crew.passenger), "only vehicles use Bounding First Fire", "D3.3")
    elif phase == "defensive_first":
        forbid(
            not draws_first_fire(shot.target.movement),
            "Defensive First Fire needs a target that has spent MF or MP; give target.moves",
            "A8.1",
        )
    if firer.movement.moves and not (firer.hull or firer.crew.passenger):
        _check_after_moving(shot)


def _check_after_moving(shot: Shot) -> None:
    firer, weapon = shot.firer, shot.weapon
    forbid("fording" in firer.movement.moves, "a fording unit cannot fire a SW", "B21.42")
    forbid(shot.phase == "prep", "Infantry cannot both Prep Fire and move; give the phase", "A3.3")
    if firer.kind == "gun":
        # C8.4 allows Canister to a crew that has walked up to its Gun.
        walked_up = shot.ammo == "canister" and "hazardous" not in firer.movement.moves
        forbid(
            not walked_up,
            "a Gun cannot fire in the turn in which it moved (if only its crew did, leave out moves)",
            "C2.8",
        )
    else:
        heavy = weapon.role in ("mortar", "gun", "rcl") or weapon.gun.name in ("MMG", "HMG", "12.7")
        forbid(
            heavy and not is_light_rcl(shot), "this weapon cannot fire in the turn in which it moved", "A4.41"
        )


def _check_turning(shot: Shot) -> None:
    forbid(
        shot.phase == "bounding_first",
        "a Bounding First Firer spends MP to turn, then fires within its CA",
        "C5.13",
    )
    forbid(shot.weapon.rfnm, "a RFNM Gun cannot change its CA", "C10.25")
    forbid(
        shot.firer.kind == "gun" and shot.firer.crew.pinned,
        "a pinned crew cannot change its Gun's CA",
        "A7.81",
    )
    forbid(
        is_dashing(shot.target, shot.phase),
        "a weapon cannot change its CA to fire at a Dashing unit",
        "A4.63",
    )
    hull = shot.firer.hull
    if hull and (shot.firer.aim.turned == "hull" or shot.weapon.mount == "NT"):
        forbid(hull.immobilized, "an immobilized vehicle cannot change its VCA", "D8.1")
        forbid(shot.firer.cover.in_bypass, "a vehicle in Bypass cannot change its VCA to fire", "D2.35")


def _check_range(shot: Shot) -> None:
    weapon, hexes = shot.weapon, shot.range
    if hexes < weapon.min_range:
        rule = "C9.4" if weapon.role == "mortar" else "C2.25"
        raise IllegalError(f"range {hexes} is inside this weapon's minimum of {weapon.min_range}", rule=rule)
    if weapon.role == "latw":
        longest, rule = _latw_range(shot)
    elif weapon.role == "atr":
        longest, rule = min(weapon.max_range or 12, 12), "C13.22"
    elif weapon.role == "mg" or weapon.max_range is None:
        longest, rule = hexes, ""  # An MG's limit depends on how it fires.
    else:
        longest, rule = weapon.max_range, "C2.25"
    if hexes > longest:
        raise IllegalError(f"range {hexes} is past this weapon's maximum of {longest}", rule=rule)
    forbid(hexes == 0 and weapon.rfnm, "a RFNM Gun cannot fire within its own hex", "C10.25")


def _latw_range(shot: Shot) -> tuple[int, str]:
    name, date = shot.weapon.gun.name, shot.date
    table = LATW_TABLES[name]
    longest = len(table.to_hit) - 1
    if name != "PF":
        return longest, "C13.32" if name == "PFk" else table.rule
    longest = {"finnish": 1, "axis_minor": 2}.get(shot.firer.nationality or "", longest)
    if date and shot.range > 1:
        longest = min(longest, 3 if date.reached(1945) else 2 if date.reached(1944, 6) else 1)
    elif 1 < shot.range <= longest:
        raise InvalidError("a PF's range depends on the date", field="date")
    return longest, "C13.32"


def out_of_elevation(shot: Shot, level: int) -> str | None:
    """C2.6: why a Gun cannot be laid on this level, if it cannot."""
    weapon, height = shot.weapon, level - shot.firer.cover.level
    if shot.range >= abs(height) or (weapon.support_weapon and weapon.role in ("mg", "atr", "latw")):
        return None
    if weapon.role == "mg" and weapon.anti_aircraft:
        return None
    if height < 0:
        return "the target is more levels below than it is hexes away"
    if shot.range == 0 and "building" in shot.firer.cover.tags:
        light_aa = weapon.anti_aircraft and weapon.gun.caliber <= 40
        return None if light_aa else "only an AA Gun of 40mm or less can fire up inside a building"
    if weapon.anti_aircraft or weapon.role == "mortar":
        return None
    return "only mortars and AA Guns can fire at a target more levels above than it is hexes away"


def _check_elevation(shot: Shot) -> None:
    height, name = shot.target.cover.level - shot.firer.cover.level, shot.weapon.gun.name
    if reason := out_of_elevation(shot, shot.target.cover.level):
        raise IllegalError(reason, rule="C2.6")
    if name == "PIAT":
        forbid(height < 0 and shot.range <= 1, "a PIAT cannot fire down at so close a target", "C13.61")
    elif name == "MOL-Projector":
        forbid(abs(height) > shot.range, "the difference in level is more than the range", "C13.51")
    elif shot.weapon.role in ("latw", "rcl"):
        forbid(shot.range <= 1 and height > shot.range, "backblast forbids firing so steeply upward", "C13.8")


def _check_launcher(shot: Shot) -> None:
    firer, weapon = shot.firer, shot.weapon
    if weapon.role == "latw" and shot.date:
        table = LATW_TABLES[weapon.gun.name]
        year, month = table.first
        forbid(
            not shot.date.reached(year, month),
            f"the {weapon.gun.name} is not used before {year}-{month:02}",
            table.rule,
        )
    forbid(weapon.gun.name == "MOL-Projector" and firer.crew.passenger, "Passengers cannot fire it", "C13.51")
    if weapon.role == "rcl" and not is_light_rcl(shot):
        sheltered = not firer.cover.tags.isdisjoint(("building", "rubble", "entrenched", "pillbox"))
        forbid(
            sheltered or firer.crew.passenger,
            "a RCL cannot fire from a building, rubble, fortification or vehicle",
            "C12.23",
        )
    if is_confined(shot) and not firer.aim.desperation:
        trapped = (
            firer.cover.upstairs or firer.crew.pinned or firer.crew.passenger or "pillbox" in firer.cover.tags
        )
        forbid(trapped, "backblast allows this shot only with Desperation; set firer.desperation", "C13.8")


def check_intensive_fire(shot: Shot) -> None:
    weapon = shot.weapon
    forbid(
        weapon.support_weapon or weapon.role in ("mg", "atr", "latw"),
        "Intensive Fire is for Guns, not SW",
        "C5.6",
    )
    forbid(weapon.no_intensive_fire, "this Gun is marked No IF", "C5.63")
    forbid(is_pinned(shot), "a pinned crew cannot use Intensive Fire", "C5.6")
    forbid(shot.advancing, "in the AFPh only an Opportunity Firer can use Intensive Fire", "C5.6")


def _check_underbelly(shot: Shot) -> None:
    target = shot.target
    forbid(
        shot.phase != "defensive_first" or not target.armor,
        "an Underbelly Hit is First Fire at an AFV",
        "D4.3",
    )
    forbid(shot.range > 6, "an Underbelly Hit needs a range of 6 or less", "D4.3")
    forbid(shot.firer.cover.level > target.cover.level, "an Underbelly Hit cannot come from above", "D4.3")
    forbid(
        target.cover.facing == "side",
        "an Underbelly Hit comes from the direction in which the AFV moves",
        "D4.3",
    )
