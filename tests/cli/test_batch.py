import csv
import io
import json
import os
from importlib import import_module
from pathlib import Path

import pytest
from click.testing import CliRunner

import boresight
from boresight.cli import main
from boresight.cli.common.files import size_on_disk

# The 75L hits a squad in a stone building at six hexes on 5 or less: 10 rolls in 36.
SHEET = "id,gun,target,terrain,range\na,75L,squad,stone building,6\n"
TARGET = {"kind": "infantry", "terrain": "stone_building"}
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
    result = batch("gun,target,range,ground\n" + "75L,squad,6,=mud\n" * 2)
    assert [row["ground"] for row in rows(result)] == ["'=mud", "'=mud"]
    assert result.stderr.count("'ground' is not a field") == 1


def test_json_rows_with_an_unknown_field_fail_as_in_ask():
    (row,) = rows(batch(json.dumps(QUESTION | {"ground": "mud"})))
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


def answer_to(column, cell, others="gun,target,range\n75L,squad,6"):
    header, row = others.split("\n")
    return json.loads(batch(f'{header},{column}\n{row},"{cell}"\n', "--format", "jsonl").stdout)


AT_A_TANK = "gun,firer.nationality,facing,range\n50L,german,rear,6"


@pytest.mark.parametrize(
    ("cell", "hull"),
    [("8/3", [8, 3]), ("'8/3", [8, 3]), ("[8, 3]", [8, 3]), ("11/8/6", [11, 8, 6]), ("8 3 26", [8, 3, 26])],
)
def test_the_armor_column_is_the_hulls(cell, hull):
    firer, target = {"gun": "50L", "nationality": "german"}, {"armor": {"hull": hull}, "facing": "rear"}
    expected = boresight.ask({"firer": firer, "target": target, "range": 6})
    assert "effect" in expected
    assert answer_to("armor", cell, AT_A_TANK) == expected


@pytest.mark.parametrize("column", ["armor", "target.armor.hull", "turret armor", "roll", "mp_in_los"])
@pytest.mark.parametrize(
    "cell",
    [
        *(
            "08/03/26",
            "'8/3/26",
            "26/08/03",
            "1/1/2026",
            "03.08.2026",
            "03.08.",
            "2026-08-03",
            "8/3/2026 0:00",
        ),
        *("3-Aug", "1-Jan", "03. Mär", "46023", "1:01"),
    ],
)
def test_numbers_that_became_a_date_are_refused_with_cell_cause_and_fix(column, cell):
    message = answer_to(column, cell, AT_A_TANK)["error"]["message"]
    assert message.startswith(f"line 2: column '{column}': ")
    assert "spreadsheet turned it into a date" in message
    assert "format the column as text" in message


@pytest.mark.parametrize("cell", ["3-4", "3/4", "'3/4", "3.4", "34", "3 4"])
def test_a_roll_is_read_however_its_dice_are_parted(cell):
    answer = answer_to("roll", cell)
    assert (answer["roll"]["original_dr"], answer) == (7, answer_to("roll", "[3, 4]"))


@pytest.mark.parametrize("cell", ["7", "11", "12"])
def test_a_total_is_not_taken_for_two_dice(cell):
    assert "could be a total" in answer_to("roll", cell)["error"]["message"]


WITH_APCR = "unit,at,range,ammo\nPaK 38,KV-1E,3,apcr"


@pytest.mark.parametrize(
    "cell", ["6/44", "01-Jun-44", "juin-44", "44-Jun", "1944/6/1", "1944-06-01 00:00:00"]
)
def test_a_date_is_read_as_spreadsheets_write_it(cell):
    answer = answer_to("date", cell, WITH_APCR)
    assert "error" not in answer
    assert answer == answer_to("date", "1944-06", WITH_APCR)


@pytest.mark.parametrize("cell", ["6/1/1944", "01.06.1944", "6/1/1944 0:00", "16224", "6/1/2044", "1944.1"])
def test_a_date_that_a_spreadsheet_made_unclear_is_refused(cell):
    message = answer_to("date", cell, WITH_APCR)["error"]["message"]
    assert message.startswith("line 2: column 'date': ")
    assert "the spreadsheet" in message


def test_the_players_columns_survive_when_answers_have_their_names():
    first = batch("gun,target,range,verdict,error,note_error\n75L,squad,6,good,mine,also\n")
    (row,) = rows(first)
    assert (row["note_verdict"], row["note_note_error"], row["note_error"]) == ("good", "mine", "also")
    assert (row["error"], first.exit_code) == ("", 0)
    assert "your column is now 'note_verdict'" in first.stderr
    assert batch(first.stdout).stdout == first.stdout


def test_a_column_added_to_an_answered_sheet_survives():
    header, answered = batch(SHEET).stdout.splitlines()
    (row,) = rows(batch(f"{header},verdict\n{answered},good\n"))
    assert [(name, cell) for name, cell in row.items() if "note" in name] == [("note_verdict", "good")]


@pytest.mark.parametrize("step", ["read_row", "answer_cells"])
def test_a_fault_in_reading_or_writing_one_row_spoils_only_that_row(monkeypatch, step):
    module = import_module("boresight.cli.sheets.batch")
    steps = iter([lambda _: {}["missing"]])
    sound = getattr(module, step)
    monkeypatch.setattr(module, step, lambda given: next(steps, sound)(given))
    result = batch(SHEET + "b,75L,squad,,6\n")
    failed, answered = rows(result)
    assert "line 2: Boresight failed on this row" in failed["error"]
    assert (result.exit_code, answered["modified_th"]) == (1, "8")


def test_a_pipe_that_claims_to_be_seekable_has_no_size(tmp_path):
    class WindowsPipe(io.BufferedReader):
        def seekable(self):
            return True

    reading, writing = os.pipe()
    os.close(writing)
    (tmp_path / "sheet").write_bytes(b"gun")
    with WindowsPipe(io.FileIO(reading)) as pipe, (tmp_path / "sheet").open("rb") as file:
        assert (size_on_disk(pipe), size_on_disk(file)) == (None, 3)
