"""A user of the report page, in headless Chromium or Firefox. Each is started once."""

import os
import shutil
import time
from contextlib import contextmanager

import pytest

from woffle.views.report import write_report

QUIETLY = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
TEXTS = "(selector) => [...document.querySelectorAll(selector)].map((each) => each.textContent)"


def installed(*names):
    if not (found := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip(f"{names[0]} is not on PATH")
    return os.path.realpath(found)


class User:
    """What a user does, given a browser's ways to go, look, click and type."""

    def visit(self, tree, path, **settings):
        write_report(tree, path, **settings)
        self.go(path.as_uri())
        return self

    def column(self):
        return dict(zip(self.shown(".first .name"), self.shown(".first small"), strict=True))

    def choose(self, text, within):
        self.click(f"//*[@id='{within}']//button[starts-with(normalize-space(), '{text}')]")

    def go_to(self, text):
        self.fill("search", text)
        self.press("Enter")

    def go_to_text(self, text):
        self.fill("search", text)
        self.click(f"//*[@id='results']//div[small[@class='score']]/button[bdi='{text}']")

    def decide(self, label, action, answer):
        self.go_to(label)
        self.choose(action, "details")
        self.answer(answer)

    def answer(self, answer):
        self.fill("answer", answer)
        self.press("Enter")


class Chromium(User):
    def __init__(self, page, folder):
        self.page, self.folder, self.go, self.reload = page, folder, page.goto, page.reload
        self.click, self.back = page.click, page.go_back

    def shown(self, selector):
        return self.page.evaluate(TEXTS, selector)

    def fill(self, id, text):
        self.page.fill(f"#{id}", text)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def load(self, path):
        self.page.set_input_files("#file", path)
        self.page.wait_for_function("() => !document.getElementById('file').value")

    def download(self):
        with self.page.expect_download() as started:
            self.click("#download")
        started.value.save_as(path := self.folder / f"{len(list(self.folder.iterdir()))}.csv")
        return path


class Firefox(User):
    def __init__(self, driver, folder):
        self.driver, self.folder = driver, folder
        self.go, self.reload, self.back = driver.navigate, driver.refresh, driver.go_back

    def shown(self, selector):
        return self.driver.execute_script(f"return ({TEXTS})(arguments[0])", [selector])

    def click(self, selector):
        how = "xpath" if selector.startswith(("/", "(")) else "css selector"
        self.driver.find_element(how, selector).click()

    def fill(self, id, text):
        (field := self.driver.find_element("id", id)).clear()
        field.send_keys(text)

    def press(self, *keys):
        typing = self.driver.actions.sequence("key", "keyboard")
        for key in keys:
            code = {"Enter": "\ue007", "Escape": "\ue00c", "ArrowDown": "\ue015"}.get(key, key)
            typing.key_down(code).key_up(code)
        typing.perform()

    def load(self, path):
        self.driver.find_element("id", "file").send_keys(str(path))
        self._wait(lambda: self.shown("#status") == ["Loaded."])

    def download(self):
        before = set(self.folder.glob("*.csv"))
        self.click("#download")
        new = self._wait(
            lambda: [p for p in set(self.folder.glob("*.csv")) - before if p.read_bytes()]
        )
        return new[0]

    def _wait(self, until):
        for _ in range(600):
            if found := until():
                return found
            time.sleep(0.05)
        raise TimeoutError


@contextmanager
def chromium():
    api = pytest.importorskip("playwright.sync_api")
    found = installed("chromium", "chromium-browser", "google-chrome")
    with api.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=found, args=QUIETLY)


@contextmanager
def firefox(folder):
    api = pytest.importorskip("marionette_driver.marionette")
    downloads = {"browser.download.folderList": 2, "browser.download.dir": str(folder)}
    quietly = {"browser.download.alwaysOpenPanel": False, "network.dns.disabled": True}
    settings = {"headless": True, "port": 0, "gecko_log": str(folder / "log")}
    driver = api.Marionette(
        bin=installed("firefox-esr", "firefox"), prefs=downloads | quietly, **settings
    )
    try:
        driver.start_session({"strictFileInteractability": False})
        driver.set_window_rect(width=1280, height=800)
        yield Firefox(driver, folder)
    finally:
        driver.cleanup()
