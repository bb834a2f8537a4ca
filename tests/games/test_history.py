"""The log, undo, redo and amend; and the player's own word, with `set` and `add`."""

import pytest

import boresight
from tests.helpers import answered

GUN = {"id": "pak", "side": "german", "gun": "75", "rof": 3, "mount": "NT", "hex": "C3", "ca": "D2-D3"}
TANK = {"side": "russian", "armor": {"hull": [11, 6]}, "gun": "76", "mount": "T"}
TANKS = [
    TANK | {"id": "a", "label": "Anton", "hex": "I3", "ca": "H2-H3"},
    TANK | {"id": "b", "hex": "K3", "ca": "J2-J3"},
]
GAME = {"date": "1943-07", "attacker": "german", "units": [GUN, *TANKS]}
NEXT, UNDO, REDO = ({"do": name} for name in ("next_phase", "undo", "redo"))


def fire(target="a", **dice):
    return {"do": "fire", "firer": "pak", "target": target} | ({"dice": dice} if dice else {})


# Range 6 needs a 10, and AP's 14 against 11 AF needs a 3. So this hits, does nothing, and keeps ROF.
BOUNCE = fire(to_hit=[2, 5], effect=[5, 6])


def play(*actions, game=GAME):
    return answered({"ask": "play", "game": game, "actions": list(actions)})


def refusal(*actions, game=GAME):
    return boresight.ask({"ask": "play", "game": game, "actions": list(actions)})["error"]


def position(answer):
    return {name: value for name, value in answer["game"].items() if name not in ("log", "undone")}


def drm(*actions, game=GAME):
    return play(*actions, game=game)["results"][-1]["to_hit"]["drm"]


@pytest.mark.parametrize("action", [fire(), fire(to_hit=[2, 5])])
def test_a_shot_without_its_deciding_dice_changes_nothing(action):
    answer = play(action)
    assert answer["game"] == play()["game"] and not answer["results"][0]["taken"]


def test_a_kill_stands_without_the_crew_survival_dr():
    game = GAME | {"units": [GUN, TANKS[0] | {"cs": 5}]}
    answer = play(fire(to_hit=[2, 5], effect=[1, 1]), game=game)
    assert answer["results"][0]["roll"]["next"]["for"] == "crew_survival"
    assert answer["game"]["units"][1]["status"]["fate"] == "wreck"


def test_the_log_names_two_like_units_by_their_own_labels():
    lines = [entry["line"] for entry in play(BOUNCE, BOUNCE | {"target": "b"})["game"]["log"]]
    assert lines[0].startswith("pak fires AP at Anton: DR 7, a hit, Final TK# 3, To Kill DR 11: no effect")
    assert lines[1].startswith("pak fires AP at b:")


def test_undo_and_redo_retrace_every_step():
    actions = [
        BOUNCE,
        {"do": "add", "unit": {"unit": "Pz IVH", "id": "new"}},
        {"do": "set", "fields": {"date": "1944-01", "rulings": {"ift_dud": "dud"}}},
        {"do": "remove", "unit": "b"},
        NEXT,
    ]
    steps = [position(play(*actions[:count])) for count in range(len(actions) + 1)]
    for count in range(1, len(actions) + 1):
        undone = position(play(*actions, *[UNDO] * count))
        assert undone | {"counters": []} == steps[-1 - count] | {"counters": []}
        assert play(*actions, *[UNDO] * count, *[REDO] * count)["game"] == play(*actions)["game"]


def test_a_new_action_ends_what_could_be_redone():
    assert refusal(BOUNCE, UNDO, NEXT, REDO)["message"] == "there is nothing to redo"


def test_amend_replays_what_follows():
    """With the first shot at another tank, the third has one step of Acquisition and not two."""
    amend = {"do": "amend", "entry": 1, "fields": {"target": "b"}}
    assert (drm(BOUNCE, BOUNCE, fire()), drm(BOUNCE, BOUNCE, amend, fire())) == (-2, -1)
    assert play(BOUNCE, BOUNCE, amend)["game"] == play(BOUNCE | {"target": "b"}, BOUNCE)["game"]


def test_amend_keeps_the_dice_that_it_is_not_given():
    amended = play(BOUNCE, {"do": "amend", "entry": 1, "fields": {"dice": {"effect": "1,1"}}})
    assert amended["game"] == play(fire(to_hit=[2, 5], effect=[1, 1]))["game"]


def test_strike_takes_an_entry_out():
    assert play(BOUNCE, NEXT, {"do": "amend", "entry": 1, "strike": True})["game"] == play(NEXT)["game"]


@pytest.mark.parametrize(
    ("first", "fields", "words"),
    [
        (BOUNCE, {"dice": {"to_hit": [5, 2]}}, ("entry 2", "no ROF left")),
        (fire(to_hit=[3, 6]) | {"hindrance": 3}, {"hindrance": 0}, ("entry 1", "needs the effects DR")),
    ],
)
def test_an_amendment_that_spoils_an_entry_names_it(first, fields, words):
    error = refusal(first, BOUNCE, {"do": "amend", "entry": 1, "fields": fields})
    assert error["field"] == "actions.2" and all(word in error["message"] for word in words)


def test_set_changes_only_what_it_names_and_null_clears():
    into_woods = {"do": "set", "unit": "a", "fields": {"Terrain": "Woods"}}
    assert drm(BOUNCE, into_woods, fire()) == -1 + 1
    assert drm(BOUNCE, into_woods, into_woods | {"fields": {"terrain": None}}, fire()) == -1
    low = {"do": "set", "unit": "pak", "fields": {"main": {"depleted": ["he"]}}}
    assert drm(BOUNCE, low, fire()) == -1


def test_set_takes_a_lone_shots_words_for_a_weapon():
    out = {"do": "set", "unit": "pak", "fields": {"depleted": ["he"]}}
    he = fire() | {"ammo": "he"}
    assert refusal(out, he)["kind"] == "illegal"
    assert play(out, out | {"fields": {"depleted": []}}, he)["results"][2]["ammo"] == "he"


def test_a_unit_that_is_set_in_another_hex_keeps_its_direction():
    result = play({"do": "set", "unit": "a", "fields": {"hex": "G3"}}, fire())["results"][1]
    assert (result["range"], result["effect"]["final_tk"]["hull"]) == (4, 14 - 11)


def test_acquisition_needs_its_target_unless_there_is_only_one():
    holding = GUN | {"acquisition": 2}
    assert drm(fire(), game=GAME | {"units": [holding, TANKS[0]]}) == -2
    assert refusal(game=GAME | {"units": [holding, *TANKS]})["field"] == "game.units.0.acquisition"


def test_the_log_does_not_give_away_bore_sighting():
    line = play({"do": "set", "unit": "pak", "fields": {"main": {"bore_sighted_on": "I3"}}})["results"][0][
        "line"
    ]
    assert "I3" not in line and "ore" not in line


def test_a_side_is_the_default_nationality():
    """At range 26 a German's black TH# is 5, and a Russian's red one 4."""
    far = [GUN, TANKS[0] | {"hex": "CC3", "ca": "BB2-BB3"}]
    swapped = [far[0] | {"side": "Russian"}, far[1] | {"side": "german"}]
    games = GAME | {"units": far}, GAME | {"units": swapped, "attacker": "russian"}
    assert [play(fire(), game=game)["results"][0]["to_hit"]["color"] for game in games] == ["black", "red"]


def test_units_that_are_added_without_ids_are_numbered():
    add = {"do": "add", "unit": {"unit": "T-34 M43"}}
    assert [unit["id"] for unit in play(add, add)["game"]["units"][3:]] == ["T-34 M43", "T-34 M43 2"]


def test_a_fact_of_a_shot_that_does_nothing_is_named():
    assert play(fire() | {"along_hexside": True, "hindrance": 1})["results"][0]["unused"] == ["along_hexside"]


@pytest.mark.parametrize(
    ("changes", "actions", "field"),
    [
        ({"units": [GUN, GUN]}, [], "game.units"),
        ({"units": [GUN, TANKS[0], TANKS[1] | {"label": "Anton"}]}, [], "game.units"),
        ({"units": [GUN, TANKS[0], TANKS[1] | {"side": "finnish"}]}, [], "game.units.2.side"),
        ({"units": [GUN | {"ca": "K2-K3"}]}, [], "game.units.0.ca"),
        ({"units": [GUN | {"unit": "no such thing"}]}, [], "game.units.0.unit"),
        ({"attacker": "germna"}, [], "game.attacker"),
        ({"date": "soon"}, [], "game.date"),
        ({}, [NEXT, {"do": "dance"}], "actions.1.do"),
        ({}, [{"unit": "a"}], "actions.0.do"),
        ({}, [{"do": "Move", "unit": "a", "mp": "lots"}], "actions.0.mp"),
        ({}, [NEXT, fire("c")], "actions.1"),
        ({}, [UNDO], "actions.0"),
        ({}, [{"do": "set", "unit": "a", "fields": {"id": "z"}}], "actions.0"),
        ({}, [{"do": "set", "fields": {"units": []}}], "actions.0"),
        ({}, [{"do": "add", "unit": GUN}], "actions.0"),
    ],
)
def test_bad_input_names_its_field(changes, actions, field):
    error = refusal(*actions, game=GAME | changes)
    assert (error["kind"], error["field"]) == ("invalid", field)


def test_the_typed_question_gives_a_game_that_it_takes_again():
    units = (
        boresight.GameUnit(id="pak", side="german", unit="PaK 38"),
        boresight.GameUnit(id="t34", side="russian", unit="T-34 M43"),
    )
    miss = boresight.FireAction(firer="pak", target="t34", range=30, dice=boresight.Rolled(to_hit=(3, 6)))
    game = boresight.answer(boresight.Play(game=boresight.SavedGame(units=units), actions=(miss,))).game
    assert game.units[0].main.acquired.level == 1
    assert boresight.answer(boresight.Play(game=game)).game == game
