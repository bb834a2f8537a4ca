"""Every flag and `--set` reaches the unit that it names, or is refused."""

import json
import shlex
from fractions import Fraction

import pytest
from click.testing import CliRunner

import boresight
from boresight.cli import main

TIGER = "table Tiger --at Panther --ranges 6 --facings side"
TANKS = '"Pz IVH" --at "T-34 M43" -r 8 --phase bff'


def run(command):
    return CliRunner().invoke(main, shlex.split(command), catch_exceptions=False)


def answer(command):
    return json.loads(run(f"{command} --json").stdout)


def kills(command):
    return [Fraction(cell["kill"]) for cell in answer(command)["cells"]]


def phase_kill(firer=(), **target):
    firer, target = {"unit": "Tiger", **dict(firer)}, {"unit": "Panther", "facing": "side", **target}
    return Fraction(
        boresight.ask({"ask": "fire_phase", "firer": firer, "target": target, "range": 6})["kill"]
    )


@pytest.mark.parametrize("field", ["targets.0.hull_down", "target.hull_down", "'Targets 0 hull down'"])
def test_a_table_takes_a_hull_down_target(field):
    assert "side   40.7%\n" in run(f"{TIGER} --set {field}=yes").output


def test_a_setting_reaches_only_the_unit_that_it_names():
    assert kills(f"{TIGER} --at Panther --set targets.1.hull_down") == [
        phase_kill(),
        phase_kill(hull_down=True),
    ]
    assert kills(f"{TIGER} Tiger --set firers.1.stunned") == [phase_kill(), phase_kill({"stunned": True})]


def test_one_units_setting_replaces_that_of_its_side():
    assert kills(f"{TIGER} --at Panther --terrain woods --set targets.1.terrain=stone-building") == [
        phase_kill(terrain="woods"),
        phase_kill(terrain="stone_building"),
    ]


def test_ranges_and_facings_can_be_set():
    cells = answer("table Tiger --at Panther --set ranges=2-3 --set facings=rear")["cells"]
    assert [(cell["range"], cell["facing"]) for cell in cells] == [(2, "rear"), (3, "rear")]


def test_json_does_not_drop_a_file(tmp_path):
    sheet = tmp_path / "table.csv"
    assert len(answer(f"{TIGER} --csv '{sheet}'")["cells"]) == 1
    assert len(sheet.read_text().splitlines()) == 2


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (f"{TIGER} --set targets.1.hull_down=yes", "the last target is targets.0"),
        (f"{TIGER} --set targets.0.facing=rear", "--facings"),
        (f"{TIGER} --set targets.0=IS-2", "name each target"),
        (f"{TIGER} --set ranges=4", "ranges: this is given twice"),
        (f"{TIGER} --morale 7 --set target.morale=8", "given twice"),
        (f"{TIGER} --json --csv -", "only one of the two"),
        ("shot 75L -r 6 --at squad --set firer.cx=", "has no value"),
        ("shot 75L -r 6 --at squad --set dice.effect=1,2 --roll 1,2", "not both"),
        ("oba fire 100 --at squad --set dice.effect=1,2 --roll random", "not both"),
        ("shot 75L -r 6 --at squad --moves dash --target-moves assault", "given twice"),
        ("shot 75L -r 6 --at squad --set firer.pined", "unknown field; did you mean firer.pinned?\n"),
        ("duel '' 75L -r 4", "attacker"),
    ],
)
def test_what_cannot_be_used_is_refused(command, message):
    result = run(command)
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr


@pytest.mark.parametrize("side", ["firer", "target"])
def test_a_flag_moves_the_unit_that_it_names(side):
    flags = f"--{side}-moves entered-hex --{side}-motion non-stopped --{side}-mp-in-los 2"
    question = {"firer": {"unit": "Pz IVH"}, "target": {"unit": "T-34 M43"}}
    question[side] |= {"moves": ["entered_hex"], "motion": "non_stopped", "mp_in_los": 2}
    result = run(f"shot {TANKS} {flags} --json")
    assert json.loads(result.stdout) == boresight.ask(question | {"range": 8, "phase": "bounding_first"})
    assert result.stderr == ""


def test_a_duels_flags_name_their_owner():
    short = "--moves started --motion non-stopped --mp-in-los 2 --hexspines 1 --terrain woods"
    owned = (
        "--attacker-moves started --attacker-motion non-stopped --attacker-mp-in-los 2 "
        "--defender-hexspines 1 --defender-terrain woods"
    )
    attacker = {"unit": "T-34/85", "moves": ["started"], "motion": "non_stopped", "mp_in_los": 2}
    defender = {"unit": "PaK 40", "hexspines": 1, "terrain": "woods"}
    wanted = boresight.ask({"ask": "duel", "attacker": attacker, "defender": defender, "range": 5})
    assert [answer(f"duel T-34/85 'PaK 40' -r 5 {flags}") for flags in (short, owned)] == [wanted, wanted]


@pytest.mark.parametrize("command", ["shot", "phase", "best"])
def test_a_bounding_first_firer_is_told_where_an_ownerless_flag_went(command):
    warning = " ".join(run(f"{command} {TANKS} --moves entered-hex --mp-in-los 2").stderr.split())
    assert "--moves, --mp-in-los went to the target" in warning
    assert "--firer-moves, --firer-mp-in-los" in warning


def test_in_other_phases_the_short_flags_draw_no_warning():
    result = run("shot 75L -r 6 --at squad --phase defensive-first --moves non-assault")
    assert (result.exit_code, result.stderr) == (0, "")
