"""Advice, Map and OBA."""

from playwright.sync_api import expect

from boresight.cli.common.output import percent
from tests.helpers import answered
from tests.web.harness import TANKS, choose, figures, press, roll, settled, switch_to, visit

FIRER, TARGET = {"unit": TANKS["firer.unit"]}, {"unit": TANKS["target.unit"]}
SHOT = {"firer": FIRER, "target": TARGET, "range": 6, "date": "6/44"}


def test_advice_ranks_the_options_and_one_can_be_taken(any_page):
    page = visit(any_page, "advice", TANKS)
    for button, horizon in (("The fire phase", "fire_phase"), ("This shot", "shot")):
        press(page, button)
        options = answered(SHOT | {"ask": "best", "horizon": horizon})["options"]
        assert page.locator(".option strong").all_text_contents() == [
            percent(each["chance"]) for each in options
        ]
    page.locator(".option").first.click()
    expect(page.get_by_label("Ammunition", exact=True)).to_have_value(options[0]["ammo"])


def test_advice_gives_the_fire_phase_the_duel_and_the_plot(any_page):
    page = visit(any_page, "advice", TANKS)
    press(page, "End with Intensive Fire")
    phase = answered(SHOT | {"ask": "fire_phase", "then_intensive_fire": True})
    assert figures(page, "#phase")["Kill"] == percent(phase["kill"])

    press(page, "PzKpfw IVH", within="#duel")
    duel = answered({"ask": "duel", "attacker": FIRER, "defender": TARGET, "range": 6, "date": "6/44"})
    expect(page.locator("#duel")).to_contain_text("T-34/85 fires first")
    expect(page.locator("#duel")).to_contain_text(f"(moving) wins{percent(duel['odds']['attacker_wins'])}")

    expect(page.locator(".plot .series")).to_have_count(3)
    kills = [
        percent(answered(SHOT | {"target": TARGET | {"facing": facing}})["effect"]["kill"])
        for facing in ("front", "side", "rear")
    ]
    assert page.locator("#plot tbody tr").nth(5).locator("th, td").all_text_contents() == ["6", *kills]


def test_advice_asks_for_what_it_lacks(page):
    visit(page, "advice", {"firer.unit": "pz ivh", "target.kind": "infantry", "range": 3})
    page.locator("#needed").get_by_label("Target's Morale").fill("7")
    assert "Kill" in figures(page, "#phase")
    expect(page.locator(".plot .series")).to_have_count(1)


def test_the_map_places_turns_and_feeds_the_shot(any_page):
    page = visit(any_page, "shot", TANKS)
    switch_to(page, "Map")
    page.locator("[data-hex=B1]").click()
    assert figures(page) == {"Range": "4", "In CA": "Yes", "Hexspines": "0", "Facing": "Front"}
    press(page, "Turn Firer's CA clockwise")
    press(page, "Turn Target clockwise")
    press(page, "Turn Its turret anticlockwise")
    assert figures(page) == {"Range": "4", "In CA": "No", "Hexspines": "1", "Facing": "Side"}
    expect(page.locator(".headline")).to_contain_text("turret front")
    expect(page.locator("[data-hex=D5][data-covered]")).to_have_count(1)
    press(page, "Use for the shot")
    expect(page.get_by_label("Range", exact=True)).to_have_value("4")
    expect(page.locator("#working")).to_contain_text("Case A: T turns 1 hexspine")
    assert figures(page)["To Kill"] == "11/6"


def test_hexes_can_be_typed_and_the_whole_board_reached(page):
    visit(page, "map")
    page.get_by_label("Target's hex").fill("zz")
    expect(page.locator(".headline")).to_contain_text("is not a hex")
    page.get_by_label("Target's hex").fill("j5")
    assert figures(page)["Range"] == "8"
    press(page, "East →")
    press(page, "Firer")
    page.locator("[data-hex=J3]").click()
    assert figures(page)["Range"] == "2"


def test_a_battery_is_played_from_contact_to_its_spotting_round(any_page):
    page = visit(any_page, "oba")
    form, procedure = page.locator("#new-battery"), page.locator("#procedure")
    form.get_by_label("Nationality").select_option("german")
    press(page, "Start the battery")
    form.get_by_label("Radio's Contact value").fill("8")
    press(page, "Start the battery")
    expect(page.locator("#pile .chit")).to_have_count(11)
    procedure.get_by_role("button", name="Establish Contact").click()
    roll(page, 3, 4)
    expect(procedure).to_contain_text("Contact is established")
    press(page, "Red")
    expect(page.locator("#pile .chit[data-color=red]")).to_have_count(2)
    press(page, "Undo step")
    press(page, "Black")
    page.reload()
    expect(page.locator("#pile")).to_contain_text("7 black, 3 red")
    for _ in range(2):
        procedure.locator(".option").first.click()
        settled(page)
    procedure.get_by_label("From 0 to 9").fill("0")
    press(page, "Enter")
    roll(page, 6)
    press(page, "Roll for me")
    expect(procedure).to_contain_text("Boresight rolls")


def test_the_landing_map_shows_the_engines_chances(any_page):
    page = visit(any_page, "oba")
    landing = page.locator("#landing")
    landing.get_by_label("Nationality").select_option("german")
    landing.get_by_label("AR's hex").fill("U4")
    landing.get_by_label("Hexes Corrected").fill("3")
    press(page, "Then Convert")
    expect(landing.locator("[data-aim]")).to_have_text("AR U4100")
    expect(landing.locator(".hex", has_text="T3")).to_have_text("T367")


def test_an_ffe_attacks_the_shots_target(page):
    visit(page, "oba", {"target.kind": "infantry"})
    page.get_by_label("Caliber").fill("105")
    choose(page, "Target's terrain", "Woods")
    expect(page.locator("#ffe")).to_contain_text("Column20")
    expect(page.locator("#ffe")).to_contain_text("DRM−1")
