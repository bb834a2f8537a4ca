"""A battery played through `ask`, as a page would play it."""

import json

from boresight import ask

GERMAN = {"nationality": "german", "contact": 8}

# Scripts that several tests begin with. A step is an action's name, or its name and value.
CALL = ("contact", [1, 1])
NEXT_CALL = ["next_phase", CALL]
ACCESS = [CALL, ("draw", "black")]
ON_TARGET = ["ar_clear", ("hindrance", 0), ("accuracy", 1)]
SR = [*ACCESS, "place_ar", *ON_TARGET]
FFE_2 = [*SR, *NEXT_CALL, "sees_enemy", "convert", "concentration", "resolved"]
FFE_C = [*FFE_2, *NEXT_CALL, "sees_enemy", "leave", "resolved"]


class Table:
    def __init__(self, *steps, **battery):
        self.answer = _checked(ask({"ask": "oba_step", "battery": battery or GERMAN}))
        self.play(*steps)

    def attempt(self, step, **more):
        name, value = (step, None) if isinstance(step, str) else step
        state = json.loads(json.dumps(self.answer["state"]))
        return ask({"ask": "oba_step", "state": state, "action": {"name": name, "value": value}, **more})

    def play(self, *steps):
        for step in steps:
            self.answer = _checked(self.attempt(step))
        return self

    def shows(self, **expected):
        return {name: self.answer["status"][name] for name in expected} == expected

    @property
    def offers(self):
        return {action["name"] for action in self.answer["actions"]}

    @property
    def told(self):
        return " ".join(event["text"] for event in self.answer["events"])


def failure(answer):
    """An error as its kind, and the field or else the rule that it names."""
    error = answer["error"]
    return error["kind"], error["field"] or error["rule"]


def _checked(answer):
    assert "error" not in answer, answer
    return answer
