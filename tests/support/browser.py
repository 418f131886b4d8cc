"""Drives the page of `edit` in Chromium."""

import os
import shutil
from contextlib import contextmanager
from threading import Thread

from sudoku_rules.editor.server import EditorServer
from sudoku_rules.editor.workspace import Workspace
from sudoku_rules.render.canvas import SCALE

WINDOW = {"width": 1000, "height": 760}
NO_BROWSER = "Chromium is not on the PATH, and SUDOKU_RULES_CHROMIUM does not name it"


def find_chromium():
    names = [os.environ.get("SUDOKU_RULES_CHROMIUM", ""), "chromium", "chromium-browser"]
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium())


@contextmanager
def serving(path, functions=()):
    workspace = Workspace(path, functions)
    with EditorServer(workspace) as server:
        Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()
        try:
            yield server
        finally:
            workspace.close()
            server.shutdown()


def point_at(page, down, across):
    """Where on the screen a place of the board is, which is given in cells from its top left corner."""
    return page.evaluate(
        """([x, y]) => {
            const toScreen = document.querySelector("#board svg").getScreenCTM();
            const point = new DOMPoint(x, y).matrixTransform(toScreen);
            return [point.x, point.y];
        }""",
        [across * SCALE, down * SCALE],
    )


def drag(page, cells):
    """Drags over some cells, or clicks one."""
    places = [map(int, name.removeprefix("r").split("c")) for name in cells.split()]
    first, *others = [point_at(page, row - 0.5, column - 0.5) for row, column in places]
    page.mouse.move(*first)
    page.mouse.down()
    for point in others:
        page.mouse.move(*point, steps=3)
    page.mouse.up()
