"""The examples of C1.4 and C1.62, a step at a time."""

from boresight import ask
from boresight.board.hexes import parse_hex
from tests.oba.table import NEXT_CALL, SR, Table


def test_c1_4_a_hindered_correction_of_four_hexes_errs_by_two_at_most():
    table = Table(*SR, *NEXT_CALL, "sees_blast_height", ("correct", 4), "ar_clear", ("hindrance", 2))
    assert table.offers == {"error"}
    assert "No Accuracy dr" in table.told
    for white, hexes in {
        1: "1 hex",
        2: "2 hexes",
        3: "2 hexes",
        4: "2 hexes",
        5: "2 hexes",
        6: "2 hexes",
    }.items():
        events = table.attempt(("error", [5, white]))["events"]
        assert any(f"SR lands {hexes} from the AR in direction 5" in event["text"] for event in events)


def test_c1_4_as_odds():
    answer = ask({"ask": "oba_landing", "nationality": "german", "correction": 4, "hindrance": 2})
    assert answer["off_target"] == {"1": "1/6", "2": "5/6"}


def first_phase_of_c1_62():
    table = Table(("contact", [4, 4]))
    assert table.shows(contact=True, access=False)
    assert table.offers == {"draw"}
    table.play(("draw", "black"))
    assert table.shows(access=True, black=7, red=3)
    table.play("place_ar", "ar_clear", ("hindrance", 0))
    assert table.offers == {"accuracy"}
    table.play(("accuracy", 3), ("error", [3, 2]))
    assert "2 hexes from the AR in direction 3" in table.told
    assert str(parse_hex("U3", "hex").step(2, 2)) == "W4"
    assert table.shows(counter="SR")
    assert "next_phase" in table.offers
    return table


def up_to_the_conversion_of_c1_62():
    table = first_phase_of_c1_62().play("next_phase", ("contact", [4, 5]))
    assert table.shows(contact=True, access=True, black=7)
    table.play("sees_blast_height")
    assert table.offers == {"cancel", "correct", "correct_and_convert", "leave"}
    # W4 to U4 is two hexes. The mission is announced before the AR is placed.
    table.play(("correct_and_convert", 2), "concentration", "ar_clear", ("hindrance", 0), ("accuracy", 4))
    table.play(("error", [3, 6]))
    assert "1 hex from the AR in direction 3" in table.told
    assert str(parse_hex("U4", "hex").step(2)) == "V4"
    return table


def test_c1_62_ends_in_an_ffe_without_an_extra_draw():
    table = up_to_the_conversion_of_c1_62().play("sees_enemy")
    assert table.shows(counter="FFE:1", mission="concentration", black=7, red=3)
    assert table.offers == {"resolved"}


def test_c1_62_needs_an_extra_chit_for_the_ar_if_the_russians_are_concealed():
    table = Table(("contact", [4, 4]), ("draw", "black"), "place_ar", "ar_unknown_enemy")
    assert table.offers == {"extra_draw"}


def test_c1_62_needs_an_extra_chit_to_convert_if_the_russian_in_u4_is_concealed():
    table = up_to_the_conversion_of_c1_62().play("sees_base_level", "unknown_enemy")
    assert table.offers == {"extra_draw"}
    assert table.play(("extra_draw", "black")).shows(counter="FFE:1", mission="concentration", black=7)
