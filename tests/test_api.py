import subprocess
import sys
from fractions import Fraction

import pytest
from mypy import api as mypy

import boresight
from boresight import Armor, Best, Duel, FirePhase, OBAAccess, Rolled, Shot, Table, Unit, answer

TANK = Unit(kind="vehicle", armor=Armor(hull=(11, 6), turret=(8, 6)))
GUN = Unit(gun="75L", nationality="german")


def test_a_typed_shot_has_fractions():
    squad = Unit(kind="infantry", terrain="stone_building")
    shot = answer(Shot(firer=GUN, target=squad, range=6, dice=Rolled(to_hit=(1, 1), subsequent=4)))
    assert dict(shot.to_hit.odds) == {
        "miss": Fraction(13, 18),
        "normal": Fraction(7, 27),
        "critical": Fraction(1, 54),
    }
    assert shot.roll.result == "critical"


def test_each_decision_is_in_the_library():
    kill = Fraction(461, 1296)
    assert answer(FirePhase(firer=GUN, target=TANK, range=8, drm=1)).kill == kill
    assert answer(Best(firer=GUN, target=TANK, range=8, drm=1)).options[0].chance == kill
    assert answer(Table(firers=(GUN,), targets=(TANK,), ranges=(8,), drm=1)).cells[0].kill == kill
    duel = answer(Duel(attacker=Unit(unit="T-34/85"), defender=Unit(unit="PaK 40"), range=4))
    assert duel.first == "defender"
    assert answer(OBAAccess(nationality="german", draws=2)).lost == Fraction(3, 55)


@pytest.mark.parametrize(
    ("question", "error", "field", "rule"),
    [
        (Shot(firer=GUN, target=TANK, range=-1), boresight.InvalidError, "range", None),
        (Shot(firer=GUN, target=Unit(kind="tank"), range=1), boresight.InvalidError, "target.kind", None),
        (Shot(firer=object(), target=TANK, range=1), boresight.InvalidError, None, None),
        ({"range": 1}, boresight.InvalidError, None, None),
        (
            Shot(firer=GUN, target=TANK, range=1, target_type="infantry"),
            boresight.IllegalError,
            None,
            "C3.32",
        ),
    ],
)
def test_errors_are_raised_with_their_field_or_rule(question, error, field, rule):
    with pytest.raises(error) as raised:
        answer(question)
    assert (raised.value.field, raised.value.rule) == (field, rule)


def test_every_public_name_loads():
    assert [getattr(boresight, name).__name__ for name in boresight.__all__] == boresight.__all__


def test_the_engine_needs_no_front_end_library():
    script = "import sys, boresight; boresight.Shot; print({'click', 'rich', 'starlette'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "set()\n"


PROGRAM = """\
import boresight
from boresight.model.numbers import DRM, BasicTH, BasicTK, FinalDR, ModifiedTH, OriginalDR
from boresight.model.numbers import Modification, Modifier

number: ModifiedTH = BasicTH(8).modified([Modification("C4.11", "short barrel", -1)])
final: FinalDR = OriginalDR(2) + DRM(3)
hit: bool = final.hits(number)
aim: boresight.AimAnswer = boresight.answer(boresight.Aim(origin="T4", to="V4"))

number + DRM(3)  # refused
BasicTH(8) + DRM(3)  # refused
BasicTH(8).modified([Modifier("C6.8", "woods", 1)])  # refused
BasicTK(8).modified([Modifier("C6.8", "woods", 1)])  # refused
final.hits(BasicTH(8))  # refused
final + DRM(1)  # refused
boresight.Unit(terrain="wood s")  # refused
"""


def test_the_type_checker_keeps_the_four_numbers_apart(tmp_path):
    path = tmp_path / "program.py"
    path.write_text(PROGRAM)
    report, _, _ = mypy.run(
        [str(path), "--strict", "--follow-imports=silent", "--cache-dir", str(tmp_path / "cache")]
    )
    refused = {
        int(line.split("program.py:")[1].split(":")[0]) for line in report.splitlines() if ": error:" in line
    }
    assert refused == {number for number, line in enumerate(PROGRAM.splitlines(), 1) if "# refused" in line}


@pytest.mark.fails_inside
def test_a_fault_in_one_question_is_that_questions_error(monkeypatch):
    def broken(caliber, source):
        raise KeyError(caliber)

    with monkeypatch.context() as patch:
        patch.setattr("boresight.questions.shots.he.he_round", broken)
        failed = boresight.ask({"ask": "he", "caliber": 105, "id": 7})
    assert (failed["id"], failed["error"]["kind"]) == (7, "unsupported")
    assert "KeyError(105)" in failed["error"]["message"]
    assert boresight.ask({"ask": "he", "caliber": 105})["column"] == 20
