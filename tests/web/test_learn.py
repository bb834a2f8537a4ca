import json

from playwright.sync_api import expect

from boresight.questions.drill import CALLS, Drill, answer_drill
from tests.web.harness import press, settled, visit

BUTTONS = {"miss": "Miss", "normal": "Hit", "critical": "Critical Hit"}


def test_a_wrong_call_is_told_its_mistake_and_meets_it_again(page):
    def call_with(seed, wanted):
        markings = {call: answer_drill(Drill(seed=seed, trap="half", call=call)).marking for call in CALLS}
        return next(BUTTONS[call] for call, marking in markings.items() if wanted(marking))

    start = {"seed": 3, "trap": "half", "call": None, "right": 0, "posed": 0}
    visit(page, "learn").evaluate(
        "(text) => localStorage.setItem('boresight.drill', text)", json.dumps(start)
    )
    page.reload()
    press(page, call_with(3, lambda marking: marking.trap == "half"))
    expect(page.locator("#drill")).to_contain_text("must be less than half")
    press(page, "Next shot")
    page.reload()
    expect(settled(page).locator("#drill .lead")).to_have_text(answer_drill(Drill(seed=4, trap="half")).shot)
    press(page, call_with(4, lambda marking: marking.right))
    press(page, "Next shot")
    expect(page.locator("#score")).to_have_text("1 of 2 right so far.")
