"""Whose phase it is to fire, and what a weapon's earlier fire in this Player Turn still allows it."""

from boresight.charts.terms import Phase
from boresight.core.errors import IllegalError, UnsupportedError
from boresight.model.game import PHASE_NAMES, FireCounter, Game, GamePhase, Piece
from boresight.model.situation import SMOKE, Declaration, Situation
from boresight.rules.firing import has_conditional_rof
from boresight.rules.legality import forbid

# By the phase, and whether the firer is the ATTACKER's.
FIRE_PHASES: dict[tuple[GamePhase, bool], Phase] = {
    ("prep", True): "prep",
    ("movement", True): "bounding_first",
    ("movement", False): "defensive_first",
    ("defensive_fire", False): "defensive_final",
    ("advancing", True): "advancing",
}
MARKERS: dict[Phase, FireCounter] = {
    "prep": "prep_fire",
    "bounding_first": "bounding_fire",
    "defensive_first": "first_fire",
    "defensive_final": "final_fire",
    "advancing": "prep_fire",
}


def fire_phase_of(game: Game, piece: Piece) -> Phase:
    """The kind of fire that this unit has now. Raises if it has none."""
    phase = FIRE_PHASES.get((game.phase, piece.side == game.attacker))
    if phase is None:
        who = "ATTACKER" if piece.side == game.attacker else "DEFENDER"
        raise IllegalError(f"the {who} does not fire in the {PHASE_NAMES[game.phase]}", rule="A7.1")
    return phase


def check_ready(firer: Piece, shot: Situation) -> None:
    """Raise if the weapon's state, or what the unit has already done this turn, forbids any shot."""
    status, weapon, phase = firer.status, shot.status, shot.phase
    forbid(weapon.condition == "malfunctioned", "this weapon has malfunctioned; repair it first", "A9.7")
    forbid(weapon.condition == "disabled", "this weapon is out of action for good", "A.11")
    forbid(status.opportunity and phase != "advancing", "an Opportunity Firer waits for the AFPh", "A7.25")
    if phase == "advancing":
        _check_advancing(firer, shot)
    turns = shot.sight.traverse.hexspines and not shot.sight.traverse.earlier
    forbid(status.ca_fixed and turns, "its earlier shot has fixed its CA for this phase", "C5.11")
    if "panzerfaust" in shot.weapon.traits and weapon.marker and not shot.action.intensive_fire:
        second = firer.unit.crew.strength == "squad" and status.pf_checks < 2 and weapon.fired == phase
        forbid(
            not second, "only a squad makes a second PF Check, in the same phase, and none a third", "C13.31"
        )
    elif shot.action.intensive_fire:
        _check_intensive(shot)
    elif weapon.marker:
        if (
            weapon.marker == "first_fire"
            and shot.weapon.role == "mg"
            and (phase == "defensive_first" or shot.range <= 1)
        ):
            raise UnsupportedError("an MG marked First Fire would use Sustained Fire", rule="A9.3")
        marker = weapon.marker.replace("_", " ").title()
        raise IllegalError(f"this weapon is marked {marker}, and has no ROF left", rule="C2.24")


def _check_advancing(firer: Piece, shot: Situation) -> None:
    earlier = (firer.main.fired, firer.secondary.fired)
    forbid("prep" in earlier, "a unit that fired in the PFPh cannot fire in the AFPh", "A3.5")
    if "bounding_first" in earlier:
        only_ma = shot.action.weapon == "main" and firer.secondary.fired is None
        forbid(
            not only_ma or firer.main.marker == "bounding_fire",
            "after Bounding First Fire only a MA that alone fired, and kept its ROF, fires in the AFPh",
            "D3.32",
        )


def _check_intensive(shot: Situation) -> None:
    marker = shot.status.marker
    forbid(marker is None, "a Gun has Intensive Fire only once its ROF is gone", "C5.6")
    forbid(shot.status.last_shot == "ife", "a Gun that ended its ROF with IFE has no Intensive Fire", "C2.29")
    if shot.action.overrun_prevention:
        forbid(marker == "no_fire", "it has already used OVR Prevention this turn", "C5.64")
    else:
        forbid(marker == "final_fire", "a Gun marked Final Fire has no Intensive Fire", "C5.6")
        forbid(marker in ("intensive_fire", "no_fire"), "it has no Intensive Fire left this turn", "C5.6")


def check_order(game: Game, firer: Piece, shot: Situation, declared: Declaration) -> None:
    """Raise if this kind of shot had to come before one that has been taken."""
    if declared.ammo in SMOKE:
        rule = "C8.5" if declared.ammo == "smoke" else "C8.6"
        forbid(
            firer.side in game.past_smoke, "SMOKE comes before any other fire by its side in the phase", rule
        )
    if shot.status.fired and declared.target_type == "area" and shot.weapon.role != "mortar":
        forbid(
            shot.status.last_shot != "area",
            "a Gun cannot use the Area Target Type after another shot",
            "C3.33",
        )
    if game.pf_limit is not None and "panzerfaust" in shot.weapon.traits:
        fired = sum(piece.status.pf_fired for piece in game.pieces if piece.side == firer.side)
        forbid(fired >= game.pf_limit, f"its side has fired all {game.pf_limit} of its PF", "C13.31")


def marker_for(shot: Situation) -> FireCounter:
    """The counter that the weapon gets if this shot does not keep its ROF."""
    if shot.action.intensive_fire:
        return "no_fire" if shot.action.overrun_prevention else "intensive_fire"
    if has_conditional_rof(shot) and not shot.weapon.rof:
        return "intensive_fire"  # C2.5
    return MARKERS[shot.phase]
