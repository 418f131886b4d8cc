"""The kernel reads the items of a long JSON list. No result depends on whether it or Python read them."""

import json
import pickle
import random
from contextlib import contextmanager

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.samples import OTHER, PUZZLE, SOLVED, WRONG, rows_of

import sudoku_rules as sr
from sudoku_rules.cli.check_json import as_json
from sudoku_rules.cli.check_text import as_text
from sudoku_rules.files import json_values
from sudoku_rules.files.board_file import BoardFile
from sudoku_rules.files.columns import ColumnSettings
from sudoku_rules.files.pieces import Progress
from sudoku_rules.runner.check import CheckJob
from sudoku_rules.runner.task import Tally, Task

pytestmark = pytest.mark.skipif(sr.ENGINE == "python", reason="needs the kernel")
CLASSIC = sr.load("classic")
# Python reads this many items before the kernel is tried, in place of thousands.
FIRST_ITEMS = 8
SETTINGS = ColumnSettings(minds_own_rules=True)


def numbers(board):
    return [0 if cell == "." else int(cell) for cell in board]


ITEMS = {
    "packed": lambda _, board: board,
    "packed rows": lambda _, board: rows_of(board),
    "flat": lambda _, board: numbers(board),
    "nested": lambda _, board: rows_of(numbers(board)),
    "nested text": lambda _, board: rows_of(list(board)),
    "records": lambda n, board: {"id": n, "board": board},
    "watched": lambda n, board: {"id": f"p{n}", "board": board, "type": "killer" if n == 150 else "easy"},
    "pairs": lambda n, board: {
        "id": n,
        "puzzle": rows_of(numbers(PUZZLE)),
        "answer": board,
        "by": {"a": [n]},
    },
    "a key for each cell": lambda _, board: {f"c{n}": cell for n, cell in enumerate(numbers(board))},
}
WRITERS = {
    "one line": json.dumps,
    "compact": lambda items: json.dumps(items, separators=(",", ":")),
    "indented": lambda items: json.dumps(items, indent=2),
    "tabs and CRLF": lambda items: json.dumps(items, indent="\t").replace("\n", "\r\n"),
    "an item on each line": lambda items: "[\n" + ",\n".join(map(json.dumps, items)) + "\n]\n",
    "under a key": lambda items: json.dumps({"a": items, "tags": ["a", "b"], "b": [{"id": 1}, {"id": 2}]}),
}


def items_of(kind, count):
    rng = random.Random(0)
    return [ITEMS[kind](n, rng.choice([SOLVED, SOLVED, OTHER, WRONG, PUZZLE])) for n in range(count)]


@contextmanager
def short_pieces():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(json_values, "_MOST_VALUES_PER_PIECE", FIRST_ITEMS)
        patch.setattr(json_values, "_DECIDING_ITEMS", FIRST_ITEMS)
        yield patch


def found(path, is_json=True, block_bytes=20_000):
    """Return the report and the counts, or the error."""
    task = Task(CheckJob(CLASSIC._referee), as_json if is_json else as_text, most_findings=None)
    report = ""
    tally = Tally()
    try:
        for piece in BoardFile(
            str(path), CLASSIC._referee.notation, SETTINGS, block_bytes=block_bytes
        ).pieces():
            outcome = task(piece)
            report += "".join(finding.text("boards", 0) for finding in outcome.findings)
            tally.add(outcome.tally)
    except sr.BoardError as error:
        return str(error)
    return report, tally.counts


def found_by_python(path, is_json=True):
    with short_pieces() as patch:
        patch.setattr(json_values, "template_for", lambda *_: None)
        return found(path, is_json)


@pytest.mark.parametrize("writer", WRITERS)
@pytest.mark.parametrize("kind", ITEMS)
def test_the_kernel_reads_each_form_as_python_does(kind, writer, write):
    path = write(WRITERS[writer](items_of(kind, 400)), "a.json")
    expected = found_by_python(path)
    assert expected[1].total() == 400
    assert expected[1]["malformed"] == (1 if kind == "watched" else 0)
    slowly_read = []
    judge_record = CheckJob._judge_record
    with short_pieces() as patch:
        assert found(path, is_json=False) == found_by_python(path, is_json=False)
        patch.setattr(CheckJob, "_judge_record", lambda *given: slowly_read.append(1) or judge_record(*given))
        assert found(path) == expected
    assert len(slowly_read) < (200 if writer == "under a key" else 20)


SLIPS = [*'\n\r\t 10.x,:"[]{}\\é\0', "", "null", "], [", '", "', '}, {"id"', "```", "\n\n", "-", "1e1"]


@given(
    st.sampled_from(list(ITEMS)),
    st.sampled_from(list(WRITERS)),
    st.lists(st.tuples(st.floats(0.3, 1), st.integers(0, 2), st.sampled_from(SLIPS)), min_size=1, max_size=3),
    st.sampled_from([700, 5_000, 1 << 20]),
)
def test_slips_change_nothing_between_kernel_and_python(tmp_path_factory, kind, writer, slips, block_bytes):
    text = WRITERS[writer](items_of(kind, 300 if writer == "under a key" else 60))
    for share, removed_count, inserted in slips:
        offset = int(share * len(text))
        text = text[:offset] + inserted + text[offset + removed_count :]
    path = tmp_path_factory.getbasetemp() / "slips.json"
    path.write_bytes(text.encode())
    with short_pieces():
        assert found(path, block_bytes=block_bytes) == found_by_python(path)


@pytest.mark.parametrize("writer", WRITERS)
def test_odd_items_among_the_usual(writer, write):
    items = items_of("records", 600)
    items[250] = {"id": 'a}, {"id": "b', "board": WRONG}
    items[300] = {"id": 1, "board": None}
    items[350] = {"id": 1, "board": SOLVED, "guess": WRONG}
    items[400] = {"id": 1, "board": SOLVED, "parts": [{"id": 2}, {"id": 3, "board": WRONG}, {"id": 4}]}
    items[450] = None
    items[500] = {"board": SOLVED, "id": 1}
    path = write(WRITERS[writer](items), "a.json")
    with short_pieces():
        assert found(path) == found_by_python(path)
    assert found(path)[1]["malformed"] == 4


def test_a_line_break_in_a_string_is_a_fault(write):
    text = json.dumps(items_of("watched", 3000), indent=1).replace("p2500", "p\n2500")
    assert "is not valid JSON: invalid control character" in found(write(text, "a.json"))


@pytest.mark.parametrize("indent", [None, 1])
def test_a_late_variant_is_noticed(indent, cli, write):
    items = [{"board": SOLVED, "type": "killer" if n == 2500 else "easy"} for n in range(3000)]
    run = cli("check", write(json.dumps(items, indent=indent), "a.json"), "--format", "json")
    assert run.statuses == ["solved"] * 2500 + ["malformed"] + ["solved"] * 499


def test_pieces_can_be_sent_to_another_process(write):
    notation = CLASSIC._referee.notation
    path = write(json.dumps(items_of("pairs", 3000)), "a.json")
    pieces = [pickle.loads(pickle.dumps(piece)) for piece in BoardFile(str(path), notation).pieces()]
    assert [record.id for piece in pieces for record in piece.records(notation, Progress())] == [*range(3000)]
