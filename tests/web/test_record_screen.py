import json

import pytest
from playwright.sync_api import expect

from boresight.web.page import respond
from tests.helpers import answered
from tests.web.harness import (
    SAMPLE_RECORD,
    TANKS,
    choose,
    figures,
    load_file,
    pick,
    press,
    roll,
    switch_to,
    visit,
)

SAMPLE = json.loads(SAMPLE_RECORD.read_text(encoding="utf-8"))
MARKUP = "<img src=x onerror=alert(1)>"


def stored(page):
    return page.evaluate("localStorage.getItem('boresight.record')")


def with_sample(page):
    visit(page, "record")
    assert load_file(page, "Import", SAMPLE_RECORD) == "The record is imported."
    return page


def test_the_version_1_sample_keeps_opening():
    assert respond("record", SAMPLE_RECORD.read_bytes()) == SAMPLE


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": "boresight-oba"}, "not a boresight-scenario file"),
        ({"version": 2}, "upgrade Boresight"),
        ({"titel": ""}, "did you mean title"),
        ({"sides": SAMPLE["sides"][:1]}, "give 2 values"),
        ({"sides": SAMPLE["sides"][:1] * 2}, "two units are called"),
        ({"batteries": [{"name": "x", "state": {}}]}, "not a boresight-oba file"),
    ],
)
def test_an_unsound_record_is_refused(change, message):
    assert message in respond("record", json.dumps(SAMPLE | change).encode())["error"]["message"]


def test_shots_are_recorded_survive_a_reload_and_can_be_undone(any_page):
    page = visit(any_page, "record")
    page.get_by_label("Date").fill("6/44")
    for side, typed in ((0, "pz ivh"), (0, "pz ivh"), (1, "t34/85"), (1, "t34/85")):
        pick(page, f"#side-{side} >> text=Add a unit", typed)
    switch_to(page, "Shot")
    press(page, "PzKpfw IVH B")
    press(page, "T-34/85")
    page.get_by_label("Range", exact=True).fill("6")
    choose(page, "Ammunition", "APCR")
    roll(page, 5, 5)
    press(page, "Fire again")
    roll(page, 5, 5)
    press(page, "T-34/85 B")
    assert figures(page)["Hit"] == "≤9"
    press(page, "T-34/85")
    assert figures(page)["Hit"] == "≤10", "the Acquisition is on this one"
    roll(page, 6, 6)
    expect(page.get_by_text("Logged in the scenario record")).to_be_visible()
    page.reload()
    switch_to(page, "Record")
    status = page.locator("#side-0 summary small")
    expect(status).to_have_text(["", "malfunctioned · no APCR"])
    expect(page.locator(".log li")).to_have_count(3)
    press(page, "Undo the last shot")
    expect(status).to_have_text(["", "no APCR · Acquisition −1 on T-34/85"])
    press(page, "Undo the last shot")
    press(page, "Undo the last shot")
    expect(status).to_have_text(["", ""])


def test_taking_back_the_last_die_takes_back_the_kill(page):
    switch_to(with_sample(page), "Shot")
    press(page, "7.5cm PaK 40")
    press(page, "T-34/85")
    page.get_by_label("Range", exact=True).fill("3")
    before = stored(page)
    figures(page)
    roll(page, 1, 1)
    roll(page, 1, 2)
    wreck = page.locator(".roster").get_by_role("button", name="T-34/85", exact=True)
    expect(wreck).to_have_count(0)
    press(page, "Take back")
    expect(wreck).to_have_count(1)
    assert stored(page) == before


def test_a_correction_by_hand_reaches_the_shot(page):
    switch_to(with_sample(page), "Shot")
    press(page, "7.5cm PaK 40")
    press(page, "T-34/85")
    page.get_by_label("Range", exact=True).fill("3")
    switch_to(page, "Record")
    entry = page.locator("details", has_text="PaK 40").first
    entry.locator("summary").click()
    entry.get_by_label("Has acquired").select_option("T-34/85")
    entry.get_by_label("Its weapon is").select_option("malfunctioned")
    switch_to(page, "Shot")
    expect(page.locator("#working")).to_contain_text("Case N: acquiredC6.5−1")
    expect(page.locator(".headline")).to_contain_text("The record has this weapon malfunctioned")
    press(page, "Swap firer and target")
    expect(page.locator("#pick-firer")).to_contain_text("T-34/85")
    expect(page.locator("#working")).not_to_contain_text("Case N")


def test_a_record_exports_as_it_was_imported_and_a_new_one_loses_nothing(page):
    with_sample(page)
    press(page, "New scenario")
    expect(page.get_by_label("Title")).to_have_value("")
    press(page, f"Back to {SAMPLE['title']}")
    with page.expect_download() as download:
        press(page, "Export")
    assert json.loads(download.value.path().read_text(encoding="utf-8")) == SAMPLE
    press(page, "Open German battery")
    expect(page.locator("#pile")).to_contain_text("7 black, 3 red")


def test_a_bad_file_changes_nothing(page, tmp_path):
    before, bad = stored(with_sample(page)), tmp_path / "bad.json"
    for content in (SAMPLE_RECORD.read_bytes()[:300], b"\x89PNG\r\n", b"x" * 2_000_000):
        bad.write_bytes(content)
        assert load_file(page, "Import", bad).startswith("bad.json was not opened, and nothing has changed")
    assert stored(page) == before


def test_full_storage_is_a_message_and_loses_nothing(page):
    before = stored(with_sample(page))
    page.evaluate(
        """() => {
            for (let size = 2 ** 22, count = 0; size >= 1; ) {
                try { localStorage.setItem(count++, "x".repeat(size)); } catch { size /= 2; }
            }
        }"""
    )
    page.get_by_label("Title").fill("A longer title " * 10)
    expect(page.locator(".notice")).to_contain_text("Storage is full")
    with page.expect_download() as download:
        press(page, "Save as a file")
    assert respond("record", download.value.path().read_bytes())["title"].startswith("A longer title")
    assert stored(page) == before


def test_a_stored_record_from_a_later_release_is_not_written_over(page):
    later = json.dumps(SAMPLE | {"version": 2})
    visit(page, "record").evaluate("(text) => localStorage.setItem('boresight.record', text)", later)
    page.reload()
    page.get_by_label("Title").fill("Another")
    expect(page.locator(".notice")).to_contain_text("from a later release")
    assert stored(page) == later


def test_two_tabs_share_one_record(page):
    other = visit(visit(page, "record").context.new_page(), "record")
    page.get_by_label("Title").fill("Shared")
    expect(other.get_by_label("Title")).to_have_value("Shared")


def catalogue_file(tmp_path, name):
    counter = answered({"ask": "units", "search": "t34/85"})["units"][0]["counter"]
    unit = counter | {"id": "russian/prototype", "name": name, "aliases": [], "armor": {"hull": [14, 4]}}
    path = tmp_path / "imported.json"
    path.write_text(json.dumps({"format": "boresight-catalogue", "version": 1, "units": [unit]}))
    return path


def test_a_catalogue_can_be_loaded(page, tmp_path):
    visit(page, "record", TANKS)
    assert "not a boresight-catalogue file" in load_file(page, "Load a catalogue", SAMPLE_RECORD)
    assert "1 unit" in load_file(page, "Load a catalogue", catalogue_file(tmp_path, "Prototype 9"))
    page.reload()
    switch_to(page, "Shot")
    pick(page, "#pick-target", "proto")
    assert figures(page)["To Kill"] == "3/3"


def test_players_text_stays_text(page, tmp_path):
    visit(page, "record", TANKS | {"firer.label": MARKUP})
    page.get_by_label("Title").fill(MARKUP)
    page.get_by_label("Name of this side").first.fill(MARKUP)
    load_file(page, "Load a catalogue", catalogue_file(tmp_path, MARKUP))
    pick(page, "#side-1 >> text=Add a unit", "onerror")
    switch_to(page, "Shot")
    pick(page, "#pick-target", "onerror")
    roll(page, 5, 6)
    for screen in ("Shot", "Advice", "Record"):
        switch_to(page, screen)
        expect(page.locator("main")).to_contain_text(MARKUP)
        expect(page.locator("main img")).to_have_count(0)
