"""The main path through the static build in WebKit, which every iPhone uses, and in Firefox."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager

import pytest

from tests.web.harness import need, npm_package
from tests.web.test_static_site import Host
from tools import build_site

_SETTLED = "!document.querySelector('[aria-busy=true], [data-cooling]')"


@contextmanager
def _screen():
    """WebKitGTK has no headless mode."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield f":{xvfb.stdout.readline().strip()}"
        finally:
            xvfb.terminate()


@contextmanager
def webkit(folder):
    path = shutil.which("WebKitWebDriver")
    need(path and shutil.which("Xvfb"), "WebKitWebDriver and Xvfb on PATH (Debian: webkit2gtk-driver, xvfb)")
    from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService

    with _screen() as display:
        homes = {f"XDG_{kind}_HOME": str(folder) for kind in ("CACHE", "CONFIG", "DATA")}
        service = WebKitGTKService(path, env=os.environ | homes | {"DISPLAY": display})
        with WebKitGTK(options=WebKitGTKOptions(), service=service) as driver:
            yield driver, driver.get


@contextmanager
def firefox(folder):
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    need(path, "Firefox on PATH (Debian: firefox-esr)")
    from marionette_driver.marionette import Marionette

    driver = Marionette(bin=path, port=0, headless=True, workspace=str(folder), gecko_log=str(folder / "log"))
    try:
        driver.start_session()
        yield driver, driver.navigate
    finally:
        driver.cleanup()


class Player:
    """Selenium and Marionette share the few calls that this makes."""

    def __init__(self, driver):
        self.driver = driver

    def sees(self, selector, text=""):
        script = f"return {_SETTLED} ? document.querySelector({selector!r})?.textContent : null"
        deadline = time.monotonic() + 120
        while (found := self.driver.execute_script(script)) is None or text not in found:
            if time.monotonic() > deadline:
                page = self.driver.execute_script("return document.body.innerText")
                pytest.fail(f"no {selector} with {text!r} in:\n{page}")
            time.sleep(0.1)

    def reach(self, selector):
        self.sees(selector)
        # A driver scrolls only to the edge of the window, where the header or the tabs may cover it.
        self.driver.execute_script(
            f"document.querySelector({selector!r}).scrollIntoView({{block: 'center'}})"
        )
        return self.driver.find_element("css selector", selector)


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    npm_package("pyodide")
    folder = tmp_path_factory.mktemp("host")
    build_site.build(folder / "asl")
    host = Host(folder)
    yield host.address
    host.stop()


@pytest.mark.parametrize("launch", [webkit, firefox])
def test_a_shot_is_played_and_the_game_is_kept(launch, address, tmp_path):
    with launch(tmp_path) as (driver, visit):
        player = Player(driver)
        visit(address)
        player.sees("#status", "Works offline")
        for opener, typed, name in (("#pick-firer", "pz ivh", "IVH"), ("#pick-target", "t34/85", "T-34/85")):
            player.reach(opener).click()
            player.reach("input.search").send_keys(typed)
            player.sees("li[role=option]", name)
            player.reach("li[role=option]").click()
            player.sees(opener, name)
        player.reach("#shot-range").send_keys("6")
        player.sees(".headline", "25%")
        player.reach('[data-dice="45"]').click()
        player.reach('[data-dice="12"]').click()
        player.sees(".verdict", "Burning wreck")

        driver.refresh()
        player.sees("#status", "Works offline")
        player.sees(".verdict", "Burning wreck")
        player.reach('nav a[href^="#record"]').click()
        player.sees("ol.log", "T-34/85")
