"""Time the report page of a whole set in headless Chromium: to open, to search and to edit."""

import argparse
import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright
from sets import read
from timing import seconds

import woffle

BUDGET = 2.0  # seconds in which the page must open
DRAWN = "() => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"


def times(page: Page, report: Path) -> dict[str, float]:
    def opening() -> None:
        page.goto(report.as_uri())
        page.wait_for_selector(".cell")
        page.evaluate(DRAWN)

    def searching() -> None:
        page.fill("#search", "yogurts")
        page.evaluate(DRAWN)

    def renaming() -> None:
        page.fill("#answer", "renamed")
        page.keyboard.press("Enter")
        page.evaluate(DRAWN)

    found = {"open": seconds(opening, repeats=3), "first search": seconds(searching)}
    page.keyboard.press("Escape")
    page.click(".first")
    page.click("text=Rename")
    return found | {"rename a broadest group": seconds(renaming)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    texts = read(parser.parse_args().data / "full" / "instacart.csv")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as driver:
        woffle.hierarchy(texts).report(report := Path(folder, "report.html"))
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        found = times(browser.new_page(offline=True), report)
        print(f"| {len(texts):,} rows, {report.stat().st_size / 1e6:.0f} MB | seconds |\n|---|--:|")
    for step, taken in found.items():
        print(f"| {step} | {taken:.2f} |")
    if found["open"] > BUDGET:
        raise SystemExit(f"the page took more than {BUDGET:.0f} seconds to open")


if __name__ == "__main__":
    main()
