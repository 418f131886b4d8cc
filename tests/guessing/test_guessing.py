"""With no flag, the head of a file decides its size and its spelling, and never passes a faulty board."""

import gzip
import json
import os
import random
import subprocess
import sys
from string import ascii_lowercase, ascii_uppercase

import numpy as np
import pandas as pd
import pytest
from support.board_files import lines
from support.cases import named_cases
from support.layouts import Style, random_rows
from support.samples import OTHER, PUZZLE, SOLVED, put, solved_grid

import sudoku_rules as sr

LETTERS = ascii_uppercase + ascii_lowercase
CJK = "".join(chr(0x4E00 + 3 * n) for n in range(100))
# Each gives the symbols for a size, or too few.
SPELLINGS = {
    "from 1": lambda size: [str(n + 1) for n in range(size)],
    "from 0": lambda size: [str(n) for n in range(size)],
    "1-9A": lambda size: list(("123456789" + LETTERS)[:size]),
    "0-9A": lambda size: list(("0123456789" + LETTERS)[:size]),
    "A": lambda size: list(LETTERS[:size]),
    "a word": lambda size: list("PLAYGROUNDSTEMIC"[:size]),
    "Cyrillic": lambda size: [chr(0x410 + n) for n in range(min(size, 32))],
    "CJK": lambda size: list(CJK[:size]),
}
FORMS = {
    "packed line": lambda rows: "".join(map("".join, rows)) + "\n",
    "packed grid": lambda rows: lines(*map("".join, rows)),
    "spaced line": lambda rows: " ".join(map(" ".join, rows)) + "\n",
    "spaced grid": lambda rows: lines(*map(" ".join, rows)),
    "line with commas": lambda rows: ",".join(map(",".join, rows)) + "\n",
    "grid with tabs": lambda rows: lines(*map("\t".join, rows)),
}


def cases(sizes):
    """Every size, spelling and form that go together."""
    for size in sizes:
        for spelling, symbols_for in SPELLINGS.items():
            symbols = symbols_for(size)
            for form in FORMS:
                if len(symbols) == size and ("packed" not in form or len(symbols[-1]) == 1):
                    yield size, spelling, form


def solved_rows(symbols, rng):
    return [[symbols[value - 1] for value in row] for row in solved_grid(len(symbols), rng)]


def with_blanks(rows, rng, share, blank="."):
    return [[blank if rng.random() < share else item for item in row] for row in rows]


# The largest sizes take one form in turn, to keep the test quick.
VERDICT_CASES = [*cases([4, 6, 9, 10, 16]), *list(cases([12, 25, 36, 49]))[::5], *list(cases([64, 100]))[::7]]


@pytest.mark.parametrize(("size", "spelling", "form"), VERDICT_CASES)
def test_a_right_a_wrong_and_a_partial_board_get_their_verdicts(size, spelling, form, cli, write):
    rows = solved_rows(SPELLINGS[spelling](size), random.Random(size))
    wrong = [[rows[0][1], *rows[0][1:]], *rows[1:]]
    partial = [rows[0], *with_blanks(rows[1:-1], random.Random(size), 0.4), [".", *rows[-1][1:]]]
    paths = [write(FORMS[form](board), f"{n}.txt") for n, board in enumerate((rows, wrong, partial))]
    run = cli("check", *paths, "--format", "json")
    assert (run.statuses, run.code, run.err) == (["solved", "invalid", "incomplete"], 1, "")
    assert run.records[0]["board"].replace(" ", "") == FORMS["packed line"](rows).strip()


def damaged(rows, form, rng):
    """Return the text of a board with one fault: a repeat, a slip, or an end that is cut off."""
    size = len(rows)
    rows = [list(row) for row in rows]
    row = rng.choice(rows)
    symbols = sorted({item for each in rows for item in each} - {"."})
    fault = rng.choice(["repeat", "slip", "cut", "cut to a square"])
    if fault == "repeat":
        first, second = rng.sample(range(size), 2)
        row[first] = row[second] = rng.choice(symbols)
    elif fault == "slip":
        next_symbols = [symbols_for(size + 1)[-1] for symbols_for in SPELLINGS.values()]
        last_symbols = [symbols_for(size)[-1] for symbols_for in SPELLINGS.values()]
        row[rng.randrange(size)] = rng.choice([*next_symbols, *last_symbols, "Z", "x"])
    elif fault == "cut to a square" and "line" in form:
        side = rng.randrange(2, size)
        return FORMS[form]([[item for each in rows for item in each][: side * side]])
    text = FORMS[form](rows)
    return text[: rng.randrange(1, len(text) - 2)] if "cut" in fault else text


@pytest.mark.parametrize("seed", range(4))
def test_the_guess_never_passes_what_its_own_rules_fail(seed, cli, write):
    rng = random.Random(seed)
    all_cases = list(cases([4, 6, 8, 9, 9, 10, 12, 16]))
    failed_count = 0
    for _ in range(60):
        size, spelling, form = rng.choice(all_cases)
        symbols = SPELLINGS[spelling](size)
        full = solved_rows(symbols, rng)
        # A slip in place of a letter that occurs nowhere else would just be that letter.
        rows = [*full[:2], *with_blanks(full[2:], rng, rng.choice([0, 0.3, 0.7]))]
        path = write(damaged(rows, form, rng))
        if cli("check", path, "-r", f"{size}x{size}", "--symbols", " ".join(symbols), "--summary").code:
            failed_count += 1
            assert cli("check", path, "--summary").code, path.read_text()
    assert failed_count > 40


@pytest.mark.parametrize(("size", "spelling"), [(6, "from 1"), (9, "A"), (12, "from 1"), (16, "0-9A")])
def test_titles_labels_and_borders_do_not_hide_the_size(size, spelling, cli, write):
    symbols = SPELLINGS[spelling](size)
    for seed in range(12):
        rng = random.Random(seed)
        style = Style.random(symbols, rng)
        boards = [solved_rows(symbols, rng), random_rows(symbols, rng)]
        text = "\n".join(style.record(style.row_lines(rows, rng), 1) for rows in boards)
        found = [record["board"] for record in cli("check", write(text), "--format", "json").records]
        expected = [[item or "." for row in rows for item in row] for rows in boards]
        assert [board.replace(" ", "") for board in found] == list(map("".join, expected)), text


def test_letters_that_json_escapes_are_guessed(cli, write):
    path = write(json.dumps([solved_rows(SPELLINGS["Cyrillic"](4), random.Random(0))]), "a.json")
    assert cli("check", path, "--format", "json").statuses == ["solved"]


@pytest.mark.parametrize(
    "answer", [SOLVED[:80], lines(*map(" ".join, zip(*[iter(SOLVED[:72])] * 9, strict=True)))]
)
def test_a_small_example_does_not_hide_a_faulty_answer(answer, cli, write):
    path = write(f"For example:\n1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1\nMy answer:\n{answer}")
    assert cli("check", path).code and cli("check", path, "--extract").code


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_named_pipes_may_be_written_in_turn(write, tmp_path):
    source = write(f"{SOLVED}\n" * 30_000)
    pipes = [tmp_path / "a", tmp_path / "b"]
    for pipe in pipes:
        os.mkfifo(pipe)
    with subprocess.Popen(["sh", "-c", 'cat "$0" > "$1"; cat "$0" > "$2"', source, *pipes]):
        command = [sys.executable, "-m", "sudoku_rules", "check", "--summary", *pipes]
        assert "60000 solved" in subprocess.run(command, capture_output=True, text=True, timeout=60).stdout


def rows_of_numbers(size, seed=0):
    return solved_grid(size, random.Random(seed))


def test_the_choice_is_printed_with_the_result(cli, write):
    path = write(FORMS["packed grid"](solved_rows(SPELLINGS["0-9A"](25), random.Random(0))))
    out = cli("check", path).out.splitlines()
    assert (out[0], out[-1]) == (f"{path}: read as 25x25 in 0-9A-O", "solved")
    assert cli("check", path, "--summary").out.startswith("read as 25x25 in 0-9A-O\n1 board: 1 solved")
    for flags in ([], ["--summary"]):
        assert cli("check", path, "--format", "json", *flags).records[0]["rules"] == "25x25 in 0-9A-O"
    assert "rules" not in cli("check", write(SOLVED), "--format", "json").records[0]


def test_each_file_decides_for_itself(cli, write):
    small, classic = write("1234341221434321\n", "a.txt"), write(SOLVED, "b.txt")
    records = cli("check", small, classic, small, "--format", "json").records
    assert [(each.get("rules"), each["status"]) for each in records] == [
        ("4x4 in 1-4", "solved"),
        (None, "solved"),
        ("4x4 in 1-4", "solved"),
    ]


@named_cases(
    "save",
    {
        "CSV": lambda frame, path: frame.map(str).to_csv(path, index=False),
        "JSON": lambda frame, path: frame.to_json(path, orient="records", indent=1),
        "JSON Lines": lambda frame, path: frame.to_json(path, orient="records", lines=True),
        "Parquet": lambda frame, path: frame.to_parquet(path),
        "npy": lambda frame, path: np.save(path.open("wb"), np.array(list(frame.answer))),
        "gzip": lambda frame, path: path.write_bytes(gzip.compress(frame.to_csv().encode())),
        "a column for each cell": lambda frame, path: (
            pd.DataFrame([np.ravel(rows) for rows in frame.answer]).add_prefix("c").to_parquet(path)
        ),
    },
)
@pytest.mark.parametrize("size", [4, 12])
def test_every_format_is_guessed(size, save, cli, tmp_path):
    answers = [rows_of_numbers(size, seed) for seed in range(3)]
    answers[1][0][0] = answers[1][0][1]
    save(pd.DataFrame({"id": [1, 2, 3], "answer": answers}), tmp_path / "boards")
    run = cli("check", tmp_path / "boards", "--format", "json")
    assert run.statuses == ["solved", "invalid", "solved"]
    assert run.records[0]["rules"] == f"{size}x{size} in 1-{size}"


def test_a_pipe_is_read_whole_after_its_head_was_looked_at():
    text = "ABCDCDABBADCDCBA\n" * 200_000 + "ABCDCDABBADCDCBB\n"
    command = [sys.executable, "-m", "sudoku_rules", "check", "--summary"]
    done = subprocess.run(command, input=text, capture_output=True, text=True)
    assert (done.returncode, "200000 solved, 0 incomplete, 1 invalid" in done.stdout) == (1, True)


def test_the_other_commands_guess_too(cli, write):
    path = write("A...\n..B.\n.C..\n...D\n".replace("..B.", "..A.").replace("A...", ".B.."))
    assert cli("solve", path, "--format", "json").records[0]["rules"] == "4x4 in A-D"
    assert cli("rate", path, "--format", "json").records[0]["rules"] == "4x4 in A-D"
    for command in ("hint", "draw"):
        assert "read as 4x4 in A-D" in cli(command, path).err


@pytest.mark.parametrize("filler", [".", " ", "#"])
def test_a_samurai_is_guessed(filler, cli, write):
    rules = sr.load("samurai")
    rows = rules.solve().rows
    path = write(lines(*("".join(item or filler for item in row) for row in rows)))
    assert [(each["rules"], each["status"]) for each in cli("check", path, "--format", "json").records] == [
        ("samurai in 1-9", "solved")
    ]


def from_zero(board):
    return board.translate(str.maketrans("123456789", "012345678"))


@pytest.mark.parametrize("boards", [[SOLVED], [SOLVED, OTHER] * 100, [PUZZLE]], ids=len)
def test_boards_that_lack_their_last_symbol_are_read_from_0(boards, cli, write):
    run = cli("check", write(lines(*map(from_zero, boards))), "--format", "json")
    assert (run.code, {each["rules"] for each in run.records}) == (0, {"9x9 in 0-8"})


@pytest.mark.parametrize("board", [SOLVED, PUZZLE], ids=["full", "partial"])
def test_a_last_symbol_that_may_be_a_slip_is_a_doubt(board, cli, write):
    path = write(put(from_zero(board), 40, "9"))
    run = cli("check", path)
    assert (run.code, "--symbols 0-8" in run.err, "--blanks 0" in run.err) == (2, True, True)
    assert cli("check", path, "--symbols", "0-8").code == 1
    assert cli("check", path, "--blanks", "0.").code == 0


def test_a_line_with_few_clues_could_be_a_larger_board_cut_short(cli, write):
    path = write("1..2......3.....\n")
    run = cli("check", path)
    assert (run.code, "--size 4" in run.err) == (2, True)
    assert cli("check", path, "--size", "4").code == 0
    assert cli("check", write("1..2\n....\n..3.\n....\n")).code == 0


def test_faults_are_reported_in_the_terms_of_the_nearest_rules(cli, write):
    rows = solved_rows(SPELLINGS["A"](16), random.Random(0))
    rows[2][3] = "Z"
    assert (
        "'Z' at r3c4, which is neither a symbol (A-P)" in cli("check", write(FORMS["spaced grid"](rows))).out
    )
    assert "64 cells, not 81" in cli("check", write(SOLVED[:64])).out
    seven = lines(*(("1234567" * 2)[n : n + 7] for n in range(7)))
    assert "--size 7 --symbols 1-7, if they have no boxes" in cli("check", write(seven)).out


def test_a_string_of_candidates_is_no_27x27(cli, write):
    path = write("".join(digit if digit in (item, "1") else "." for item in SOLVED for digit in "123456789"))
    assert "pencil marks" in cli("check", path).out


def test_named_rules_are_never_second_guessed(cli, write):
    path = write(FORMS["packed grid"](solved_rows(SPELLINGS["A"](16), random.Random(0))))
    run = cli("check", "-r", "diagonal", path)
    assert (run.code, "these rules with --size 16 --symbols A-P" in run.out) == (1, True)
    assert cli(
        "check", "-r", "diagonal", "--size", "16", "--symbols", "A-P", path, "--format", "json"
    ).statuses == ["invalid"]
    for flags in (["--size", "16"], ["--symbols", "A-P"], ["--boxes", "4x4"]):
        assert cli("check", path, *flags).code == 0


@named_cases(
    "spell",
    {
        "rows": list,
        "array": np.array,
        "flat": lambda rows: np.ravel(rows).tolist(),
        "text": lambda rows: lines(*(" ".join(map(str, row)) for row in rows)),
        "JSON text": json.dumps,
        "Board": lambda rows: sr.load(f"{len(rows)}x{len(rows)}").parse(rows),
    },
)
@pytest.mark.parametrize("size", [4, 9, 15, 49])
def test_rules_for_one_board(size, spell):
    board = spell(rows_of_numbers(size))
    rules = sr.rules_for(board)
    assert (rules.shape, rules.is_solved(board)) == ((size, size), True)


def test_rules_for_takes_classic_and_refuses_what_fits_nothing():
    assert sr.rules_for(PUZZLE) == sr.load("classic")
    assert sr.rules_for(from_zero(SOLVED)).symbols == tuple("012345678")
    for board in (SOLVED[:80], "", None, 7, [[1, 2], [3]], "1..2......3.....", {"a": 1}, "x" * 10**5):
        with pytest.raises(sr.BoardError):
            sr.rules_for(board)


def test_the_letters_of_a_key_are_not_the_symbols(cli, write):
    path = write('{"board": "1234341221434321"}\n{"board": "1234341221434321", "x": "ABBB"}\n', "a.jsonl")
    assert {record["rules"] for record in cli("check", path, "--format", "json").records} == {"4x4 in 1-4"}
