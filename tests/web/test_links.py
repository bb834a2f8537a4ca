"""A link to a lone shot is staged in a game, and must give the numbers that `ask` gives."""

import json

import pytest

from boresight.web.page import respond
from tests import generators

TWO_TANKS = {
    "firer": {"unit": "german/pzkpfw-ivh"},
    "target": {"unit": "russian/t-34-85", "facing": "side"},
    "range": 2,
    "date": "6/44",
}


def viewed(question):
    return respond("shot", json.dumps(question).encode())


def within(whole, like):
    """A game knows a crew's Morale Level, so it may give further figures; never other ones."""
    if isinstance(whole, dict) and isinstance(like, dict):
        return {name: within(whole.get(name), value) for name, value in like.items()}
    return whole


@pytest.mark.parametrize("seed", generators.seeds(100))
def test_a_link_gives_the_numbers_of_the_lone_shot(seed):
    question, answer = generators.legal(generators.shot, seed)
    numbers = {name: answer.get(name) for name in ("ammo", "range", "to_hit", "effect", "warnings")}
    view = viewed(question)
    assert within(view.get("answer", view.get("refusal")), numbers) == numbers
    assert not view.get("needs_game")


def after(question, *rolls):
    """The game once this shot is in it, and the first way to go on."""
    more = [{"for": name, "dice": dice} for name, dice in zip(("to_hit", "effect"), rolls, strict=False)]
    view = viewed(question | {"dice": {"more": more}})
    return view["onward"][0]["fields"] | {"game": view["game"], "stack": []}


def test_the_link_and_advice_count_the_smoke_that_the_game_has():
    mortar = {"kind": "mortar", "gun": "81*", "rof": 3, "nationality": "american", "depletion": {"wp": 8}}
    first = {"firer": mortar, "target": {"kind": "vehicle"}, "range": 10, "date": "6/44", "ammo": "wp"}
    view = viewed(after(first, [1, 3]) | {"ammo": "he", "horizon": "shot", "target_type": "area"})
    assert view["hindrance"] == 2  # A24.31
    assert viewed(view["line"]["question"])["answer"]["to_hit"]["drm"] == view["answer"]["to_hit"]["drm"]
    assert view["promised"]["value"] == view["answer"]["effect"]["kill"]


def test_deliberate_immobilization_is_not_offered_again_once_it_has_worked():
    first = TWO_TANKS | {"deliberate_immobilization": True}
    assert "refusal" not in viewed(after(first, [2, 1]))
