import pytest

from tests.oba.table import ACCESS, CALL, FFE_2, FFE_C, GERMAN, NEXT_CALL, ON_TARGET, SR, Table, failure

WITH_SR = [*SR, *NEXT_CALL]
WITH_FFE = [*FFE_2, *NEXT_CALL]
WITH_FFE_C = [*FFE_C, *NEXT_CALL, ("draw", "black")]
PRE_REGISTERED = GERMAN | {"pre_registered": True}
ROCKETS = GERMAN | {"rocket": True}
ROCKETS_DOWN = [*ACCESS, "place_ar", "ar_clear", ("error", [2, 5]), "resolved"]


def test_the_second_red_chit_ends_access_for_good():
    table = Table(CALL, ("draw", "red"))
    assert table.shows(contact=True, access=False, red=2, finished=False)
    assert table.play(*NEXT_CALL, ("draw", "red")).shows(reds_drawn=2, finished=True)


def test_an_extra_chit_goes_back_and_never_counts_as_the_second_red():
    table = Table(CALL, ("draw", "red"), "next_phase", *ACCESS, "place_ar", "ar_unknown_enemy")
    assert table.attempt(("extra_draw", "black"))["status"]["black"] == 7
    assert table.play(("extra_draw", "red")).shows(access=False, red=2, reds_drawn=1, finished=False)


@pytest.mark.parametrize(
    "steps",
    [
        [*WITH_SR, "sees_enemy", ("correct", 2), "ar_unknown_enemy"],
        [*WITH_SR, "sees_base_level", "convert", "unknown_enemy"],
        [*WITH_FFE, "sees_enemy", ("correct", 2), "ar_unknown_enemy"],
        [*WITH_FFE_C, "sees_base_level", "convert", "unknown_enemy"],
    ],
)
def test_an_extra_red_chit_clears_the_board(steps):
    table = Table(*steps, ("extra_draw", "red"))
    assert table.shows(counter=None, access=False, contact=True, reds_drawn=0)
    assert "next_phase" in table.offers


def test_a_chit_that_is_not_in_the_pile_cannot_be_drawn():
    table = Table(*ACCESS, "place_ar", "ar_unknown_enemy", black=1, red=2, accuracy=1, contact=8)
    assert table.answer["actions"][0]["input"]["choices"] == ["red"]
    assert failure(table.attempt(("extra_draw", "black"))) == ("illegal", "C1.211")


@pytest.mark.parametrize(
    ("steps", "sight", "options"),
    [
        (WITH_SR, "sees_enemy", "convert correct_and_convert correct leave cancel"),
        (WITH_SR, "sees_base_level", "convert correct_and_convert correct leave cancel"),
        (WITH_SR, "sees_blast_height", "correct_and_convert correct leave cancel"),
        (WITH_SR, "sees_no_blast_height", "cancel"),
        (WITH_SR, "sees_nothing", "correct_blind cancel"),
        (WITH_FFE, "sees_enemy", "leave correct cancel"),
        (WITH_FFE, "sees_base_level", "leave correct cancel"),
        (WITH_FFE, "sees_blast_height", "correct cancel"),
        (WITH_FFE, "sees_target_but_for_smoke", "leave cancel"),
        (WITH_FFE, "sees_no_blast_height", "cancel"),
        (WITH_FFE, "sees_nothing", "correct_blind cancel"),
        (WITH_FFE_C, "sees_enemy", "convert replace replace_and_correct remove"),
        (WITH_FFE_C, "sees_base_level", "convert replace replace_and_correct remove"),
        (WITH_FFE_C, "sees_blast_height", "replace replace_and_correct remove"),
        (WITH_FFE_C, "sees_nothing", "remove"),
    ],
)
def test_every_option_of_c1_33_and_c1_34(steps, sight, options):
    assert Table(*steps, sight).offers == set(options.split())


def test_cancelling_an_sr_keeps_access_but_cancelling_an_ffe_does_not():
    table = Table(*WITH_SR, "sees_nothing", "cancel")
    assert table.shows(counter=None, access=True)
    assert table.play("place_ar", *ON_TARGET).shows(counter="SR", black=7)
    table = Table(*WITH_FFE, "sees_enemy", "cancel")
    assert table.shows(counter=None, access=False)
    assert table.play(*NEXT_CALL).offers == {"draw"}


def test_an_ffe_c_needs_a_new_chit_and_may_become_any_kind_of_mission():
    table = Table(*FFE_C, *NEXT_CALL)
    assert table.offers == {"draw"}
    assert table.attempt(("draw", "red"))["status"]["counter"] is None
    table.play(("draw", "black"), "sees_enemy", "convert", "smoke")
    assert table.shows(counter="FFE:1", mission="smoke", missions_fired=2, black=6)


def test_an_ffe_c_replaced_by_an_sr_may_be_corrected_as_one():
    table = Table(*WITH_FFE_C, "sees_blast_height", ("replace_and_correct", 18), *ON_TARGET)
    assert table.shows(counter="SR", mission=None)
    assert Table(*WITH_FFE_C, "sees_blast_height", "replace").shows(counter="SR", access=True)
    assert "place_ar" in Table(*WITH_FFE_C, "sees_nothing", "remove").offers


@pytest.mark.parametrize(("steps", "longest"), [(WITH_SR, 18), (WITH_FFE, 3)])
def test_the_limits_of_a_correction(steps, longest):
    table = Table(*steps, "sees_enemy")
    assert "error" not in table.attempt(("correct", longest))
    assert failure(table.attempt(("correct", longest + 1))) == ("illegal", "C1.4")
    assert failure(table.attempt(("correct", 0))) == ("illegal", "C1.4")


def test_a_corrected_ffe_is_resolved_where_it_lands():
    table = Table(
        *WITH_FFE, "sees_blast_height", ("correct", 3), "ar_clear", ("hindrance", 1), ("accuracy", 2)
    )
    assert "FFE:2 lands 1 hex from" in table.play(("error", [4, 6])).told
    assert table.play("resolved").shows(counter="FFE:C")


def test_a_forced_correction_has_no_accuracy_and_no_limit_to_its_error():
    table = Table(*WITH_SR, "sees_nothing", "correct_blind", "ar_clear")
    assert table.offers == {"error"}
    assert "6 hexes from" in table.play(("error", [1, 6])).told


def test_a_predesignated_sr_that_falls_out_of_sight_stays_an_sr_and_may_be_redesignated():
    table = Table(*WITH_SR, "sees_enemy", ("correct_and_convert", 5), "wp", *ON_TARGET, "sees_neither")
    assert table.shows(counter="SR", mission=None, missions_fired=0)
    assert "harassing" in table.play(*NEXT_CALL, "sees_enemy", "convert").offers


def test_hindrance_is_not_asked_for_when_accuracy_is_already_impossible():
    table = Table(*WITH_SR, "sees_enemy", ("correct_and_convert", 13), "concentration", "ar_clear")
    assert table.offers == {"error"}


def test_an_ar_out_of_los_lets_the_opponent_cancel_the_mission():
    assert "next_phase" in Table(*ACCESS, "place_ar", "ar_out_of_los").offers
    blocked = [*WITH_FFE, "sees_enemy", ("correct", 1), "ar_out_of_los"]
    assert Table(*blocked, "opponent_cancels").shows(counter=None, access=False)
    assert Table(*blocked, "opponent_allows").offers == {"resolved"}


@pytest.mark.parametrize(
    ("mission", "words"),
    [("concentration", "six around"), ("harassing", "within 2"), ("smoke", "place Smoke"), ("wp", "NMC")],
)
def test_a_mission_keeps_its_kind_from_ffe_1_to_ffe_2(mission, words):
    table = Table(*WITH_SR, "sees_enemy", "convert", mission, "resolved", *NEXT_CALL)
    assert f"reaches {4 if mission == 'wp' else 2} levels" in table.answer["prompt"]["text"]
    table.play("sees_enemy", "leave")
    assert table.shows(counter="FFE:2", mission=mission)
    assert words in table.answer["prompt"]["text"]


def test_a_battery_with_one_kind_of_mission_is_not_asked_for_it():
    table = Table(*WITH_SR, "sees_enemy", "convert", **GERMAN, missions=["smoke"])
    assert table.shows(counter="FFE:1", mission="smoke")


def test_pre_registered_fire_may_skip_the_sr_and_is_accurate_on_a_4():
    table = Table(*ACCESS, "place_ar", "ar_clear", "pre_registered_ffe", "harassing", **PRE_REGISTERED)
    assert table.shows(black=8)
    assert table.attempt(("accuracy", 4))["status"]["counter"] == "FFE:1"
    assert "FFE:1 lands 3 hexes from" in table.play(("accuracy", 5), ("error", [1, 5])).told


def test_pre_registered_fire_may_use_an_sr_and_still_needs_its_extra_chit():
    table = Table(*ACCESS, "place_ar", "ar_unknown_enemy", **PRE_REGISTERED)
    assert table.offers == {"extra_draw"}
    assert table.play(("extra_draw", "black"), "pre_registered", ("accuracy", 4)).shows(counter="SR")


def test_rockets_always_err_are_never_corrected_and_fire_once():
    table = Table(*ROCKETS_DOWN, *NEXT_CALL, "sees_enemy", **ROCKETS)
    assert table.offers == {"leave", "cancel"}
    assert table.play("leave", "resolved").shows(counter="FFE:C", finished=False)
    assert table.play("next_phase").shows(counter=None, finished=True, missions_fired=1)


def test_rockets_get_no_second_mission_by_giving_up_the_first():
    assert Table(*ROCKETS_DOWN, "next_phase", "voluntary_rout", **ROCKETS).shows(finished=True)


def test_rockets_keep_their_mission_if_an_extra_red_chit_stops_the_ar():
    table = Table(*ACCESS, "place_ar", "ar_unknown_enemy", ("extra_draw", "red"), "next_phase", **ROCKETS)
    assert table.play(*ROCKETS_DOWN).shows(missions_fired=1)
