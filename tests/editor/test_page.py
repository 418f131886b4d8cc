"""The page, as a user drives it."""

import os
import re
from contextlib import ExitStack
from threading import Event

import pytest
from playwright.sync_api import expect
from support.browser import NO_BROWSER, WINDOW, chromium, drag, find_chromium, point_at, serving
from support.samples import ROOT

import sudoku_rules as sr
from sudoku_rules.editor import api
from sudoku_rules.rulefile.python_kinds import functions_of

expect.set_options(timeout=30_000)
SMALL = "extends: 4x4\n"


@pytest.fixture(scope="module")
def browser():
    if not find_chromium():
        if os.environ.get("CI"):
            pytest.fail(NO_BROWSER)
        pytest.skip(NO_BROWSER)
    with chromium() as launched:
        yield launched


class Editor:
    def __init__(self, page, path, server):
        self.page, self.path, self.server = page, path, server

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def press(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)

    def tab_to(self, selector, key="Tab"):
        for _ in range(40):
            if self[f"{selector}:focus"].count():
                return
            self.press(key)
        raise AssertionError(f"the keyboard does not reach {selector}")

    def add(self, cells, kind, **keys):
        drag(self.page, cells)
        self["#kind"].select_option(kind)
        for name, value in keys.items():
            self[f"#add-form [name={name}]"].fill(value)
        self["#add-form [type=submit]"].click()

    def has_text(self, text):
        """Waits until the page and the file both have that text, and the page shows it."""
        expect(self["#text"]).to_have_value(text)
        expect(self["#saving"]).to_have_text("Saved.")
        expect(self["#verdict"]).not_to_have_text("Reading…")
        assert self.path.read_text(encoding="utf-8") == text

    def says(self, words):
        expect(self["#verdict"]).to_contain_text(words)

    def drawn(self, words):
        return self["#board svg text"].filter(has_text=re.compile(f"^{re.escape(words)}$"))


@pytest.fixture
def edit(browser, tmp_path):
    """Opens a file in the page. No test may cause an error of its script, or a request to anywhere else."""
    troubles = []
    with ExitStack() as stack:

        def open_page(text=SMALL, kinds=(), name="puzzle.yaml"):
            path = tmp_path / name
            if text is not None:
                path.write_text(text, encoding="utf-8")
            server = stack.enter_context(serving(path, functions_of(kinds)))
            context = browser.new_context(viewport=WINDOW, permissions=["clipboard-read", "clipboard-write"])
            stack.callback(context.close)
            page = context.new_page()
            page.on("pageerror", troubles.append)
            page.on("console", lambda line: "Content Security" in line.text and troubles.append(line.text))
            page.on("request", lambda request: server.host in request.url or troubles.append(request.url))
            page.goto(server.url)
            expect(page.locator("#board svg, #findings li").first).to_be_visible()
            return Editor(page, path, server)

        yield open_page
    assert not troubles


def test_a_new_file_starts_as_classic_and_the_picture_follows_the_text(edit):
    editor = edit(None)
    expect(editor["#text"]).to_have_value("extends: classic\n")
    expect(editor.drawn("Classic sudoku")).to_be_visible()
    assert not editor.path.exists()
    editor["#text"].press("Control+End")
    editor["#text"].press_sequentially("name: Mine\n")
    editor.has_text("extends: classic\nname: Mine\n")
    expect(editor.drawn("Mine")).to_be_visible()


def test_findings_are_at_their_lines_and_a_wrong_text_keeps_the_last_picture(edit):
    editor = edit(SMALL + "name: Good\n")
    editor["#text"].fill(SMALL + "constraints:\n  - termo: r1c1 r1c2\n")
    expect(editor["#findings"]).to_contain_text("Line 3 ✗ mistake: there is no kind 'termo'")
    expect(editor["#gutter"]).to_contain_text("3 ✗")
    expect(editor["#stale"]).to_be_visible()
    expect(editor.drawn("Good")).to_be_visible()
    editor.says("Not known")
    editor.page.get_by_role("button", name="Line 3").click()
    selected = editor["#text"].evaluate("area => area.value.slice(area.selectionStart, area.selectionEnd)")
    assert selected == "  - termo: r1c1 r1c2"

    editor["#text"].fill(
        SMALL + "constraints:\n  - custom: {cells: r1c1, where: a == 1 or 2}\n  - thermo: r2c1 r4c4\n"
    )
    expect(editor["#findings li"]).to_contain_text(["Line 3 ? doubt", "Line 4 ! broken line"])
    expect(editor["#stale"]).to_be_hidden()
    editor.says("as written and with doubts")


def test_saving_the_file_or_its_parent_elsewhere_updates_the_page(edit, write):
    parent = write(SMALL + "name: Old\n", "parent.yaml")
    editor = edit("extends: parent.yaml\n")
    parent.write_text(SMALL + "name: Newer\n")
    expect(editor.drawn("Newer")).to_be_visible()
    editor.path.write_text(SMALL + "name: Elsewhere\n")
    editor.has_text(SMALL + "name: Elsewhere\n")
    expect(editor.drawn("Elsewhere")).to_be_visible()
    editor.path.unlink()
    expect(editor["#refused-text"]).to_have_value(SMALL + "name: Elsewhere\n")


@pytest.mark.parametrize("way", ["typing", "a tool"])
def test_an_edit_of_an_older_version_is_refused_and_shown(edit, way):
    editor = edit()
    theirs = SMALL + "name: Theirs\n"

    def save_just_before(route):
        editor.path.write_text(theirs)
        route.continue_()

    editor.page.route(re.compile(r"/(save|add)\?"), save_just_before)
    if way == "typing":
        editor["#text"].fill(SMALL + "name: Mine\n")
        expect(editor["#refused"]).to_contain_text("Your edit was refused")
        expect(editor["#refused-text"]).to_have_value(SMALL + "name: Mine\n")
    else:
        editor.add("r1c1 r1c2", "thermo")
        expect(editor["#notice"]).to_contain_text("changed by another editor")
    editor.has_text(theirs)
    editor["#undo"].click(force=True)
    editor.has_text(theirs)


def test_text_that_another_editor_saved_over_stays_on_offer(edit):
    editor = edit()
    mine = [SMALL + "name: [unfinished\n", SMALL + "name: Second\n"]
    for number, text in enumerate(mine):
        editor["#text"].fill(text)
        editor.has_text(text)
        editor.path.write_text(f"{SMALL}name: Theirs {number}\n")
        expect(editor.drawn(f"Theirs {number}")).to_be_visible()
    editor["[value=givens]"].check()
    editor.page.get_by_role("button", name="Show the text from before").click()
    assert all(text in editor["#refused-text"].input_value() for text in mine)


def test_a_quick_drag_back_lets_go_of_the_cells(edit):
    editor = edit()
    editor.page.mouse.move(*point_at(editor.page, down=0.5, across=0.5))
    editor.page.mouse.down()
    for across in (3.5, 1.5):
        editor.page.mouse.move(*point_at(editor.page, down=0.5, across=across))
    expect(editor["#selection"]).to_have_text("At r1c2. Selected: r1c1 r1c2")


def test_entries_are_added_found_deleted_undone_and_redone(edit):
    def odd_sum(v, at_least=0):
        """The sum is odd."""
        return sum(v) % 2 == 1 and sum(v) >= at_least

    head = "# Mine\nextends: 4x4  # small\ndefine:\n  gap: {params: n, where: a - b == n}\nconstraints:\n"
    first = "  # the first\n  - even: r4c4  # keep\n"
    tail = "\n# the end\nname: Four\n"
    editor = edit(head + first + tail, kinds=[odd_sum])
    added = ""
    for cells, kind, keys, line in [
        ("r1c1 r2c2 r2c3", "thermo", {}, "thermo: r1c1 r2c2 r2c3"),
        ("r3c1 r4c1", "cage", {"sum": "5"}, "cage: {cells: r3c1 r4c1, sum: 5}"),
        ("r1c4 r1c3", "gap", {"n": "1"}, "gap: {cells: r1c4 r1c3, n: 1}"),
        ("r3c3 r3c4", "odd_sum", {"at_least": "3"}, "odd_sum: {cells: r3c3 r3c4, at_least: 3}"),
        ("r4c3 r4c2 r3c2", "arrow", {}, "arrow: {circle: r4c3, cells: r4c2 r3c2}"),
    ]:
        editor.add(cells, kind, **keys)
        added += f"  - {line}\n"
        editor.has_text(head + first + added + tail)
    whole = head + first + added + tail

    editor.add("r1c1 r1c2", "cage", sum="99")
    expect(editor["#notice"]).to_contain_text("a sum of 99 is out of reach")
    drag(editor.page, "r4c1")
    expect(editor["#gutter"]).to_contain_text("9 ▶")
    editor.page.get_by_label("Delete cage at r3c1").click()
    without_cage = whole.replace("  - cage: {cells: r3c1 r4c1, sum: 5}\n", "")
    editor.has_text(without_cage)
    editor["#undo"].click()
    editor.has_text(whole)
    editor.press("Control+y")
    editor.has_text(without_cage)


def test_a_clue_outside_the_board_is_found_by_its_mark(edit):
    editor = edit(SMALL + "constraints:\n  - sandwich: {cells: r2c1:r2c4, sum: 5}\n")
    editor.page.mouse.click(*point_at(editor.page, down=1.5, across=-0.5))
    expect(editor["#clue-list"]).to_contain_text("Line 3 Delete sandwich at r2c1")


def test_regions_are_painted_and_givens_set(edit):
    head = "extends: jigsaw\nsize: 4\n"
    editor = edit(head)
    editor.says("until you give the regions")
    editor["#modes [value=regions]"].check()
    drag(editor.page, "r1c1 r1c2 r1c3 r2c3")
    editor.page.get_by_role("button", name="Paint").click()
    expect(editor["#label"]).to_have_value("B")
    drag(editor.page, "r2c2 r2c1 r3c1")
    editor.press("Enter")
    expect(editor["#label"]).to_have_value("C")
    drag(editor.page, "r1c1")
    editor["#erase"].click()
    regions = "clues:\n  regions: |\n    .AA.\n    BBA.\n    B...\n    ....\n"
    editor.has_text(head + regions)

    editor["[value=givens]"].check()
    drag(editor.page, "r1c2")
    editor.press("3 ArrowDown 4 ArrowRight 1 Delete 7")
    expect(editor["#notice"]).to_contain_text("'7' is neither a symbol")
    editor.has_text(head + regions + "givens: |\n  .3..\n  .4..\n  ....\n  ....\n")


def test_a_number_of_two_digits_is_typed_on_the_board_whole(edit):
    editor = edit("extends: killer\nsize: 4\n")
    drag(editor.page, "r1c1 r1c2 r2c2 r2c1")
    editor.press("PageDown PageDown Enter")
    expect(editor["#label"]).to_have_value("B")
    editor["#grid"].select_option("sums")
    drag(editor.page, "r2c2")
    editor.press("1 0 Enter")
    editor.says("Several solutions")
    expect(editor["#label-here"]).to_have_text("The group of r2c2 has 10.")
    assert sr.load(editor.path).rules[-1].params["sum"] == 10


def test_the_solutions_are_always_in_view(edit):
    editor = edit(SMALL + "givens: 1234 3412 .1.3 .3.1\n")
    editor.says("Several solutions. They differ in 4 cells.")
    expect(editor.drawn("2")).to_have_count(6)
    editor["#show-search"].uncheck()
    expect(editor.drawn("2")).to_have_count(2)
    editor["#show-search"].check()
    editor["#text"].fill(SMALL + "givens: 1234 3412 21.3 .3.1\n")
    editor.says("One solution")
    expect(editor.drawn("4")).to_have_count(4)
    editor["#text"].fill(SMALL + "givens: {r1c1: 4}\nconstraints: [thermo: r1c1 r1c2]\n")
    editor.says("No solution: thermo at r1c1 and the given 4 at r1c1 cannot hold together.")
    expect(editor["#board circle[fill=none]"]).to_have_count(1)


def test_slow_searches_block_nothing_and_an_edit_cancels_them(edit, monkeypatch):
    def never(v):
        return False

    ends = []

    def watched(question):
        def ask(*arguments):
            ends.append(Event())
            end = ends[-1]
            try:
                return question(*arguments)
            finally:
                end.set()

        return ask

    for name in ("solve", "hint"):
        monkeypatch.setitem(api.QUESTIONS, name, watched(api.QUESTIONS[name]))
    editor = edit("extends: classic\nconstraints: [never: r1c1:r9c9]\n", kinds=[never])
    editor.says("Solving…")
    editor["[value=trial]"].check()
    expect(editor["#trial-status"]).to_contain_text("Incomplete")
    for _ in range(7):  # which is more connections than a browser has
        editor["#ask-hint"].click()
    editor["#text"].fill(SMALL)
    editor.says("Several solutions. They differ in 16 cells.")
    assert len(ends) > 2 and all(end.wait(timeout=20) for end in ends)


def test_a_double_click_deletes_one_clue(edit):
    editor = edit(SMALL + "constraints: [odd: r1c1, anti_knight]\n")
    editor.page.get_by_label("Delete odd at r1c1").hover()
    editor.page.mouse.down()
    editor.page.mouse.up()
    editor.has_text(SMALL + "constraints: [anti_knight]\n")
    editor.page.get_by_label("Delete anti_knight").dispatch_event("click", {"detail": 2})
    editor.add("r1c1", "odd")
    editor.has_text(SMALL + "constraints: [anti_knight, {odd: r1c1}]\n")


def test_no_verdict_stands_while_the_file_cannot_be_read(edit):
    editor = edit()
    editor.says("Several solutions")
    editor.path.write_bytes("name: é".encode("latin-1"))
    editor.says("Not known")
    expect(editor["#stale"]).to_be_visible()
    editor.path.write_text(SMALL)
    editor.says("Several solutions")


def test_a_board_is_tried_and_hinted_and_the_file_stays(edit):
    text = SMALL + "givens: 12.4 3..2 .1.3 4..1\n"
    editor = edit(text)
    editor["[value=trial]"].check()
    editor["#ask-hint"].click()
    expect(editor["#trial-messages"]).to_have_text(sr.loads(text).hint(None, until_placed=True).message)
    drag(editor.page, "r1c3")
    editor.press("1")
    expect(editor["#trial-messages"]).to_contain_text("1 is in row 1 twice: r1c1 and r1c3")
    expect(editor["#board .conflict"]).to_have_count(2)
    editor.press("Control+z")
    expect(editor["#board .conflict"]).to_have_count(0)
    editor["#trial-text"].fill("1234\n3412\n2143\n4321")
    expect(editor["#trial-status"]).to_have_text("✓ Solved.")
    editor["#trial-text"].fill("1234\n3412\n2143\n432")
    expect(editor["#trial-status"]).to_contain_text("Not checked.")
    editor.has_text(text)

    editor["#trial-text"].fill("1234\n3412\n2143\n4321")
    expect(editor["#trial-status"]).to_have_text("✓ Solved.")
    editor["#text"].fill(text + "constraints: [even: r1c1]\n")
    expect(editor["#trial-status"]).to_have_text("✗ Invalid.")
    editor["#text"].fill(text + "constraints: [evn: r1c1]\n")
    expect(editor["#trial-status"]).to_contain_text("while the picture is stale")


def test_undo_on_a_tried_board_takes_back_each_step_of_this_puzzle_alone(edit):
    editor = edit()
    editor["[value=trial]"].check()
    board = editor["#trial-text"]
    pasted = "1234\n....\n....\n...."
    board.fill(pasted)
    editor["#restart"].click()
    editor.press("Control+z")
    expect(board).to_have_value(pasted)
    editor.press("Control+z")
    expect(board).to_have_value("....\n....\n....\n....")

    editor["#text"].fill(SMALL + "givens: {r4c4: 1}\n")
    expect(board).to_have_value("....\n....\n....\n...1")
    drag(editor.page, "r1c1")
    editor.press("Control+y 2")
    expect(board).to_have_value("2...\n....\n....\n...1")


def test_the_picture_is_downloaded_and_the_link_copied(edit):
    editor = edit(SMALL + "constraints: [thermo: r1c1 r1c2]\n")
    rules = sr.load(editor.path)
    with editor.page.expect_download() as download:
        editor["#download"].click()
    assert download.value.suggested_filename == "puzzle.svg"
    assert download.value.path().read_text(encoding="utf-8") == rules.to_svg()
    editor["#copy-link"].click()
    expect(editor["#notice"]).to_contain_text("The link is copied.")
    assert editor.page.evaluate("navigator.clipboard.readText()") == rules.to_link()


def test_it_works_by_keyboard_alone(edit):
    editor = edit()
    editor.tab_to("#board")
    editor.press("Shift+ArrowRight ArrowDown ArrowRight Space Enter 6 Enter")
    cage = "constraints:\n  - cage: {cells: r1c1 r1c2 r2c3, sum: 6}\n"
    editor.has_text(SMALL + cage)
    expect(editor["#board"]).to_be_focused()
    editor.tab_to("[aria-label^=Delete]", "Shift+Tab")
    editor.press("Enter")
    editor.has_text(SMALL + "constraints:\n")
    editor.press("Control+z")
    editor.has_text(SMALL + cage)

    editor.tab_to("#kind", "Shift+Tab")
    editor.press("o d d")
    editor.tab_to("#board")
    editor.press("Space Enter")
    editor.has_text(SMALL + cage + "  - odd: r2c3\n")
    editor.tab_to("[name=mode]", "Shift+Tab")
    editor.press("ArrowRight")
    editor.tab_to("#board")
    editor.press("3")
    editor.has_text(SMALL + cage + "  - odd: r2c3\ngivens: |\n  ....\n  ..3.\n  ....\n  ....\n")
    for selector in ("#text", "#copy-link", "#download", "#undo"):
        editor.tab_to(selector, "Shift+Tab")


@pytest.mark.parametrize(
    "text, cell, symbol",
    [
        (SMALL, "r4c4", "4"),
        ("extends: 25x25\n", "r25c25", "Y"),
        ("extends: letters\n", "r9c9", "I"),
        ((ROOT / "docs/examples/kakuro.yaml").read_text(), "r4c4", "5"),
        (SMALL + "layers: {shade: [light, dark]}\n", "r4c4", "2/dark"),
    ],
    ids=["4x4", "25x25", "letters", "holes", "layers"],
)
def test_any_board_fits_a_window_of_1000_pixels_and_takes_givens(edit, text, cell, symbol):
    editor = edit(text)
    assert editor.page.evaluate("document.documentElement.scrollWidth") <= WINDOW["width"]
    editor["[value=givens]"].check()
    drag(editor.page, cell)
    expect(editor["#selection"]).to_have_text(f"At {cell}. Selected: {cell}")
    editor["#given"].fill(symbol)
    editor.press("Enter")
    expect(editor["#text"]).to_have_value(re.compile("givens"))
    assert str(sr.load(editor.path).givens).endswith(symbol)
    expect(editor["#verdict"]).to_be_in_viewport()


def test_text_from_the_file_stays_text(edit):
    markup = "</text><img src=x onerror=alert(1)><b>"
    editor = edit(
        f"{SMALL}name: '{markup}'\ndefine: {{'{markup}': {{where: a > 1, description: '{markup}'}}}}\n"
        f"constraints: ['{markup}': r1c1]\n"
    )
    expect(editor["#clue-list"]).to_contain_text(markup)
    expect(editor["#kind"]).to_contain_text(markup)
    editor["#text"].fill(f"{SMALL}'{markup}': 1\n")
    expect(editor["#findings"]).to_contain_text("</text><img")
    assert editor["img"].count() == 0


def test_the_policy_stops_a_script_that_is_not_the_pages(browser, write):
    with serving(write(SMALL, "puzzle.yaml")) as server, browser.new_page() as page:
        page.goto(server.url)
        page.evaluate(
            "document.body.append(Object.assign(document.createElement('script'), {text: 'window.ran = 1'}))"
        )
        assert page.evaluate("window.ran") is None


def test_a_browser_is_refused_without_the_token_the_host_or_the_origin(browser, write):
    path = write(SMALL, "puzzle.yaml")
    with serving(path) as server, serving(write(SMALL, "other.yaml")) as other, browser.new_page() as page:
        assert page.goto(f"http://{server.host}/").status == 403
        assert page.goto(server.url.replace("127.0.0.1", "localhost")).status == 403

        # A page of another origin, which knows the token.
        page.route(f"http://{other.host}/", lambda route: route.fulfill(content_type="text/html", body="<p>"))
        page.goto(f"http://{other.host}/")
        version = server.workspace.latest().contents.version
        page.evaluate(
            "([url, edit]) => fetch(url, {method: 'POST', mode: 'no-cors', body: JSON.stringify(edit)})"
            ".catch(() => null)",
            [f"http://{server.host}/save?token={server.token}", {"version": version, "text": "size: 1"}],
        )
    assert path.read_text() == SMALL


def test_text_past_the_limit_is_not_saved_and_the_page_says_so(edit):
    editor = edit()
    editor["#text"].evaluate(
        "area => { area.value += '#'.repeat(1 << 20); area.dispatchEvent(new Event('input')) }"
    )
    expect(editor["#saving"]).to_have_text("NOT SAVED: this is past the limit of 1 MiB")
    assert editor.path.read_text() == SMALL
