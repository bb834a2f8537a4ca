"""Every screen, at both sizes and in both color schemes, as a player's thumb and a screen reader find it."""

import pytest

from tests.web.harness import (
    DESKTOP,
    PHONE,
    SAMPLE_RECORD,
    TANKS,
    load_file,
    npm_package,
    press,
    roll,
    switch_to,
    visit,
)

_UNFOLD = "() => document.querySelectorAll('details').forEach((fold) => (fold.open = true))"
_TOO_SMALL = """() =>
    [...document.querySelectorAll("a, button, input, select, summary, [role=option], .board .hex")]
    .filter((each) => each.checkVisibility())
    .map((each) => [each.getBoundingClientRect(), each])
    .filter(([box]) => Math.min(box.width, box.height) < 43.9)
    .map(([box, each]) => `${each.id || each.textContent}: ${box.width} by ${box.height}`)"""
_TOO_WIDE = """() =>
    [document.documentElement, ...document.querySelectorAll("dialog, .card, .headline, .figures")]
    .filter((each) => each.scrollWidth > each.clientWidth)
    .map((each) => each.id || each.className || "page")"""
_SERIOUS = """async () => (await axe.run({ resultTypes: ["violations"], preload: false })).violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.target)}`)"""


def tour(page):
    """Stops at each thing that the page can show, unfolded."""
    visit(page, "record")
    load_file(page, "Import", SAMPLE_RECORD)
    yield "record"
    visit(page, "shot", TANKS | {"ammo": "apcr", "target.terrain": "woods"})
    yield "shot"
    visit(page, "shot", TANKS | {"firer.unit": "tiger", "target.facing": "side", "firer.acquisition": 2})
    roll(page, 1, 1)
    yield "verdict"
    visit(page, "shot", TANKS | {"date": "never", "phase": "bounding_first"})
    yield "refusal"
    visit(page, "advice", TANKS)
    yield "advice"
    for screen in ("Map", "OBA"):
        switch_to(page, screen)
        yield screen
    page.locator("#pick-target").click()
    page.keyboard.type("tiger")
    yield "picker"
    press(page, "Enter a counter that is not listed")
    yield "counter"


def findings(page, script):
    found = {}
    for stop in tour(page):
        page.evaluate(_UNFOLD)
        page.evaluate("scrollTo(0, 0)")
        found[stop] = page.evaluate(script)
    return {stop: faults for stop, faults in found.items() if faults}


def test_everything_fits_and_can_be_tapped(any_page):
    assert findings(any_page, f"() => [...({_TOO_SMALL})(), ...({_TOO_WIDE})()]") == {}


@pytest.mark.parametrize(
    ("viewport", "scheme"), [(PHONE, "light"), (DESKTOP, "dark")], ids=["phone", "desktop"]
)
def test_axe_finds_nothing_serious(new_page, server, viewport, scheme):
    axe = npm_package("axe-core") / "axe.min.js"
    page = new_page(server, viewport, color_scheme=scheme)
    page.add_init_script(path=axe)
    assert findings(page, _SERIOUS) == {}


def test_a_desktop_has_two_columns_and_a_phone_one(any_page):
    page = visit(any_page, "shot", TANKS)
    conditions, dice = [page.locator(card).bounding_box() for card in ("#conditions", "#roll")]
    side_by_side = dice["x"] > conditions["x"] + conditions["width"]
    assert side_by_side == (page.viewport_size == DESKTOP)


def test_the_page_follows_the_color_scheme(page):
    visit(page)
    backgrounds = []
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        backgrounds.append(
            page.evaluate("parseInt(getComputedStyle(document.body).backgroundColor.slice(4))")
        )
    assert backgrounds[0] > 200 and backgrounds[1] < 50
