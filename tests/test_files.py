"""Board files, through the library and through `check`."""

import gzip
import io
import json
import lzma
import random
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from fpuzzle_samples import puzzle
from hypothesis import given
from hypothesis import strategies as st
from samples import OTHER, PUZZLE, SOLVED, WRONG, put, rows_of

import sudoku_rules as sr
from sudoku_rules.boards.board import codes_of
from sudoku_rules.cli.check import as_text
from sudoku_rules.files.board_file import BoardFile
from sudoku_rules.files.columns import Columns
from sudoku_rules.runner.check import CheckJob, Verdict
from sudoku_rules.runner.running import run_on_pieces
from sudoku_rules.runner.task import Task
from sudoku_rules.runner.workers import on_threads

CLASSIC = sr.load("classic")
LETTERS = str.maketrans("123456789", "ABCDEFGHI")
# Its first, fifth and last rows are empty.
GAPPY = "." * 9 + PUZZLE[9:36] + "." * 9 + PUZZLE[45:72] + "." * 9


def grid(board, cell="", box=None, blank=".", start="", end="", border=None):
    rows = [
        start
        + (box or cell).join(cell.join(s.replace(".", blank) for s in three) for three in rows_of(row, 3))
        + end
        for row in rows_of(board)
    ]
    bands = ["\n".join(band) for band in rows_of(rows, 3)]
    return ("\n" if border is None else f"\n{border}\n").join(bands) + "\n"


def labelled(row, board, cell=" "):
    return "".join(
        row.format(n=n, cells=cell.join(cells)) + "\n" for n, cells in enumerate(rows_of(board), 1)
    )


def sheet(board, separator=","):
    return grid(board, separator, blank="")


def read(path, rules=CLASSIC, **options):
    """Each board on one line, or its line and error."""
    return [
        f"{b.line}: {b.error}" if b.error else rules._referee.notation.one_line(codes_of(b))
        for b in rules.read(path, **options)
    ]


@pytest.mark.parametrize("board", [PUZZLE, GAPPY, SOLVED])
@pytest.mark.parametrize(
    "layout",
    [
        grid,
        partial(grid, cell=" ", blank="0", border=""),
        partial(grid, cell=" ", box=" | ", border="------+-------+------"),
        partial(grid, cell=" ", box=" | ", border="------|-------|------"),
        partial(grid, cell=" ", box=" │ ", start="│ ", end=" │", border="├───────┼───────┼───────┤"),
        partial(grid, cell=" | ", start="| ", end=" |", blank="_", border="|:-:|:-:|"),
        partial(grid, box="|", border="---|---|---"),
        partial(grid, box="|", blank="-", border="===|===|==="),
        partial(grid, box=" ", blank="*", start="  ", end="  # a remark"),
        partial(grid, cell=" ", blank="-"),
        partial(grid, cell=" ", box="\t"),
        partial(grid, cell=", ", blank="0", start="[", end="],"),
        partial(grid, cell='","', blank=" ", start='"', end='"'),
        partial(grid, cell=";", blank="", end=";;;"),
        partial(grid, cell="\t", blank=""),
        partial(grid, cell="，", blank="＿"),
        sheet,
        partial(grid, end="  <- a long note on this row"),
        partial(grid, blank=" ", box="|", start="|", end="|", border="+---+---+---+"),
        lambda board: f"Puzzle\n```\n{grid(board)}```\n",
        lambda board: f"[Puzzle]\n{grid(board)}",
        lambda board: f"Solution,,,,,,,,\n{sheet(board)}",
        lambda board: grid(board).replace("\n", "\n\n"),
        lambda board: f"0042 {board} 7.5 hard\n",
        lambda board: f"Game #2: {board}\n",
        lambda board: f"#2,{board}\n",
        lambda board: f"```{board}```\n",
        lambda board: f"answer,{board}\n",
        lambda board: f"Puzzle\n{board}\nSolution\n",
        lambda board: f"{[int(s) if s != '.' else None for s in board]}\n",
        lambda board: ",".join(f"c{n}" for n in range(81)) + f"\na1,{','.join(board)},2.5\n",
        lambda board: "/".join(rows_of(board)) + "\n",
        lambda board: f"7,{' '.join(board)},easy\n",
        lambda board: ",".join(board).replace(".", "") + "\n",
        lambda board: f'<set name="Mine">\n  <game id="3" data="{board}"/>\n</set>\n',
        lambda board: f"https://example.org/play?level=3&p={board}&x=1\n",
        lambda board: f"2025-01-31T08:15:00Z started\n2025-01-31 08:15:09 got {' '.join(board)} in 3 ms\n",
        lambda board: f"2025-01-31\n{grid(board, ' ')}",
        lambda board: f"{'9f' * 16}{'0c3ab' * 6}17,{board}\n{'-' * 81}\n",
        lambda board: f"I make it {board}.\n",
        lambda board: f"n = 9;\nx = array2d(1..9, 1..9, [{labelled('{cells},', board, ',')[:-2]}]);\n",
        lambda board: f"{np.array(rows_of(list(map(int, board.replace('.', '0')))), np.uint8)!r}\n",
        lambda board: "  1 2 3 4 5 6 7 8 9\n" + labelled("{n} {cells}", board),
        lambda board: "   a b c d e f g h i\n" + labelled("r{n} {cells}", board),
        lambda board: "".join(
            f"{a} | {' '.join(row)}\n" for a, row in zip("ABCDEFGHJ", rows_of(board), strict=True)
        ),
        lambda board: ",1,2,3,4,5,6,7,8,9\n" + labelled("{n},{cells}", board, ",").replace(".", ""),
        lambda board: f"|{'|'.join('123456789')}|\n{'|---' * 9}|\n" + labelled("|{cells}|", board, "|"),
        lambda board: (
            f"| |{'|'.join('123456789')}|\n{'|-' * 10}|\n"
            + labelled("|{n}|{cells}|", board, "|").replace(".", " ")
        ),
        lambda board: f"{rows_of([s.strip('.') for s in board])}\n",
        lambda board: lines(*board),
        lambda board: grid(board, " ", " | ", " ", "| ", " |", "+-------+-------+-------+"),
        lambda board: grid(board, " ", " | ", ".", "| ", " |", "|       |       |       |"),
        lambda board: grid(board, " ")[:-1] + " [hard]\n",
        lambda board: f":0100:4:{board[:9]}+{board[9:]}:412 413:::\n",
        lambda board: "3x3:" + "_".join(board).replace(".", "a") + "\n",
        lambda board: f"{grid(board)}Answer\n",
    ],
)
def test_layouts(layout, board, write):
    assert read(write(layout(board))) == [board]
    assert read(write("\n".join([layout(board)] * 3))) == [board] * 3


DATA_SET = f'id,Puzzle,solution\n"1, a",{PUZZLE},{SOLVED}\n2,{PUZZLE},{OTHER}\n'
SAVED = {
    "text": (grid(PUZZLE, " "), ["incomplete"]),
    "sheet": (sheet(PUZZLE), ["incomplete"]),
    "data set": (DATA_SET, ["solved", "invalid"]),
}


@pytest.mark.parametrize("kind", SAVED)
@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", "\r\r\n"),
        lambda text: text.rstrip("\n"),
        lambda text: text.replace("\n", "  \n") + "\n\n",
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: b"\xfe\xff" + text.encode("utf-16-be"),
        lambda text: text.encode("utf-32"),
        lambda text: text.replace(",", ";"),
        lambda text: text.replace(",", "\t"),
        lambda text: text.replace(",", ", "),
        lambda text: "sep=,\n" + text,
        lambda text: f"```csv\n{text}```\n",
        lambda text: "Café puzzles,,,,,,,,\n,,,,,,,,\n" + text,
        lambda text: "Puzzle\n\n" + text,
        lambda text: text + ",,,,,,,,\n" * 40,
        lambda text: gzip.compress(text.encode("utf-16")),
    ],
)
def test_saved_in_other_ways(kind, save, cli, write):
    text, statuses = SAVED[kind]
    path = write(save(text), "saved.csv")
    assert cli("check", path, "--format", "json").statuses == statuses
    counts = cli("check", path, "--format", "json", "--summary").records[0]
    del counts["skipped"]
    assert {status: n for status, n in counts.items() if n} == dict.fromkeys(statuses, 1)


def lines(*parts):
    return "\n".join(part.rstrip("\n") for part in parts) + "\n"


SHORT = lines(*rows_of(SOLVED)[:8])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (lines(SOLVED[:80], SOLVED[:30], SOLVED[:31]), ["1: 80 cells", "2: 30 cells", "3: 31 cells"]),
        (lines(f"{PUZZLE},{SOLVED[:70]}"), ["1: the answer has 70 cells"]),
        (lines(f"{put(PUZZLE, 1, 'x')} {SOLVED}"), ["1: the puzzle has 'x' at r1c2"]),
        (lines(f"{PUZZLE},4.83E+80"), ["1: spreadsheet"]),
        (lines(f"{SOLVED} {SOLVED} {SOLVED}"), ["1: one of 3"]),
        (lines("x" * 70 + SOLVED[70:]), ["1: 'x' at r1c1"]),
        (grid(GAPPY, blank="x"), ["1: 'x' at r1c1"]),
        (lines(SHORT, "", grid(OTHER)), ["1: 8 rows", OTHER]),
        (lines(SHORT, "Grid 02", grid(OTHER)), ["1: 8 rows", OTHER]),
        (lines("1 2 3 4 5 6 7 8 9", grid(PUZZLE, " ")), ["1: 10 rows"]),
        (lines(SHORT, "12345678", grid(OTHER)), ["1: 8 cells in row 9", OTHER]),
        (lines("12345678", SHORT, "", grid(OTHER)), ["1: 8 cells in row 1", OTHER]),
        (lines(SHORT, "1 2 3 4 5 6 7 10"), ["1: 8 cells in row 9"]),
        (lines(*["0123456789ABCDEF"] * 16), ['1: load("16x16") or load("hexadoku")']),
        (labelled("Row {n}: {cells}", WRONG), [WRONG]),
        (grid(WRONG, " & ", end=r" \\"), [WRONG]),
        (labelled("Column {n}: {cells}", SOLVED), ["1: listed by columns"]),
        (labelled("Row {n}: {cells}", SOLVED).replace("Row 9", "Row 1"), ["1: not in order"]),
        (labelled("x {cells}", SOLVED), ["1: 10 cells in row 1"]),
        (labelled("{cells} 45", SOLVED), ["1: 10 cells in row 1"]),
        (grid(SOLVED.translate(LETTERS), " "), ['1: load("letters")']),
        (grid(SOLVED.translate(LETTERS).replace("A", "Z")), ["1: symbols="]),
        (grid(PUZZLE, " ", blank="x"), ['1: blanks="x"']),
        (grid(PUZZLE, " ", blank="137"), ["1: pencil marks"]),
        (
            lines("".join(s if s in (c, "1") else "." for c in SOLVED for s in "123456789")),
            ["1: pencil marks"],
        ),
        (lines(SOLVED[:78] + "0"), ["1: leading zeros"]),
        (lines("Week 1,,,,,,,,", ",,,,,,,,", sheet(SOLVED[:72])), ["2: may be a spacer"]),
        (lines("0", *SOLVED), ["1: 82 cells"]),
        (lines(f"{PUZZLE},no idea", f"{PUZZLE},{OTHER}"), ["1: the answer is 'no idea'", OTHER]),
        (grid(PUZZLE, ",", blank="", start=",", end=",,"), ["1: 12 cells in row 1"]),
        (
            lines(*(f",{','.join(row[:8])},," for row in rows_of(SOLVED))),
            ["1: first column or in the second"],
        ),
        (lines(f"1,{','.join(GAPPY).replace('.', '')}"), ["1: 82 cells"]),
        (lines("puzzle,answer", f"#2,{PUZZLE},{WRONG}"), ["2: 3 fields"]),
        (lines(*(f"Row {n + 1} {row} ->" for n, row in enumerate(rows_of(WRONG)))), [WRONG]),
        (lines(f"#3 {','.join(WRONG)}"), ["1: at r1c1"]),
        (lines("2026-12-25", grid(OTHER)), [OTHER]),
        (lines(*["1234567890123456"] * 16), ['1: load("16x16")']),
        (lines(sheet(PUZZLE), ",,,,,,,,", sheet(OTHER), ",,,,,,,,"), [PUZZLE, OTHER]),
        (lines(",,,,,,,,", sheet(SOLVED[:72] + "." * 9)), ["1: bare separators"]),
        (
            lines("puzzle,answer", f"{PUZZLE},", f"{PUZZLE},no idea", f",{SOLVED}", PUZZLE, ",").rstrip()
            + "\n",
            ["2: answer is empty", "3: the answer", "4: puzzle is empty", "5: answer is empty"],
        ),
        (lines("solution", "I give up", '""'), ["2: the board", "3: empty"]),
        (lines("answer", "A hard puzzle", "#N/A", f"It is {OTHER}"), ["2: the board", "3: the board", OTHER]),
        (lines("note,board", f'"a,{OTHER}', f"b,{WRONG}", f'c",{OTHER}'), ["2: quotes", WRONG, OTHER]),
        (lines(*rows_of(PUZZLE)[:8], "-" * 9, grid(PUZZLE)), ["1: 8 rows", PUZZLE]),
        (
            lines("note,board", f'"open,{OTHER}', f"a,b,{OTHER}", f'"two\nlines","{grid(OTHER)}"'),
            ["2: quotes", "3: 3 fields", OTHER],
        ),
    ],
)
def test_a_malformed_board_is_counted_once_and_reading_goes_on(text, expected, write):
    last = {"puzzle": f"{PUZZLE},{SOLVED}", "note": f"z,{SOLVED}"}.get(text.partition(",")[0], SOLVED)
    found = read(write(f"{text}{last}\n"))
    assert len(found) == len(expected) + 1
    for board, wanted in zip(found, [*expected, SOLVED], strict=True):
        line, _, cause = wanted.partition(" ")
        assert board.startswith(line)
        assert cause in board


def test_read_keeps_each_board_with_its_place_and_puzzle(write):
    path = write(lines("# pairs", f"{PUZZLE} {SOLVED}", f"{PUZZLE} {OTHER}", SOLVED[:60]))
    good, unfaithful, broken = boards = list(CLASSIC.read(path))
    assert [(board.source, board.line) for board in boards] == [(str(path), line) for line in (2, 3, 4)]
    assert good.puzzle == CLASSIC.parse(PUZZLE)
    assert not CLASSIC.is_valid(unfaithful)
    assert not CLASSIC.validate(unfaithful)
    assert not CLASSIC.is_valid(sr.load("latin").parse(unfaithful))
    assert CLASSIC.validate_many(CLASSIC.read(path)).status.tolist() == [3, 1, 0]
    with pytest.raises(sr.BoardError, match=r"boards\.txt:4: the board has 60 cells"):
        CLASSIC.is_valid(broken)


SPELLINGS = [str, " ".join, ",".join, lambda board: " ".join(rows_of(board)), lambda board: str(list(board))]


@pytest.mark.parametrize("spell", SPELLINGS)
@pytest.mark.parametrize("between", ["\t", ";", "\t#1\t"])
def test_a_pair_may_mix_spellings(spell, between, write):
    text = lines(PUZZLE + between + spell(WRONG), spell(PUZZLE) + between + WRONG)
    pairs = [(board.puzzle, board) for board in CLASSIC.read(write(text))]
    assert pairs == [(CLASSIC.parse(PUZZLE), CLASSIC.parse(WRONG))] * 2


def test_another_spelling_is_pointed_out(write):
    (found,) = read(write("ABCDEFGHIJKLMNOP" * 16), sr.load("16x16"))
    assert found.endswith("give them with symbols=")
    assert "symbols=" not in read(write(put(SOLVED, 3, "x")))[0]


def test_groups_that_are_also_cells(write):
    small = sr.load("4x4")
    assert read(write("0001 0000 0002 0000\n....,....,....,....\n"), small) == ["...1.......2....", "." * 16]
    assert read(write("1.00 2.00 3.00 4.00\n" * 4), small) == ["1234" * 4]


def test_other_alphabets_and_shapes(write):
    words = sr.loads("size: 2x3\nsymbols: [early, late, day off]")
    assert read(write("Mon,Tue,Wed\nearly,day off,\nLATE,late,-\n"), words) == ["early day off . late late ."]
    large = " ".join(str(n % 37) for n in range(1296))
    assert len(set(read(write(f"{large}\n1,{large}\n"), sr.load("36x36")))) == 1
    twins = sr.loads("extends: 4x4\ngrids: r1c1 r3c3")
    assert len(read(write("4 4\n1234\n....\n....\n....\n"), sr.load("4x4"))) == 1
    assert read(write("Daily Sudoku Challenge\n" + "." * 625), sr.load("25x25")) == ["." * 625]
    for text in (
        "1234##\n....##\n....12\n......\n##....\n##...4",
        "1234  ....  ....12......  ....  ...4",
        "1234\n....\n....12\n......\n  ....\n  ...4",
        "1234xx\n....xx\n....12\n......\nxx....\nxx...4",
    ):
        assert read(write(text), twins) == ["1234" + "." * 8 + "12" + "." * 13 + "4"]


NESTED = rows_of(list(PUZZLE))


@pytest.mark.parametrize("name", ["boards.json", "boards"])
@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize(
    ("value", "count"),
    [
        (NESTED, 1),
        (list(PUZZLE), 1),
        (rows_of(PUZZLE), 1),
        ({"id": 1, "Board": NESTED}, 1),
        ([NESTED] * 9, 9),
        ([PUZZLE] * 81, 81),
        ([rows_of(PUZZLE)] * 2, 2),
        ([list(PUZZLE)] * 900, 900),
        ([{"question": PUZZLE}] * 2, 2),
        ([{"value": None if s == "." else int(s), "given": True} for s in PUZZLE], 1),
    ],
)
def test_json(value, count, indent, name, write):
    assert read(write(json.dumps(value, indent=indent), name)) == [PUZZLE] * count


def test_json_streams_and_keeps_lines(write):
    path = write(json.dumps([None, *[SOLVED] * 4000, int(SOLVED)], indent=1), "boards.json")
    boards = list(BoardFile(str(path), CLASSIC._referee.notation, block_bytes=1000).boards())
    assert [(board.line, bool(board.error)) for board in boards] == [
        (n + 2, n in (0, 4001)) for n in range(4002)
    ]


def test_json_lines(cli, write):
    records = [{"puzzle": PUZZLE, "answer": answer} for answer in (SOLVED, NESTED, OTHER, None)]
    text = lines(*map(json.dumps, records), json.dumps({"puzzle": PUZZLE}), "{oops", "", json.dumps(SOLVED))
    run = cli("check", write(text, "out.jsonl"), "--format", "json")
    assert run.statuses == [
        "solved",
        "incomplete",
        "invalid",
        "malformed",
        "malformed",
        "malformed",
        "solved",
    ]
    assert run.records[-1]["line"] == 8


def test_a_missing_answer_is_malformed_wherever_it_stands(cli, write):
    records = [{"error": "timeout"}, {"puzzle": PUZZLE}, {"puzzle": PUZZLE, "answer": SOLVED}]
    for text, name in ((lines(*map(json.dumps, records)), "a.jsonl"), (json.dumps(records), "a.json")):
        assert cli("check", write(text, name), "--format", "json").statuses == [
            "malformed",
            "malformed",
            "solved",
        ]


def test_boards_that_go_unchecked_stop_the_run(cli, write):
    record = {"puzzle": PUZZLE, "guess": WRONG}
    for content in (
        f"puzzle,guess\n{PUZZLE},{WRONG}",
        f"puzzle,guess\n{PUZZLE},no idea\n{PUZZLE},{WRONG}",
        f"# puzzle,solution,guess\n{PUZZLE},{SOLVED},{WRONG}",
        json.dumps([record | {"guess": None}, record]),
        parquet(puzzle=[PUZZLE] * 2, guess=[None, WRONG], day=pa.array([2**31 - 1] * 2, pa.date32())),
    ):
        run = cli("check", write(content))
        assert (run.code, "'guess' may hold answers too" in run.err) == (2, True)
    table = write(f"clues,solution,guess\n{PUZZLE},{SOLVED},{OTHER}")
    assert cli("check", table, "--column", "guess", "--format", "json").statuses == ["invalid"]
    assert not cli("check", table, "--column", "guess", "--puzzle-column", "clues").err
    assert not cli("check", write(f"solution,guess\n{SOLVED},{OTHER}"), "--column", "guess").err
    assert ":2: the answer is missing" in cli("check", write(f"{PUZZLE},{SOLVED}\n{PUZZLE},\n")).out
    assert not cli("check", write(f"| puzzle | answer |\n|---|:-:|\n| {PUZZLE} | {SOLVED} |\n")).code


def npy(array):
    np.save(file := io.BytesIO(), array)
    return file.getvalue()


def parquet(**columns):
    pq.write_table(pa.table(columns), file := io.BytesIO(), row_group_size=2)
    return file.getvalue()


DIGITS = np.array([list(map(int, board)) for board in (SOLVED, WRONG, OTHER)])


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize(
    ("content", "statuses"),
    [
        (npy(DIGITS), "solved invalid solved"),
        (npy(np.asfortranarray(DIGITS.reshape(3, 9, 9), ">f4")), "solved invalid solved"),
        (npy(DIGITS[0].reshape(9, 9)), "solved"),
        (npy(DIGITS[1]), "invalid"),
        (npy(DIGITS + 256), "malformed malformed malformed"),
        (npy(np.array([SOLVED, WRONG])), "solved invalid"),
        (parquet(Question=[PUZZLE] * 3, answer=[SOLVED, OTHER, None]), "solved invalid malformed"),
        (parquet(board=DIGITS.tolist()), "solved invalid solved"),
        (parquet(board=pa.array([2**31 - 1, 0], pa.date32())), "malformed malformed"),
    ],
    ids=range(9),
)
def test_arrays_and_parquet(content, statuses, pack, cli, write):
    path = write(pack(content), "data")
    assert cli("check", path, "--format", "json").statuses == statuses.split()
    counts = cli("check", path, "--format", "json", "--summary").records[0]
    assert counts == {status: statuses.split().count(status) for status in counts}


MANY = (f"{SOLVED}\n" * 5000).encode()


@pytest.mark.parametrize(
    ("name", "content", "flags", "cause"),
    [
        ("a.gz", gzip.compress(MANY)[:-20], [], "cut short"),
        ("a.gz", gzip.compress(MANY)[:-4], [], "cut short"),
        ("a.parquet", parquet(board=[SOLVED] * 9)[:-30], [], "cut short"),
        ("a.parquet", parquet(x=[SOLVED], y=[1]), [], "the columns are 'x' and 'y'"),
        ("a.npy", npy(DIGITS)[:-8], [], "cut short"),
        ("a.npy", npy(np.array([{}])), [], "object"),
        ("a.npy", npy(DIGITS) * 2, [], "more follows"),
        ("a.npy", npy(np.array([SOLVED]))[:-1] + b"\xff", [], "not Unicode"),
        ("a.xz", lzma.compress(MANY), [], "unpack it"),
        ("a.yaml", f"extends: miracle\nsolution: {SOLVED}", [], "this is a rule file"),
        ("a.txt", f"size: 9\r\nunits: [diagonals]\r\nsolution: {SOLVED}", [], "this is a rule file"),
        ("a.json", json.dumps(sr.load("miracle").to_dict() | {"solution": SOLVED}), [], "a rule file"),
        ("a.json", json.dumps(puzzle(9, antiking=True, solution=list(SOLVED))), [], "a rule file"),
        ("a.json", json.dumps([SOLVED] * 3)[:-1], [], "line 1 is not valid JSON"),
        ("a.jsonl", json.dumps({"grid": SOLVED}), [], "the columns are 'grid'"),
        ("a.csv", DATA_SET, ["--column", "guess"], "the columns are 'id', 'Puzzle' and 'solution'"),
        ("a.csv", f"x,y\n1,{SOLVED}", ["--puzzle-column", "z"], "the columns are 'x' and 'y'"),
        ("a.csv", f"solution,answer\n{SOLVED},{WRONG}", [], "'solution' or 'answer'; choose with --column"),
        ("a.txt", "Café\n".encode("cp1252") + MANY, [], "--encoding"),
        ("a.txt", MANY + b"caf\xe9\n", [], "a.txt:5001: "),
        ("a.csv", DATA_SET.encode() + b"caf\xe9,,\n", [], "a.csv:4: the file is not UTF-8"),
        ("a.txt", MANY, ["--encoding", "rot13"], "not a text encoding"),
        ("a.xlsx", b"PK\x03\x04....", [], "CSV"),
        (
            "a.txt",
            f"{SOLVED}\n".encode() + f"{WRONG}\n".encode("utf-16-le"),
            [],
            "a.txt:2: this line has NUL",
        ),
        ("a.txt", SOLVED, ["--sheet", "x"], "needs an .xlsx"),
        ("a.txt", SOLVED, ["--id-column", "x"], "no column 'x' (--id-column)"),
        ("a.txt", "", [], "no board found"),
        ("a.txt", "puzzle,solution\n", [], "no board found"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_files_that_cannot_be_read(name, content, flags, cause, cli, write):
    run = cli("check", write(content, name), "--summary", *flags)
    assert (run.code, run.out) == (2, "")
    assert cause in run.err


def test_flags_name_columns_and_encodings(cli, write):
    path = write(f"clé;solution;essai\n{PUZZLE};{SOLVED};{OTHER}\n".encode("cp1252"), "a.csv")
    flags = "--encoding", "cp1252", "--format", "json"
    assert cli("check", path, *flags, "--column", "essai", "--puzzle-column", "none").statuses == ["solved"]
    assert cli("check", path, *flags, "--column", "ESSAI", "--puzzle-column", "clé").statuses == ["invalid"]


def test_a_header_with_the_named_column_is_no_title_even_above_a_grid(tmp_path):
    (path := tmp_path / "mixed.txt").write_text(f"answer,id\n{grid(SOLVED)}\n{SOLVED},7\n")
    results = CLASSIC.validate_many(CLASSIC.read(path, column="answer"))
    assert list(results.status) == [sr.Status.MALFORMED] * 9 + [sr.Status.SOLVED]


BOARDS = [SOLVED, SOLVED, PUZZLE, WRONG, OTHER, "-" * 81]
FIELDS = [
    *BOARDS,
    *BOARDS,
    SOLVED[:80],
    SOLVED + "1",
    *(put(SOLVED, 40, s) for s in 'x, "\r#'),
    f'"{SOLVED}"',
]
FIELDS += ["", "7", "easy", "1.5", "#", "é", '"', '"a,b"', "1" * 20, "1" * 40, "1" * 41, "4.8E+80", "a=", "+"]
ODD_LINES = ["", "# note", "Grid 7", "+---+", ",,,,,,,,", "123456789", grid(PUZZLE), sheet(GAPPY), SHORT]


def outcomes(path, columns, block_bytes, threads):
    file = BoardFile(str(path), CLASSIC._referee.notation, columns, block_bytes=block_bytes)
    with on_threads(threads) as workers:
        return list(run_on_pieces(lambda: Task(CheckJob(CLASSIC._referee), as_text, 10**9), [file], workers))


@given(
    header=st.sampled_from(
        ["", "", "puzzle,solution\n", "title\nanswer,id,quizzes\n", "board\n", "id\tboard\n"]
    ),
    block_bytes=st.one_of(st.integers(1, 700), st.just(1 << 20)),
    threads=st.integers(1, 3),
    seed=st.integers(0, 2**32),
)
def test_the_fast_path_agrees_with_the_slow_one_wherever_blocks_end(
    header, block_bytes, threads, seed, tmp_path
):
    rng, text = random.Random(seed), header
    width = header.count(",") + header.count("\t") + 1 if header else rng.randint(1, 2)
    for _ in range(80):
        separator = "\t" if "\t" in header else "," if header else rng.choice(", ;:\t")
        odd = separator.join(rng.choices(FIELDS, k=rng.choice([width, width, 1, 2, 3])))
        text += rng.choice(
            [separator.join(rng.choices(BOARDS, k=width))] * 3 + [odd, odd, rng.choice(ODD_LINES)]
        )
        text += rng.choice(["\n", "\n", "\r\n", "\r"])
    (path := tmp_path / "mixed.txt").write_bytes(text.encode())

    # The ids are boards too, so the others must be named.
    names = {"title": ("answer", "quizzes"), "id\tboard": ("board", "none")}
    columns = Columns(*names.get(header.partition("\n")[0], ()))
    boards = CLASSIC.read(path, column=columns.answer, puzzle_column=columns.puzzle, as_written=True)
    slow = [(board, CLASSIC.validate_many([board]).status[0]) for board in boards]
    wrong = sr.Status.MALFORMED, sr.Status.INVALID
    verdicts = [
        Verdict(CLASSIC._referee, b, status, (*wrong, sr.Status.INCOMPLETE) if b.puzzle else wrong, range(0))
        for b, status in slow
    ]
    failures = [(line, messages) for verdict in verdicts for line, _, messages in as_text(verdict)]
    fast = outcomes(path, columns, block_bytes, threads)
    assert [
        (before + line, messages) for _, before, _, outcome in fast for line, _, messages in outcome.findings
    ] == failures
    for status in sr.Status:
        assert sum(outcome.tally.counts[status.name.lower()] for *_, outcome in fast) == [
            s for _, s in slow
        ].count(status)
    assert sum(o.progress.skipped for *_, o in fast) == sum(
        o.progress.skipped for *_, o in outcomes(path, columns, 1 << 20, 1)
    )


@pytest.mark.skipif(sr.ENGINE == "python", reason="needs the kernel")
@pytest.mark.parametrize(
    ("header", "line"),
    [
        ("", SOLVED),
        ("", f"17 {PUZZLE}:{SOLVED} easy"),
        ("n,puzzle,solution\r\n", f'"a,b","{PUZZLE}",{SOLVED}\r'),
    ],
    ids=["boards", "pairs", "table"],
)
def test_plain_lines_never_reach_python(header, line, cli, write, monkeypatch):
    monkeypatch.delattr(CheckJob, "_judge_record")
    run = cli("check", write(header + f"{line}\n" * 30_000), "--summary", "--format", "json", "--threads", 2)
    counts = {"solved": 30_000, "incomplete": 0, "invalid": 0, "malformed": 0}
    assert run.records == [counts | {"skipped": header.count("\n")}]


@pytest.mark.parametrize("form", ["{}\n", "ab cd ef gh\n{}\n", 'id,board\n1,"{}"\n'])
def test_a_line_of_uneven_lists_is_malformed_wherever_it_stands(form, cli, write):
    path = write(form.format("[1 2 3 4 3] [4 1 2] [2 1 4 3] [4 3 2 1]"))
    assert cli("check", "-r", "4x4", path, "--format", "json").statuses == ["malformed"]
