"""Answers in free text. The replies are model-written."""

import json

import numpy as np
import pytest
from support.samples import OTHER, PUZZLE, SOLVED, WRONG, rows_of

import sudoku_rules as sr

CLASSIC = sr.load("classic")


def grid(board, cell=" ", row="{cells}"):
    lines = (row.format(n=n, cells=cell.join(cells)) for n, cells in enumerate(rows_of(board), 1))
    return "\n".join(lines)


def lists(board):
    return rows_of([int(symbol) for symbol in board.replace(".", "0")])


COLUMNS = "".join(SOLVED[column::9] for column in range(9))
UNEVEN = [lists(SOLVED)[0][:8], lists(SOLVED)[0][8:] + lists(SOLVED)[1], *lists(SOLVED)[2:]]

STYLES = {
    "numbered list": (f"Rows, from the top:\n\n{grid(SOLVED, row='{n}. {cells}')}\n\nDone!", SOLVED),
    "full stop after a space": (f"{grid(SOLVED)}\nIts top row uses 123 456 789 .", SOLVED),
    "bullets": (f"The rows are:\n{grid(SOLVED, ', ', '- {cells}')}", SOLVED),
    "list of packed rows": (f"Rows:\n{grid(SOLVED, '', '- {cells}')}\nDone.", SOLVED),
    "numbered packed rows": (grid(SOLVED, "", "{n}. `{cells}`"), SOLVED),
    "key for each row": (json.dumps({f"row{n}": row for n, row in enumerate(lists(SOLVED), 1)}), SOLVED),
    "key for each packed row": (
        json.dumps({f"row_{n}": row for n, row in enumerate(rows_of(SOLVED), 1)}, indent=2),
        SOLVED,
    ),
    "bold beside its puzzle": (f"The solution to {PUZZLE} is **{SOLVED}**.", SOLVED),
    "before long reasoning": (f"{grid(SOLVED)}\n" + "So r1c2 is 7, as it has 1 2 and 3.\n" * 500, SOLVED),
    "cut short in long reasoning": (
        f"{grid(SOLVED)}\nNo.\n{grid(OTHER[:63])}\n" + "So r1c2 is 7, as it has 1 2 and 3.\n" * 500,
        None,
    ),
    "indented list for each row": (
        json.dumps({f"row{n}": row for n, row in enumerate(lists(SOLVED), 1)}, indent=2),
        SOLVED,
    ),
    "json with a last line break": (json.dumps({"answer": grid(SOLVED) + "\n"}), SOLVED),
    "bold labels": (grid(SOLVED, ", ", "**Row {n}:** {cells}"), SOLVED),
    "block quote": (f"I get:\n{grid(SOLVED, row='> {cells}')}\nwhich fits.", SOLVED),
    "html table": (
        f"<table>\n{grid(SOLVED, '</td><td>', '<tr><td>{cells}</td></tr>')}\n</table>",
        SOLVED,
    ),
    "matrix on one line": (
        "So $\\begin{bmatrix} " + " \\\\ ".join(map(" & ".join, rows_of(SOLVED))) + " \\end{bmatrix}$ it is.",
        SOLVED,
    ),
    "indented json": (json.dumps({"steps": 41, "grid": lists(SOLVED)}, indent=2), SOLVED),
    "json with escaped lines": (json.dumps({"answer": grid(SOLVED)}), SOLVED),
    "list of row strings": (f"answer = {rows_of(SOLVED)}  # checked twice", SOLVED),
    "tuples": (f"Result: {tuple(map(tuple, lists(SOLVED)))}", SOLVED),
    "numpy": (f">>> solve(p)\n{np.array(lists(SOLVED))!r}", SOLVED),
    "slashes in bold": (f"Final answer: **{'/'.join(rows_of(SOLVED))}**", SOLVED),
    "think with no opening tag": (f"Try\n{grid(OTHER)}\nno.</think>\nI could not finish it.", None),
    "tags named afterwards": (
        f"<answer>\n{grid(SOLVED)}\n</answer>\nIt is between <answer></answer> tags, as you asked.",
        SOLVED,
    ),
    "stopped at the closing tag": (f"It was {PUZZLE}\n<answer>\n{grid(WRONG)}\n", WRONG),
    "boxed steps": (f"First r1c1 = \\boxed{{3}}, then r1c2 = \\boxed{{7}}.\n\n{grid(SOLVED)}", SOLVED),
    "columns checked": (
        f"{grid(SOLVED)}\n\nBy column:\n{grid(COLUMNS, row='Column {n}: {cells}')}",
        SOLVED,
    ),
    "sorted rows checked": (
        f"{grid(SOLVED)}\n\nSorted:\n{grid('123456789' * 9, ',', 'Row {n}: {cells} ✓')}",
        SOLVED,
    ),
    "correction cut short": (f"{grid(SOLVED)}\n\nSorry, it should be:\n{grid(OTHER)[:44]}", None),
    "correction cut short on a line": (f"I get {SOLVED}. No, wait, it is {OTHER[:25]}", None),
    "correction announced": (f"{grid(WRONG)}\n\nThat has a repeat. Here is the right grid:\n```\n", None),
    "eight rows at the end": (f"{grid(SOLVED)}\nOr rather\n{grid(OTHER[:72])}\nHope this helps!", None),
    "uneven rows": (f"The grid is {UNEVEN}.", None),
    "rows out of order": (grid(SOLVED, row="Row {n}: {cells}").replace("Row 1", "Row 10"), None),
    "columns under a heading": (f"{grid(SOLVED)}\nColumns:\n{grid(COLUMNS)}", SOLVED),
    "draft withdrawn": (f"{grid(SOLVED)}\nThat is wrong. Final answer:\n{grid(PUZZLE)}", None),
    "other thinking tags": (f"[THINK]{grid(SOLVED)}[/THINK]I give up.", None),
    "thinking block": (
        {"content": [{"type": "thinking", "thinking": SOLVED}, {"type": "text", "text": "No."}]},
        None,
    ),
    "no reply yet": ([{"role": "user", "content": SOLVED}], None),
    "several samples": (["No idea.", SOLVED], None),
    "puzzle echoed in the tags": (f"<answer>{grid(SOLVED)}\nfor\n{grid(PUZZLE)}</answer>", SOLVED),
    "tags promised": (f"I will use <answer> and </answer> tags.\n{grid(SOLVED)}", SOLVED),
    "closing number": (f"{grid(SOLVED)}\nConfidence: 0.95", SOLVED),
    "marked and unfinished": (f"{grid(SOLVED)}\n<answer>{PUZZLE}</answer>", PUZZLE),
    "the digits recited at the end": (f"{grid(SOLVED)}\n\nEach row has the digits 1 2 3 4 5 6 7 8 9", SOLVED),
}


@pytest.mark.parametrize("style", STYLES)
def test_styles(style):
    reply, board = STYLES[style]
    assert CLASSIC.extract(reply) == (board and CLASSIC.parse(board))


def test_the_answer_is_held_to_the_puzzle():
    assert CLASSIC.is_solved(CLASSIC.extract(f"It is {SOLVED}.", PUZZLE))
    assert not CLASSIC.is_valid(CLASSIC.extract(f"It is {OTHER}.", PUZZLE))


def test_no_reply_has_no_answer():
    assert [CLASSIC.extract(reply) for reply in ("", None, "7", "[" * 5000)] == [None] * 4


@pytest.mark.filterwarnings("always::UserWarning")
def test_the_command(cli, write):
    replies = [f"It is {SOLVED}.", f"<answer>{OTHER}</answer>", "I give up."]
    chats = [{"puzzle": PUZZLE, "messages": [{"content": PUZZLE}, {"content": reply}]} for reply in replies]
    path = write("\n".join(map(json.dumps, chats)), "chats.jsonl")
    for column in (["--column", "messages.-1.content"], ["--column", "messages"], []):
        run = cli("check", path, "--extract", *column, "--format", "json")
        assert (run.statuses, run.err) == (["solved", "invalid", "malformed"], "")
    only_chats = write("\n".join(json.dumps({"messages": chat["messages"]}) for chat in chats), "a.jsonl")
    for column in (["--column", "messages.-1.content"], ["--column", "messages.1.content"], []):
        run = cli("check", only_chats, "--extract", *column, "--format", "json")
        assert (run.statuses, run.err) == (["solved", "invalid", "malformed"], "")
    unnamed = {"puzzle": PUZZLE, "generation": "I give up."}
    assert cli("check", write(json.dumps(unnamed), "a.jsonl"), "--extract").code == 2
    run = cli("check", write(json.dumps(unnamed | {"solution": SOLVED}), "a.jsonl"), "--extract")
    assert (run.code, "'generation' may hold answers" in run.err) == (2, True)
    whole = write(f"Sure, answer, as asked\n{grid(WRONG)}\nNo:\n{grid(SOLVED)}", "reply.txt")
    assert cli("check", whole, "--extract", "--format", "json").statuses == ["solved"]
