"""Cells that stand beside, below or above a sound board are never passed over as a note."""

import json

import pytest
from support.board_files import grid, labelled, lines
from support.cases import named_cases
from support.samples import OTHER, PUZZLE, SOLVED, WRONG, put, rows_of

LETTERS = WRONG.translate(str.maketrans("123456789", "ABCDEFGHI"))
SPACED = grid(SOLVED, " ")


def side_by_side(separator, between):
    rows = zip(rows_of(PUZZLE), rows_of(WRONG), strict=True)
    return lines(*(f"{separator.join(left)}{between}{separator.join(right)}" for left, right in rows))


def columns(prefix, count):
    return [f"{prefix}{n}" for n in range(count)]


@named_cases(
    "text",
    {
        "second grid after an arrow": side_by_side(",", " -> "),
        "second grid after a word": side_by_side(" ", " gives "),
        "board after the last row": f"{SPACED.rstrip()} {WRONG}\n",
        "long number after a row": SPACED.replace("\n", " 123\n", 1),
        "lost cell after a label": labelled("{n} | {cells} |", SOLVED, " | ").replace("| 1 |", "|", 1),
        "lost cell before a note": "[4, 2, 3, 1],\n[, , 4], // checked\n[, 4, , 2],\n[, 1, , 3],\n",
        "extra field before a note": grid(SOLVED, "\t").rstrip() + "\t.  [hard]\n",
        "extra row with a slip": lines(SPACED, "x 7 6 5 2 3 9 1 8"),
        "extra row with a caption": lines(SPACED, "Row 10: 4 7 6 5 2 3 9 1 8"),
        "three rows of another grid": SPACED + "\n" + labelled("Row {n}: {cells}", WRONG[:27]),
        "labelled grid in letters": lines(
            "Grid 1", SPACED, "Grid 2", labelled("{n} {cells}", put(LETTERS, 5, "Q"))
        ),
        "line of letters": lines(f"{' '.join(LETTERS)} easy", " ".join(SOLVED)),
        "record cut after its id": lines(f"p1,{SOLVED}", f"p2,{OTHER[:12]}"),
        "entry of a log cut short": lines(
            *(f"2026-01-02 INFO board={board}" for board in (SOLVED, OTHER[:30]))
        ),
        "label with no board": lines(*(f"Puzzle {n}: {'' if n == 3 else SOLVED}" for n in range(6))),
        "sentence cut short": lines(
            *(f"I found {board} in 6 ms today" for board in (SOLVED, OTHER[:30], SOLVED))
        ),
        "second title with no grid": lines("Grid 1", SPACED, "Grid 2"),
        "first line cut short": lines("2 4 8 7 1", " ".join(SOLVED)),
        "late answer among labelled puzzles": lines(*[f"id7 {PUZZLE}"] * 150, f"Solution: {OTHER}"),
        "answer cut short beside a lone puzzle": lines(f"{PUZZLE},{SOLVED[:30]}"),
        "second puzzle in a list": json.dumps(
            {"puzzle": PUZZLE, "more": [PUZZLE, put(PUZZLE, 2, PUZZLE[0])]}
        ),
        "Solo's id with tall boxes": "3x2:1_2_3_4_5_6zd\n",
        "list of another size": json.dumps({"large": [SOLVED], "small": ["1134341221434321"]}),
        "list of failures": json.dumps({"ok": [SOLVED], "rest": ["ERROR: timeout"]}),
        "columns that are one short": lines(
            ",".join(columns("p", 81) + columns("s", 80)), ",".join(PUZZLE + WRONG[:80])
        ),
    },
)
def test_the_run_does_not_pass(text, cli, write, engine):
    assert cli("check", write(text)).code in (1, 2)


@pytest.mark.parametrize("title", ["Grid {:02}", "Answer:", "Solving 9x9 number {}0..."])
@pytest.mark.parametrize("board", [grid(SOLVED), SOLVED + "\n"], ids=["grid", "line"])
@pytest.mark.parametrize(("count", "missing"), [(3, 2), (4, 1), (150, 140), (150, 149)])
def test_a_title_with_no_board_is_a_malformed_board(title, board, count, missing, cli, write, engine):
    text = "".join(f"{title.format(n)}\n{'' if n == missing else board}" for n in range(count))
    [summary] = cli("check", write(text), "--summary", "--format", "json").records
    assert (summary["solved"], summary["malformed"]) == (count - 1, 1)


@named_cases(
    "text",
    {
        "note that starts as the title does": "".join(
            f"Puzzle {n}\n{SPACED}Puzzle {n} solved in 3 ms\n\n" for n in range(3)
        ),
        "heading that starts as the titles do": "SUDOKU\n"
        + "".join(f"Sudoku #{n}\n{SPACED}" for n in (1, 2)),
        "count and size above lines": lines("1000 9", SOLVED, OTHER),
        "two figures as long as rows": lines(*[SPACED + "seed: 123456789\nhash: 987654321\n"] * 2),
        "words beside a JSON list": json.dumps(
            {"boards": [SOLVED], "symmetry": ["none", "mirror"], "techniques": ["LOCKED_CANDIDATES"]}
        ),
    },
)
def test_text_that_is_only_like_a_missing_board_is_passed_over(text, cli, write, engine):
    assert cli("check", write(text)).code == 0


def test_solos_boxes_can_be_given(cli, write):
    path = write("3x2:1_2_3_4_5_6zd\n")
    assert "-r 6x6 with --boxes 3x2" in cli("check", path).out.replace("--rules", "-r")
    assert cli("check", path, "-r", "6x6", "--boxes", "3x2").code == 0


def test_a_board_above_a_header_stops_the_run(cli, write):
    run = cli("check", write(lines(grid(WRONG), "board", SOLVED)), "--column", "board")
    assert (run.code, "above the header" in run.err) == (2, True)


@pytest.mark.parametrize("row", ["3.25.1946", "1946.12.3"])
def test_a_packed_row_is_no_date(row, cli, write):
    assert cli("check", write(lines(row, *["." * 9] * 8)), "--format", "json").records[0]["board"][:9] == row
