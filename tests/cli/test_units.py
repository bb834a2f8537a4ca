import json

from click.testing import CliRunner

import boresight
from boresight.cli import main


def units(*words):
    return CliRunner().invoke(main, ["units", *words])


def test_one_match_shows_its_card():
    card = units("pz", "ivh").stdout
    for text in ("german/pzkpfw-ivh", "75L, T, ROF 1", "APCR 5 (1942)", "hull 8/3, turret 6/4", "note 24"):
        assert text in card


def test_several_matches_are_listed():
    lines = units("pak", "--nationality", "German", "--date", "6/41").stdout.splitlines()
    assert [line.split("  ")[0] for line in lines] == ["3.7cm PaK 35/36", "5cm PaK 38"]


def test_no_match_fails():
    result = units("zeppelin")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "no unit matches" in result.stderr


def test_json_is_the_answer_to_the_question():
    answer = boresight.ask({"ask": "units", "search": "pak 40"})
    assert json.loads(units("pak 40", "--json").stdout) == answer
    assert answer["units"][0]["summary"] == "75L, ROF 2, AT Gun, 1942 to 1945"


def test_a_limit_keeps_the_total():
    answer = boresight.ask({"ask": "units", "search": "bazooka", "limit": 1})
    assert (len(answer["units"]), answer["total"]) == (1, 3)
