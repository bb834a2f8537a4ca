"""What a player saved with any release opens whole."""

import json
import shutil
from pathlib import Path

import pytest

import boresight
from tests.helpers import answered

FORMATS = Path(__file__).parents[1] / "formats"
SCENARIO, GAME = (
    json.loads((FORMATS / f"{name}-v1.json").read_text("utf-8")) for name in ("scenario", "game")
)


def play(game, *actions):
    return answered({"ask": "play", "game": game, "actions": list(actions)})


def by_id(game):
    return {unit["id"]: unit for unit in game["units"]}


def test_a_version_1_game_opens_unchanged_and_undoes_to_its_start():
    assert play(GAME)["game"] == GAME
    undone = play(GAME, *[{"do": "undo"}] * len(GAME["log"]))["game"]
    assert "units" not in undone and (undone["turn"], undone["phase"]) == (1, "prep")


def test_a_scenario_record_becomes_a_game_with_its_batteries_and_log():
    game = play(SCENARIO)["game"]
    assert (game["format"], game["title"], game["date"]) == ("boresight-game", "Crossing the Drut", "1944-06")
    assert [(unit["id"], unit["side"]) for unit in game["units"]] == [
        (unit["name"], side["name"]) for side in SCENARIO["sides"] for unit in side["units"]
    ]
    assert game["batteries"] == SCENARIO["batteries"]
    assert [(each["line"], each["link"]) for each in game["log"]] == [
        (each["line"], each["situation"]) for each in SCENARIO["log"]
    ]
    assert by_id(game)["Küstenpanzer"]["counter"] == SCENARIO["sides"][1]["units"][2]["unit"]["counter"]
    assert play(game)["game"] == game


def test_what_a_record_remembered_still_counts():
    shot = {"do": "fire", "firer": "PzKpfw IVH", "target": "T-34/85", "range": 6}
    assert play(SCENARIO, shot)["results"][0]["to_hit"]["drm"] == 1 - 1  # BU, and Acquisition
    refused = boresight.ask({"ask": "play", "game": SCENARIO, "actions": [shot | {"ammo": "apcr"}]})
    assert refused["error"]["kind"] == "illegal"


def test_a_records_shots_can_be_undone():
    once, twice = (by_id(play(SCENARIO, *[{"do": "undo"}] * count)["game"]) for count in (1, 2))
    assert once["PzKpfw IVH"]["main"] == {"depleted": ["apcr"]} and "main" not in twice["PzKpfw IVH"]


def test_a_records_losses_are_kept():
    record = json.loads(json.dumps(SCENARIO))
    tank, gun = (unit["status"] for unit in record["sides"][0]["units"])
    tank["immobilized"] = gun["destroyed"] = record["sides"][1]["units"][0]["status"]["destroyed"] = True
    tank["main"] |= {"condition": "malfunctioned", "low_ammo": True}
    units = by_id(play(record)["game"])
    assert units["PzKpfw IVH"]["immobilized"] and units["PzKpfw IVH"]["main"]["low_ammo"]
    assert units["PzKpfw IVH"]["main"]["condition"] == "malfunctioned"
    assert [units[name]["status"]["fate"] for name in ("7.5cm PaK 40", "T-34/85")] == ["eliminated", "wreck"]


def test_a_save_works_where_its_counters_were_never_imported(data_folder):
    (data_folder / "units").mkdir(parents=True)
    shutil.copy(FORMATS / "catalogue-v1.json", data_folder / "units" / "imported.json")
    units = [{"id": "a", "unit": "german/hunter"}, {"id": "b", "unit": "Boss", "side": "other"}]
    shot = {"do": "fire", "firer": "a", "target": "b", "range": 4, "facing": "side"}
    saved = play({"units": units})["game"]
    shutil.rmtree(data_folder)
    assert "error" in boresight.ask({"ask": "play", "game": {"units": units}})
    assert play(saved, shot)["results"][0]["effect"]["final_tk"] == {"hull": 12 - 3, "turret": 12 - 4}


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"version": 2}, "upgrade Boresight"),
        ({"version": "one"}, "damaged"),
        ({"format": "boresight-oba"}, "not a boresight-game file"),
    ],
)
def test_another_format_is_refused_by_name(changes, words):
    assert words in boresight.ask({"ask": "play", "game": GAME | changes})["error"]["message"]
