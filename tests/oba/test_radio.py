import pytest

from tests.oba.table import ACCESS, CALL, FFE_2, FFE_C, GERMAN, SR, Table, failure


def rolling(total):
    return ("contact", [total // 2, total - total // 2])


@pytest.mark.parametrize(
    ("battery", "to_establish", "to_maintain"),
    [
        (GERMAN, 8, 9),
        (GERMAN | {"battalion_mortar": True}, 8, 10),
        ({"nationality": "russian", "date": "1942-06"}, 6, 7),
        ({"nationality": "russian", "date": "1942-07"}, 7, 8),
        ({"nationality": "russian", "date": "1943-06"}, 7, 8),
        ({"nationality": "russian", "date": "1943-07"}, 8, 9),
        ({"nationality": "german", "observer": "field phone"}, 11, 11),
        (GERMAN | {"contact": 10, "breakdown": 11}, 10, 10),
    ],
)
def test_the_highest_dr_that_makes_and_keeps_contact(battery, to_establish, to_maintain):
    for before, highest in (([], to_establish), ([*SR, "next_phase"], to_maintain)):
        table = Table(*before, **battery)
        assert table.attempt(rolling(highest))["status"]["contact"]
        assert not table.attempt(rolling(highest + 1))["status"]["contact"]


def test_lost_contact_keeps_access_and_the_sr_but_not_the_maintenance_drm():
    table = Table(*SR, "next_phase", rolling(10))
    assert table.shows(contact=False, access=True, counter="SR")
    assert table.play("next_phase", rolling(9)).shows(contact=False)
    assert "sees_enemy" in table.play("next_phase", rolling(8)).offers


@pytest.mark.parametrize(
    ("die", "radio"), [(1, "working"), (2, "malfunctioned"), (5, "malfunctioned"), (6, "lost")]
)
def test_a_12_breaks_the_radio_and_each_rph_allows_one_repair(die, radio):
    table = Table(rolling(12))
    assert table.shows(radio="malfunctioned")
    assert table.play(("repair", die)).shows(radio=radio, finished=die == 6)
    assert "repair" not in table.offers


def test_a_broken_radio_sits_out_the_phase_and_may_be_repaired_in_the_next_rph():
    table = Table(rolling(12), ("repair", 3), "next_phase", **GERMAN, repair=2)
    assert table.shows(fire_phase=2)
    assert "contact" not in table.offers
    assert "contact" in table.play(("repair", 2), "next_phase").offers


def test_a_field_phone_cannot_be_repaired_nor_its_line_spliced():
    phone = {"nationality": "british", "observer": "field_phone"}
    assert Table(rolling(12), **phone).shows(finished=True)
    assert Table("radio_lost", **phone).shows(finished=True)


def test_an_offboard_observer_needs_no_dr_and_is_accurate_only_on_a_1():
    table = Table("contact", ("draw", "black"), nationality="german", observer="offboard")
    table.play("place_ar", "ar_clear", ("hindrance", 0), ("accuracy", 2))
    assert table.offers == {"error"}
    assert table.play(("error", [1, 1])).offers == {"next_phase"}


@pytest.mark.parametrize("silence", [rolling(11), rolling(12), "no_call_in_los", "cannot_call"])
def test_an_ffe_runs_its_course_without_contact_and_is_cancelled_in_the_rph(silence):
    table = Table(*FFE_2, "next_phase", silence)
    assert table.offers == {"resolved"}
    assert table.play("resolved").shows(counter="FFE:C", access=True)
    assert table.play("next_phase").shows(counter=None, access=False)


@pytest.mark.parametrize("script", [SR, FFE_2])
@pytest.mark.parametrize("steps", [["voluntary_rout"], ["next_phase", "no_call_out_of_los"]])
def test_voluntary_loss_of_contact_costs_access_and_the_mission(script, steps):
    assert Table(*script, *steps).shows(contact=False, access=False, counter=None)


def test_an_observer_who_breaks_loses_contact_only():
    assert Table(*SR, "observer_lost").shows(contact=False, access=True, counter="SR")


def test_an_ffe_c_outlasts_the_rph_only_with_contact():
    assert Table(*FFE_C, "next_phase").shows(counter="FFE:C", access=False)
    assert Table(*FFE_C, "observer_lost", "next_phase").shows(counter=None)
    table = Table(*FFE_C, "next_phase", rolling(11))
    assert table.shows(counter="FFE:C")
    assert table.play("next_phase").shows(counter=None)


def test_the_last_ffe_is_resolved_after_the_radio_is_gone():
    table = Table(*FFE_2, "radio_lost", "next_phase")
    assert table.offers == {"resolved"}
    assert table.play("resolved", "next_phase").shows(finished=True, counter=None)
    assert failure(table.attempt(CALL)) == ("illegal", "C1.1")


def test_access_that_places_no_sr_must_be_drawn_for_again():
    assert Table(*ACCESS, "no_request", "next_phase", CALL).offers == {"draw"}
