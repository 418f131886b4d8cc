"""How soon the page of `edit` shows an edit."""

import shutil
import statistics
import subprocess
import sys
import tempfile

from measure import duration, table
from support.browser import WINDOW, chromium, drag
from support.samples import ROOT

_ROUNDS = 30
# Runs an edit, and returns the seconds until the frame in which the picture has some text so many times.
_TIMER = """async ([edit, words, count]) => {
    const isShown = () => [...document.querySelectorAll("#board text")]
        .filter((text) => text.textContent === words).length === count;
    const frame = () => new Promise(requestAnimationFrame);
    if (isShown()) throw new Error("the picture has it already");
    const started = performance.now();
    if (edit === null) {
        document.querySelector("#add-form").requestSubmit();
    } else {
        const area = document.querySelector("#text");
        area.value = area.value.replace(...edit);
        area.dispatchEvent(new Event("input"));
    }
    while (!isShown()) await frame();
    await new Promise((painted) => setTimeout(painted));
    return (performance.now() - started) / 1000;
}"""


def _settle(page):
    page.locator("#verdict", has_not_text="…").wait_for()


def _retyping(page):
    for number in range(_ROUNDS):
        _settle(page)
        old, new = ("sum: 26", "sum: 27") if number % 2 == 0 else ("sum: 27", "sum: 26")
        yield page.evaluate(_TIMER, [[old, new], "27", int(new == "sum: 27")])


def _adding(page):
    for _ in range(_ROUNDS):
        _settle(page)
        drag(page, "r1c1 r1c2 r1c3")
        page.fill("[name=sum]", "12")
        yield page.evaluate(_TIMER, [None, "12", 1])
        page.click("#undo")
        page.locator("#board").get_by_text("12", exact=True).wait_for(state="detached")


def editing():
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        path = shutil.copy(ROOT / "docs/examples/killer.yaml", folder)
        command = sys.executable, "-m", "sudoku_rules", "edit", path, "--no-browser"
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        ) as server:
            try:
                page = browser.new_page(viewport=WINDOW)
                page.goto(server.stdout.readline())
                page.locator("#board svg").wait_for()
                edits = {"a sum is retyped": list(_retyping(page)), "a cage is added": list(_adding(page))}
            finally:
                server.terminate()
    rows = [(name, duration(statistics.median(times)), duration(max(times))) for name, times in edits.items()]
    table(f"From an edit of a killer to its picture, {_ROUNDS} times", ("edit", "median", "longest"), rows)
