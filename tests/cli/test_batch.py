import csv
import io
import json
from pathlib import Path

import pytest
from click.testing import CliRunner

import boresight
from boresight.cli import main

# The 75L hits a squad in a stone building at six hexes on 5 or less: 10 rolls in 36.
SHEET = "id,gun,target,terrain,range\na,75L,squad,stone building,6\n"
TARGET = {"kind": "infantry", "strength": "squad", "terrain": "stone_building"}
QUESTION = {"id": "a", "firer": {"gun": "75L"}, "target": TARGET, "range": 6}


def batch(data, *options):
    return CliRunner().invoke(main, ["batch", "-", *options], input=data)


def rows(result):
    return list(csv.DictReader(io.StringIO(result.stdout)))


def test_a_row_comes_back_with_its_answer():
    result = batch(SHEET)
    (row,) = rows(result)
    assert (result.exit_code, result.stderr) == (0, "")
    assert (row["terrain"], row["modified_th"], row["total_drm"], row["error"]) == (
        "stone building",
        "8",
        "3",
        "",
    )
    assert (row["hit_chance"], row["hit_exact"], row["critical_chance"]) == ("0.277778", "'5/18", "0.018519")


@pytest.mark.parametrize(
    "data",
    [
        SHEET,
        SHEET.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        "Tür;;\n\n ID ;Gun;Target;Terrain;Range;Notes\n;;;;\na;75mm l;SQUAD;Stone-Building;6,0;½\n".encode(
            "cp1252"
        ),
        "\ufeff" + json.dumps([QUESTION], indent=1),
        json.dumps(
            {"id": "a", "gun": "75L", "target": "squad", "target.terrain": "stone building", "range": 6}
        ),
    ],
)
def test_ordinary_files_get_the_answer_that_ask_gives(data):
    assert json.loads(batch(data, "--format", "jsonl").stdout) == boresight.ask(QUESTION)


def test_a_bad_row_gets_its_line_and_cause_and_the_rest_are_answered():
    result = batch(f"Title\n{SHEET}b,75X,squad,,6\nc,75L,squad,,6,7\nd,75L,squad,,6\n")
    errors = [row["error"] for row in rows(result)]
    assert (result.exit_code, errors[0], errors[3]) == (1, "", "")
    assert errors[1].startswith("invalid: line 4: '75X' is not a weapon")
    assert errors[2].startswith("invalid: line 5: this row has more cells")
    assert "2 rows were not answered" in result.stderr


def test_a_column_that_is_not_read_is_kept_and_mentioned_once():
    result = batch("gun,target,range,weather\n" + "75L,squad,6,=mud\n" * 2)
    assert [row["weather"] for row in rows(result)] == ["'=mud", "'=mud"]
    assert result.stderr.count("'weather' is not a field") == 1


def test_json_rows_with_an_unknown_field_fail_as_in_ask():
    (row,) = rows(batch(json.dumps(QUESTION | {"weather": "mud"})))
    assert (row["id"], json.loads(row["question"])["range"]) == ("a", 6)
    assert "unknown field" in row["error"]


def test_a_sheet_without_a_header_is_refused():
    result = batch("75L,squad,6\n")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "no header" in result.stderr


def test_other_questions_are_answered_whole():
    (row,) = rows(batch("ask,caliber\nhe,105\n"))
    assert json.loads(row["answer"])["column"] == 20


def test_the_manuals_sheet_is_answered():
    manual = (Path(__file__).parents[2] / "docs" / "sheets.md").read_text(encoding="utf-8")
    result = batch(manual.split("```csv")[1].split("```")[0])
    assert [(row["id"], row["error"]) for row in rows(result)] == [("house", ""), ("flank", "")]


def test_the_example_is_answered_and_its_answers_can_be_run_again():
    first = batch((Path(__file__).parents[2] / "examples" / "shots.csv").read_bytes())
    assert (first.exit_code, first.stderr) == (0, "")
    assert rows(first)[1]["verdict"].startswith("critical")
    assert batch(first.stdout).stdout == first.stdout
