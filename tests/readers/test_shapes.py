"""A question typed any ordinary way gets the clean answer, or names the field."""

import pytest

import boresight
from tests.helpers import answered

CLEAN = {
    "firer": {"gun": "37*", "nationality": "american", "pinned": True},
    "target": {
        "kind": "vehicle",
        "terrain": ["woods", "hedge"],
        "size": -1,
        "moves": ["entered_hex"],
        "mp_in_los": 3.5,
    },
    "range": 8,
    "date": "1944-06",
    "phase": "defensive_first",
    "dice": {"to_hit": [1, 2]},
}


def test_a_question_as_a_player_types_it():
    typed = {
        " Firer ": {"GUN": "37★", "Nationality": "US", "pinned": "x", "rof": ""},
        "target": {
            "kind": "Vehicle ",
            "terrain": "Woods + hedge",
            "size": "−1",
            "moves": "Entered Hex",
            "MP in LOS": "3½",
        },
        "range": "8.0",
        "date": "Jun 44",
        "phase": "Defensive-First",
        "ammo": None,
        "dice": {"to hit": "1,2"},
        "ASK": "Shot",
    }
    assert answered(typed) == answered(CLEAN)


@pytest.mark.parametrize("blank", ["", " ", None])
def test_a_blank_is_the_same_as_leaving_the_field_out(blank):
    bare = {"firer": {"gun": "75"}, "target": {"kind": "infantry"}, "range": 3}
    assert answered(bare | {"date": blank, "firer": {"gun": "75", "unit": blank}}) == answered(bare)


@pytest.mark.parametrize(
    ("change", "field", "message"),
    [
        ({"rang": 6}, "rang", "did you mean range?"),
        ({"Range": 6}, "range", "given twice"),
        ({"range": 6.5}, "range", "not a whole number"),
        ({"range": True}, "range", "not a number"),
        ({"range": 501}, "range", "from 0 to 500"),
        ({"drm": 51}, "drm", "from -50 to 50"),
        ({"phase": "lunch"}, "phase", "use one of: "),
        ({"date": "6/7/44"}, "date", "month"),
        ({"dice": {"to_hit": [1, 2, 3]}}, "dice.to_hit", "give 2 values"),
        ({"others": [{"kind": "infantry"}] * 31}, "others", "not 31"),
        ({"others": [{"kind": "infantry", "terain": "woods"}]}, "others.0.terain", "did you mean terrain?"),
        ({"target": {"kind": "infantry", "armor": {"hull": [1, 1]}}}, "target.armor", "cannot have"),
        ({"firer": "75L"}, "firer", "not an object"),
        ({"ask": "shoot"}, "ask", "did you mean shot?"),
    ],
)
def test_bad_input_names_its_field(change, field, message):
    answer = boresight.ask(CLEAN | change | {"id": 7})
    assert (answer["id"], answer["error"]["kind"], answer["error"]["field"]) == (7, "invalid", field)
    assert message in answer["error"]["message"]
