"""`boresight duel`: a Gun Duel."""

from typing import Any

import click

from boresight.charts.terms import AMMO_NAMES
from boresight.charts.terrain import TerrainName
from boresight.cli.common.asking import answer, echo_notes
from boresight.cli.common.chances import echo_bars, echo_chances
from boresight.cli.common.fact_flags import with_facts
from boresight.cli.common.flags import DATE, HINDRANCE, RANGE, Flag, naming_flags, question_from, with_flags
from boresight.cli.common.layout import echo_wrapped
from boresight.cli.common.output import echo_json, json_option, percent
from boresight.cli.shots.effect_screen import steps
from boresight.model.unit import Motion
from boresight.model.unit import MoveName as Move
from boresight.questions.advice.duel import Duel

_FLAGS = with_facts(
    Duel,
    RANGE,
    DATE,
    HINDRANCE,
    Flag("--attacker-moves", "attacker.moves", Move, "What the ATTACKER has done (default entered-hex)."),
    Flag("--moves", "attacker.moves", Move, "The same as --attacker-moves."),
    Flag("--attacker-motion", "attacker.motion", Motion, "stopped (default) or non-stopped."),
    Flag("--motion", "attacker.motion", Motion, "The same as --attacker-motion."),
    Flag("--attacker-mp-in-los", "attacker.mp_in_los", "N", "MP that the ATTACKER has spent in LOS."),
    Flag("--mp-in-los", "attacker.mp_in_los", "N", "The same as --attacker-mp-in-los."),
    Flag("--attacker-terrain", "attacker.terrain", TerrainName, "The ATTACKER's terrain."),
    Flag("--defender-hexspines", "defender.hexspines", "N", "Hexspines that the DEFENDER must turn."),
    Flag("--hexspines", "defender.hexspines", "N", "The same as --defender-hexspines."),
    Flag("--defender-terrain", "defender.terrain", TerrainName, "The DEFENDER's terrain."),
    Flag("--terrain", "defender.terrain", TerrainName, "The same as --defender-terrain."),
    Flag("--renewed", "renewed", None, "A second duel between the two, in which ROF counts."),
    units={"attacker": "both", "defender": "both"},
)
_FIRST = {
    "attacker": "The ATTACKER fires first.",
    "defender": "The DEFENDER fires first.",
    "lower_roll": "The lower Final DR fires first; equal ones fire together.",
}


@click.command()
@click.argument("attacker")
@click.argument("defender")
@with_flags(*_FLAGS, example="defender.cx=yes")
@json_option
def command(attacker: str, defender: str, as_json: bool, **values: Any) -> None:
    """A Gun Duel between the moving ATTACKER and a DEFENDER (C2.2401).

    \b
    Example:
      boresight duel "T-34/85" "PaK 40" --range 5 --hexspines 1 --terrain woods
    """
    with naming_flags(_FLAGS):
        question = question_from("duel", _FLAGS, values, attacker=attacker, defender=defender)
        mover = question.get("attacker")
        moved = isinstance(mover, dict) and "moves" not in mover
        if moved:
            question["attacker"]["moves"] = ["entered_hex"]
        result = answer("duel", question)
        if moved and "attacker.moves" in result.get("unused", ()):
            # The player never said so, and must not be told that it made no difference.
            del question["attacker"]["moves"]
            moved, result = False, answer("duel", question)
    if as_json:
        return echo_json(result)
    echo_wrapped(_FIRST[result["first"]], bold=True)
    echo_bars(result["odds"])
    click.echo()
    for side, name in result["names"].items():
        why = f": {steps(result['modifiers'][side])}" if result["modifiers"][side] else ""
        ammo, drm = AMMO_NAMES[result["ammo"][side]], result["duel_drm"][side]
        echo_wrapped(f"{side.upper()} {name} fires {ammo}, Gun Duel DRM {drm:+}{why}")
    echo_chances("It ends", [(side.upper(), fate) for side, fate in result["fates"].items()])
    voided = [f"{side.upper()} {percent(chance)}" for side, chance in result["voided"].items()]
    echo_wrapped(f"Its shot is voided: {', '.join(voided)}")
    click.echo()
    result["assumptions"] += ["the ATTACKER has entered a new hex"] * moved
    return echo_notes(result)
