"""`boresight game`, as a player types it."""

import json
import shlex
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from click.testing import CliRunner

from boresight.cli import main
from boresight.cli.game.file import sitting

SCENARIO = Path(__file__).parents[1] / "formats" / "scenario-v1.json"


def game(line, *, status=0):
    result = CliRunner().invoke(main, ["game", *shlex.split(line)], env={"COLUMNS": "200"})
    assert (result.exit_code == 0) == (status == 0), result.output
    return result.output


@pytest.fixture(autouse=True)
def saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game("start german russian --date 7/43")
    game('add "PaK 38" --id pak --hex C3 --ca D2-D3')
    game('add "T-34 M43" --id t34 --hex I3 --ca H2-H3')
    return tmp_path / "game.json"


def test_the_second_shot_remembers_the_first():
    assert "Logged: pak fires AP at t34" in game("fire pak t34 --roll 2,5 --effect 6,5")
    assert json.loads(game("fire pak t34 --json"))["to_hit"]["drm"] == -1
    assert "-1 Acquisition on t34" in game("show")
    game("undo")
    assert json.loads(game("fire pak t34 --json"))["to_hit"]["drm"] == 0


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("fire pak t34", 0),
        ("fire pak t34 --roll 2,5", 0),
        ("options", 0),
        ("fire t34 pak --roll 2,5", 1),
        ("move t34 H3", 1),
        ("set t34 terrain=lava", 1),
        ("start german russian", 1),
        ("amend 1 --strike hex=C4", 1),
    ],
)
def test_what_is_refused_or_only_asked_leaves_the_file_alone(saved, line, status):
    before = saved.read_bytes()
    game(line, status=status)
    assert saved.read_bytes() == before


def test_each_option_can_be_typed_as_it_is_shown():
    lines = [line for line in game("options --all").splitlines() if " fire pak" in line]
    listed = json.loads(game("options --json"))["options"]
    assert len(lines) == len(listed) > 3
    for line, option in zip(lines, listed, strict=True):
        shot = json.loads(game(line[line.index("fire pak") :] + " --json"))
        assert (shot["ammo"], shot["to_hit"]["target_type"]) == (option["ammo"], option["target_type"])


def test_amend_takes_the_number_that_the_log_shows():
    game("next movement")
    game("next movement")
    game("move t34 H3 --mp 2")
    number = game("log").splitlines()[-1].split(".")[0]
    assert "Now: t34 moves to H2, 2 MP" in game(f"amend {number} to=H2")


def test_secrets_are_shown_only_to_their_side():
    game('add "PaK 40" --id q --hex C5 --ca D4-D5 --bore-sighted K7 concealed=yes')
    for view in ("show", "show --side russian", "log"):
        assert "K7" not in game(view) and "PaK 40" not in game(view)
    assert "7.5cm PaK 40, C5" in game("show --side german") and "Bore Sighted on K7" in game(
        "show --side german"
    )


def test_a_scenario_record_is_played_on_and_the_original_kept(tmp_path):
    shutil.copy(SCENARIO, "old.json")
    game("-f old.json next")
    assert json.loads(Path("old.json").read_text("utf-8"))["format"] == "boresight-game"
    assert json.loads(Path("old.json.scenario").read_text("utf-8")) == json.loads(SCENARIO.read_text("utf-8"))


@pytest.mark.parametrize("text", ["", "[1]", '{"units": []}', '{"format": "boresight-game", "version": 9}'])
def test_a_file_that_is_no_game_is_named_and_left(saved, text):
    saved.write_text(text)
    assert "game.json" in game("next", status=1) and saved.read_text() == text


def test_commands_at_once_lose_nothing(saved):
    def add(number):
        with sitting(saved) as table:
            table.tried({"do": "add", "unit": {"id": f"s{number}", "kind": "infantry", "side": "german"}})
            table.keep()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add, range(8)))
    assert len(json.loads(saved.read_text())["units"]) == 10
