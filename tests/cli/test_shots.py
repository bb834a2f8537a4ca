import csv
import json
import os
import signal
import subprocess
import sys
from fractions import Fraction

import pytest
from click.testing import CliRunner

import boresight
from boresight.cli import main
from boresight.cli.advice.card import card
from boresight.questions.advice.table import Matchups

STONE = "shot 75L --range 6 --target squad --terrain stone-building"
PROCESS = [sys.executable, "-m", "boresight"]


def run(command, *more, **options):
    return CliRunner().invoke(main, [*command.split(), *more], **options)


def test_the_first_example_says_it_all_on_one_screen():
    output = run(f"{STONE} --roll 1,1 --dr 4").output
    for wanted in (
        "Basic TH# 8",
        "Modified TH# 8",
        "+3 Case Q: stone building (C6.8)",
        "hits on an Original DR of 5 or less",
        "Critical Hit on an Original DR of 2, then a dr of 4 or less",
        "1  c H H H . .",
        "(1/54)",
        "Original DR 2, Final DR 5: Critical Hit",
        "IFT attack: 24 FP, -3",
    ):
        assert wanted in output
    assert len(output.splitlines()) <= 24
    assert max(map(len, output.splitlines())) <= 80


def test_without_dice_there_is_no_verdict():
    assert "Final DR" not in run(STONE).output


def test_a_missing_dr_is_asked_for():
    assert "Needed next: the subsequent dr (C3.7); add --dr N" in run(f"{STONE} --roll 1,1").output


def test_further_rolls_are_taken_in_order():
    # 12 FP and a DR of 7 is a 1MC, which a 7 fails at Morale 7.
    output = run(f"{STONE} --morale 7 --roll 2,3 --effect 3,4 --then 3,4").output
    assert "Effects DR 7: 1MC; it ends broken" in output


def test_random_rolls_go_to_the_end_and_repeat_with_a_seed():
    outputs = [run(f"{STONE} --morale 7 --roll random --seed {seed}").output for seed in (*range(30), 0)]
    assert outputs[0] == outputs[-1]
    assert len(set(outputs)) > 10
    assert not any("Needed next" in output for output in outputs)
    assert any("Morale Check DR" in output for output in outputs)


def test_fire_without_a_to_hit_dr_takes_the_roll_as_its_ift_dr():
    output = run("shot 20L --range 6 --at squad --ammo ife --set firer.ife=4 --roll 1,2").output
    assert "Effects DR 3: 2MC" in output


def test_json_is_what_ask_gives():
    target = {"kind": "infantry", "terrain": "stone_building"}
    assert json.loads(run(f"{STONE} --json").output) == boresight.ask(
        {"firer": {"gun": "75L"}, "target": target, "range": 6}
    )


def test_flags_take_ordinary_typing():
    typed = run(
        "shot",
        "75mm l",
        "--range",
        "6.0",
        "--at",
        "SQUAD",
        "--terrain",
        "Stone Building",
        "--drm",
        "−1",
        "--json",
    )
    assert json.loads(typed.output)["to_hit"]["drm"] == 2


def test_a_stack_is_shown_unit_by_unit():
    output = run(
        f"{STONE} --set others.0=truck --set others.0.label=Opel --target-type infantry --roll 3,4"
    ).output
    assert "Opel: DRM +0, hits on an Original DR of 8 or less" in output


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("shot 75XL -r 6 --at squad", "invalid: firer.gun: '75XL' is not a weapon"),
        ("shot 75 -r 7 --at squad", "invalid: firer.nationality (--nationality): at range 7"),
        ("shot 75 --at squad", "invalid: range (--range)"),
        ("shot 75 -r 6", "invalid: target (--target)"),
        (f"{STONE} --roll 7,1", "invalid: dice.to_hit: 7 is out of range"),
        (f"{STONE} --dr 4", "invalid: --roll"),
        (f"{STONE} --set firer.pined=yes", "did you mean firer.pinned?"),
        (f"{STONE} --set zzz=1", "invalid: --set"),
        ("shot 75 -r 6 --at Panther --target-type infantry", "(C3.32)"),
        ("aim 3T4 4V4", "unsupported:"),
        ("table Panther --at squad", "invalid: targets.0.morale"),
        ("table Panther --at IS-2 --ranges 1-9999", "invalid: ranges"),
    ],
)
def test_bad_input_gets_one_line(command, message):
    result = run(command)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert message in result.stderr


def test_aim_and_he():
    assert "turn 1 hexspine, to U4-U5" in run("aim T4 V4 --ca T3-U4 --vertex V4-U4-U5").output
    assert run("he 250 --source bomb --critical").output.startswith("36 FP, -5\n")


def test_phase_best_and_duel_lead_with_the_answer():
    tank = "75L --nationality german --armor 11/6 --turret-armor 8/6 -r 8 --drm 1"
    assert "kill 35.6% in the phase" in run(f"phase {tank}").output  # 461/1296
    assert run(f"best {tank} --horizon shot").output.splitlines()[2].split() == ["35.6%", "2.8%", "0%", "AP"]
    assert "The DEFENDER fires first." in run("duel T-34/85 75L -r 4").output


def test_a_table_as_csv_and_as_a_card(tmp_path):
    sheet, card = tmp_path / "table.csv", tmp_path / "card.html"
    result = run("table Panther PSK --at IS-2 --ranges 1-2,6 --csv", str(sheet), "--html", str(card))
    assert result.exit_code == 0
    rows = list(csv.DictReader(sheet.read_text().splitlines()))
    assert len(rows) == 2 * 3 * 3
    phase = boresight.ask(
        {"ask": "fire_phase", "firer": {"unit": "Panther"}, "target": {"unit": "IS-2"}, "range": 1}
    )
    assert Fraction(rows[0]["kill_exact"].lstrip("'")) == Fraction(phase["kill"])
    assert rows[-1]["forbidden_by"] == "C13.48"
    page = card.read_text()
    assert page.count("<polyline") == 2 * 3
    assert "src=" not in page and "href=" not in page


def test_a_players_own_names_stay_text():

    question = boresight.Table(
        firers=(boresight.Unit(gun="75", label="<script>"),), targets=("truck",), ranges=(1,)
    )
    matchups = Matchups(question)
    page = card(matchups, list(matchups))
    assert "&lt;script&gt;" in page and "<script>" not in page


def test_a_failed_table_leaves_the_earlier_file(tmp_path):
    sheet = tmp_path / "table.csv"
    sheet.write_text("earlier")
    assert run("table 75 --at IS-2 --ranges 6,7 --csv", str(sheet)).exit_code == 1
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_color_only_when_wanted(monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "\x1b[" in run(STONE, color=True).output
    assert "\x1b[" not in run(STONE, color=True, env={"NO_COLOR": "1"}).output


def test_version_and_completion():
    assert run("--version").output == f"boresight, version {boresight.__version__}\n"
    words = {
        "_BORESIGHT_COMPLETE": "bash_complete",
        "COMP_WORDS": "boresight shot --terrain sto",
        "COMP_CWORD": "3",
    }
    completed = subprocess.run(PROCESS, env=os.environ | words, capture_output=True, text=True)
    assert completed.stdout.split() == ["plain,stone-building", "plain,stone-rubble"]


@pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals")
@pytest.mark.parametrize(("ending", "status"), [("pipe", 141), ("interrupt", 130)])
def test_a_long_run_ends_quietly(ending, status):
    command = [*PROCESS, "table", *["Panther"] * 200, "--at", "IS-2", "--ranges", "1-60", "--csv", "-"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        # A test run in the background inherits a SIGINT that is ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdout.readline()
        if ending == "pipe":
            process.stdout.close()
        else:
            process.send_signal(signal.SIGINT)
            process.stdout.read()
        assert (process.stderr.read(), process.wait()) == (b"", status)
