"""Board files, through the library and through `check`."""

import gzip
import json
import lzma
from functools import partial

import numpy as np
import pyarrow as pa
import pytest
from support.board_files import DIGITS, GAPPY, SHORT, boards_in, grid, labelled, lines, npy, parquet, sheet
from support.cases import named_cases
from support.fpuzzle_samples import puzzle
from support.samples import OTHER, PUZZLE, SOLVED, WRONG, put, rows_of

import sudoku_rules as sr
from sudoku_rules.boards.board import codes_of
from sudoku_rules.files.board_file import BoardFile

CLASSIC = sr.load("classic")
LETTERS = str.maketrans("123456789", "ABCDEFGHI")


def read(path, rules=CLASSIC, **options):
    """Each board on one line, or its line and error."""
    return [
        f"{b.line}: {b.error}" if b.error else rules._referee.notation.one_line(codes_of(b))
        for b in rules.read(path, **options)
    ]


@named_cases(
    "board",
    {
        "puzzle": PUZZLE,
        "empty rows": GAPPY,
        "solved": SOLVED,
    },
)
@named_cases(
    "layout",
    {
        "packed rows": grid,
        "spaced with empty lines between bands": partial(grid, cell=" ", blank="0", border=""),
        "bars and plus signs": partial(grid, cell=" ", box=" | ", border="------+-------+------"),
        "bars alone": partial(grid, cell=" ", box=" | ", border="------|-------|------"),
        "box drawing": partial(
            grid, cell=" ", box=" │ ", start="│ ", end=" │", border="├───────┼───────┼───────┤"
        ),
        "Markdown table": partial(grid, cell=" | ", start="| ", end=" |", blank="_", border="|:-:|:-:|"),
        "packed with dashed borders": partial(grid, box="|", border="---|---|---"),
        "dashes for blanks and double borders": partial(grid, box="|", blank="-", border="===|===|==="),
        "asterisks and remarks": partial(grid, box=" ", blank="*", start="  ", end="  # a remark"),
        "dashes for blanks": partial(grid, cell=" ", blank="-"),
        "tabs between boxes": partial(grid, cell=" ", box="\t"),
        "Python lists": partial(grid, cell=", ", blank="0", start="[", end="],"),
        "quoted fields": partial(grid, cell='","', blank=" ", start='"', end='"'),
        "semicolons with spare columns": partial(grid, cell=";", blank="", end=";;;"),
        "tabs": partial(grid, cell="\t", blank=""),
        "full-width": partial(grid, cell="，", blank="＿"),
        "spreadsheet": sheet,
        "notes after rows": partial(grid, end="  <- a long note on this row"),
        "spaces for blanks in a frame": partial(
            grid, blank=" ", box="|", start="|", end="|", border="+---+---+---+"
        ),
        "code fence": lambda board: f"Puzzle\n```\n{grid(board)}```\n",
        "under a title in brackets": lambda board: f"[Puzzle]\n{grid(board)}",
        "spreadsheet under a title": lambda board: f"Solution,,,,,,,,\n{sheet(board)}",
        "double-spaced": lambda board: grid(board).replace("\n", "\n\n"),
        "id and rating": lambda board: f"0042 {board} 7.5 hard\n",
        "after a numbered title": lambda board: f"Game #2: {board}\n",
        "after an id with a hash": lambda board: f"#2,{board}\n",
        "inline code fence": lambda board: f"```{board}```\n",
        "after a label": lambda board: f"answer,{board}\n",
        "between titles": lambda board: f"Puzzle\n{board}\nSolution\n",
        "flat Python list": lambda board: f"{[int(s) if s != '.' else None for s in board]}\n",
        "column for each cell": lambda board: (
            ",".join(f"c{n}" for n in range(81)) + f"\na1,{','.join(board)},2.5\n"
        ),
        "slashes between rows": lambda board: "/".join(rows_of(board)) + "\n",
        "spaced in a field": lambda board: f"7,{' '.join(board)},easy\n",
        "one line of fields": lambda board: ",".join(board).replace(".", "") + "\n",
        "XML": lambda board: f'<set name="Mine">\n  <game id="3" data="{board}"/>\n</set>\n',
        "link": lambda board: f"https://example.org/play?level=3&p={board}&x=1\n",
        "log": lambda board: (
            f"2025-01-31T08:15:00Z started\n2025-01-31 08:15:09 got {' '.join(board)} in 3 ms\n"
        ),
        "under a date": lambda board: f"2025-01-31\n{grid(board, ' ')}",
        "after a digest": lambda board: f"{'9f' * 16}{'0c3ab' * 6}17,{board}\n{'-' * 81}\n",
        "sentence": lambda board: f"I make it {board}.\n",
        "MiniZinc": lambda board: (
            f"n = 9;\nx = array2d(1..9, 1..9, [{labelled('{cells},', board, ',')[:-2]}]);\n"
        ),
        "NumPy repr": lambda board: (
            f"{np.array(rows_of(list(map(int, board.replace('.', '0')))), np.uint8)!r}\n"
        ),
        "numbered rows and columns": lambda board: "  1 2 3 4 5 6 7 8 9\n" + labelled("{n} {cells}", board),
        "lettered columns": lambda board: "   a b c d e f g h i\n" + labelled("r{n} {cells}", board),
        "lettered rows": lambda board: "".join(
            f"{a} | {' '.join(row)}\n" for a, row in zip("ABCDEFGHJ", rows_of(board), strict=True)
        ),
        "spreadsheet with numbers": lambda board: (
            ",1,2,3,4,5,6,7,8,9\n" + labelled("{n},{cells}", board, ",").replace(".", "")
        ),
        "Markdown with a header": lambda board: (
            f"|{'|'.join('123456789')}|\n{'|---' * 9}|\n" + labelled("|{cells}|", board, "|")
        ),
        "Markdown with labels": lambda board: (
            f"| |{'|'.join('123456789')}|\n{'|-' * 10}|\n"
            + labelled("|{n}|{cells}|", board, "|").replace(".", " ")
        ),
        "nested list of strings": lambda board: f"{rows_of([s.strip('.') for s in board])}\n",
        "cell on each line": lambda board: lines(*board),
        "frame with spaces for blanks": lambda board: grid(
            board, " ", " | ", " ", "| ", " |", "+-------+-------+-------+"
        ),
        "frame with spacer rows": lambda board: grid(
            board, " ", " | ", ".", "| ", " |", "|       |       |       |"
        ),
        "tag after the last row": lambda board: grid(board, " ")[:-1] + " [hard]\n",
        "HoDoKu": lambda board: f":0100:4:{board[:9]}+{board[9:]}:412 413:::\n",
        "Solo": lambda board: "3x3:" + "_".join(board).replace(".", "a") + "\n",
        "title below": lambda board: f"{grid(board)}Answer\n",
    },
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
@named_cases(
    "save",
    {
        "CRLF": lambda text: text.replace("\n", "\r\n"),
        "CR": lambda text: text.replace("\n", "\r"),
        "CR CRLF": lambda text: text.replace("\n", "\r\r\n"),
        "no final line end": lambda text: text.rstrip("\n"),
        "trailing spaces": lambda text: text.replace("\n", "  \n") + "\n\n",
        "UTF-8 with a BOM": lambda text: text.encode("utf-8-sig"),
        "UTF-16": lambda text: text.encode("utf-16"),
        "UTF-16 big-endian": lambda text: b"\xfe\xff" + text.encode("utf-16-be"),
        "UTF-32": lambda text: text.encode("utf-32"),
        "semicolons": lambda text: text.replace(",", ";"),
        "tabs": lambda text: text.replace(",", "\t"),
        "spaces after commas": lambda text: text.replace(",", ", "),
        "sep line": lambda text: "sep=,\n" + text,
        "code fence": lambda text: f"```csv\n{text}```\n",
        "title and empty row": lambda text: "Café puzzles,,,,,,,,\n,,,,,,,,\n" + text,
        "title": lambda text: "Puzzle\n\n" + text,
        "empty rows below": lambda text: text + ",,,,,,,,\n" * 40,
        "gzipped UTF-16": lambda text: gzip.compress(text.encode("utf-16")),
    },
)
def test_saved_in_other_ways(kind, save, cli, write):
    text, statuses = SAVED[kind]
    path = write(save(text), "saved.csv")
    assert cli("check", path, "--format", "json").statuses == statuses
    counts = cli("check", path, "--format", "json", "--summary").records[0]
    del counts["skipped"]
    assert {status: n for status, n in counts.items() if n} == dict.fromkeys(statuses, 1)


@named_cases(
    ("text", "expected"),
    {
        "short lines": (
            lines(SOLVED[:80], SOLVED[:30], SOLVED[:31]),
            ["1: 80 cells", "2: 30 cells", "3: 31 cells"],
        ),
        "short answer": (lines(f"{PUZZLE},{SOLVED[:70]}"), ["1: the answer has 70 cells"]),
        "stranger in the puzzle": (
            lines(f"{put(PUZZLE, 1, 'x')} {SOLVED}"),
            ["1: the puzzle has 'x' at r1c2"],
        ),
        "answer turned into a number": (lines(f"{PUZZLE},4.83E+80"), ["1: spreadsheet"]),
        "three on a line": (lines(f"{SOLVED} {SOLVED} {SOLVED}"), ["1: one of 3"]),
        "mostly strangers": (lines("x" * 70 + SOLVED[70:]), ["1: 'x' at r1c1"]),
        "unknown blank": (grid(GAPPY, blank="x"), ["1: 'x' at r1c1"]),
        "short grid before an empty line": (lines(SHORT, "", grid(OTHER)), ["1: 8 rows", OTHER]),
        "short grid before a title": (lines(SHORT, "Grid 02", grid(OTHER)), ["1: 8 rows", OTHER]),
        "row too many": (lines("1 2 3 4 5 6 7 8 9", grid(PUZZLE, " ")), ["1: 10 rows"]),
        "short last row": (lines(SHORT, "12345678", grid(OTHER)), ["1: 8 cells in row 9", OTHER]),
        "short first row": (lines("12345678", SHORT, "", grid(OTHER)), ["1: 8 cells in row 1", OTHER]),
        "short spaced row": (lines(SHORT, "1 2 3 4 5 6 7 10"), ["1: 8 cells in row 9"]),
        "hexadoku": (lines(*["0123456789ABCDEF"] * 16), ['1: load("16x16") or load("hexadoku")']),
        "labelled rows": (labelled("Row {n}: {cells}", WRONG), [WRONG]),
        "LaTeX rows": (grid(WRONG, " & ", end=r" \\"), [WRONG]),
        "listed by columns": (labelled("Column {n}: {cells}", SOLVED), ["1: listed by columns"]),
        "rows out of order": (
            labelled("Row {n}: {cells}", SOLVED).replace("Row 9", "Row 1"),
            ["1: not in order"],
        ),
        "junk before rows": (labelled("x {cells}", SOLVED), ["1: 10 cells in row 1"]),
        "sums after rows": (labelled("{cells} 45", SOLVED), ["1: 10 cells in row 1"]),
        "letters": (grid(SOLVED.translate(LETTERS), " "), ['1: load("letters")']),
        "unknown alphabet": (grid(SOLVED.translate(LETTERS).replace("A", "Z")), ["1: symbols="]),
        "x for blanks": (grid(PUZZLE, " ", blank="x"), ['1: blanks="x"']),
        "pencil marks as words": (grid(PUZZLE, " ", blank="137"), ["1: pencil marks"]),
        "pencil marks by place": (
            lines("".join(s if s in (c, "1") else "." for c in SOLVED for s in "123456789")),
            ["1: pencil marks"],
        ),
        "lost leading zeros": (lines(SOLVED[:78] + "0"), ["1: leading zeros"]),
        "empty row or spacer": (
            lines("Week 1,,,,,,,,", ",,,,,,,,", sheet(SOLVED[:72])),
            ["2: may be a spacer"],
        ),
        "cell too many in a column": (lines("0", *SOLVED), ["1: 82 cells"]),
        "words for an answer": (
            lines(f"{PUZZLE},no idea", f"{PUZZLE},{OTHER}"),
            ["1: the answer is 'no idea'", OTHER],
        ),
        "spare columns": (grid(PUZZLE, ",", blank="", start=",", end=",,"), ["1: 12 cells in row 1"]),
        "first or second column": (
            lines(*(f",{','.join(row[:8])},," for row in rows_of(SOLVED))),
            ["1: first column or in the second"],
        ),
        "id before a line of fields": (lines(f"1,{','.join(GAPPY).replace('.', '')}"), ["1: 82 cells"]),
        "field too many": (lines("puzzle,answer", f"#2,{PUZZLE},{WRONG}"), ["2: 3 fields"]),
        "arrows after rows": (
            lines(*(f"Row {n + 1} {row} ->" for n, row in enumerate(rows_of(WRONG)))),
            [WRONG],
        ),
        "id with a hash before fields": (lines(f"#3 {','.join(WRONG)}"), [WRONG]),
        "date above a grid": (lines("2026-12-25", grid(OTHER)), [OTHER]),
        "16x16": (lines(*["1234567890123456"] * 16), ['1: load("16x16")']),
        "spreadsheets between empty rows": (
            lines(sheet(PUZZLE), ",,,,,,,,", sheet(OTHER), ",,,,,,,,"),
            [PUZZLE, OTHER],
        ),
        "empty rows above and below": (
            lines(",,,,,,,,", sheet(SOLVED[:72] + "." * 9)),
            ["1: bare separators"],
        ),
        "empty fields in pairs": (
            lines("puzzle,answer", f"{PUZZLE},", f"{PUZZLE},no idea", f",{SOLVED}", PUZZLE, ",").rstrip()
            + "\n",
            ["2: answer is empty", "3: the answer", "4: puzzle is empty", "5: answer is empty"],
        ),
        "words and nothing in a column": (lines("solution", "I give up", '""'), ["2: the board", "3: empty"]),
        "failures in a column": (
            lines("answer", "A hard puzzle", "#N/A", f"It is {OTHER}"),
            ["2: the board", "3: the board", OTHER],
        ),
        "unpaired quotes": (
            lines("note,board", f'"a,{OTHER}', f"b,{WRONG}", f'c",{OTHER}'),
            ["2: quotes", WRONG, OTHER],
        ),
        "short grid before a rule": (
            lines(*rows_of(PUZZLE)[:8], "-" * 9, grid(PUZZLE)),
            ["1: 8 rows", PUZZLE],
        ),
        "quotes over several lines": (
            lines("note,board", f'"open,{OTHER}', f"a,b,{OTHER}", f'"two\nlines","{grid(OTHER)}"'),
            ["2: quotes", "3: 3 fields", OTHER],
        ),
    },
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


@named_cases(
    "spell",
    {
        "packed": str,
        "spaces": " ".join,
        "commas": ",".join,
        "packed rows": lambda board: " ".join(rows_of(board)),
        "Python list": lambda board: str(list(board)),
    },
)
@named_cases(
    "between",
    {
        "tab": "\t",
        "semicolon": ";",
        "id between tabs": "\t#1\t",
    },
)
def test_a_pair_may_mix_spellings(spell, between, write):
    text = lines(PUZZLE + between + spell(WRONG), spell(PUZZLE) + between + WRONG)
    pairs = [(board.puzzle, board) for board in CLASSIC.read(write(text))]
    assert pairs == [(CLASSIC.parse(PUZZLE), CLASSIC.parse(WRONG))] * 2


def test_another_spelling_is_pointed_out(write):
    (found,) = read(write("ABCDEFGHIJKLMNOP" * 16), sr.load("16x16"))
    assert found.endswith('these rules with symbols="A-P"')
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
@named_cases(
    ("value", "count"),
    {
        "rows": (NESTED, 1),
        "flat list": (list(PUZZLE), 1),
        "packed rows": (rows_of(PUZZLE), 1),
        "under a key": ({"id": 1, "Board": NESTED}, 1),
        "nine grids": ([NESTED] * 9, 9),
        "81 strings": ([PUZZLE] * 81, 81),
        "two lists of packed rows": ([rows_of(PUZZLE)] * 2, 2),
        "900 flat lists": ([list(PUZZLE)] * 900, 900),
        "records": ([{"question": PUZZLE}] * 2, 2),
        "cells as objects": ([{"value": None if s == "." else int(s), "given": True} for s in PUZZLE], 1),
    },
)
def test_json(value, count, indent, name, write):
    assert read(write(json.dumps(value, indent=indent), name)) == [PUZZLE] * count


def test_json_streams_and_keeps_lines(write):
    path = write(json.dumps([None, *[SOLVED] * 4000, int(SOLVED)], indent=1), "boards.json")
    boards = list(boards_in(BoardFile(str(path), CLASSIC._referee.notation, block_bytes=1000)))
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


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@named_cases(
    ("content", "statuses"),
    {
        "npy flat": (npy(DIGITS), "solved invalid solved"),
        "npy Fortran floats": (
            npy(np.asfortranarray(DIGITS.reshape(3, 9, 9), ">f4")),
            "solved invalid solved",
        ),
        "npy one grid": (npy(DIGITS[0].reshape(9, 9)), "solved"),
        "npy one flat board": (npy(DIGITS[1]), "invalid"),
        "npy out of range": (npy(DIGITS + 256), "malformed malformed malformed"),
        "npy strings": (npy(np.array([SOLVED, WRONG])), "solved invalid"),
        "Parquet pairs": (
            parquet(Question=[PUZZLE] * 3, answer=[SOLVED, OTHER, None]),
            "solved invalid malformed",
        ),
        "Parquet lists": (parquet(board=DIGITS.tolist()), "solved invalid solved"),
        "Parquet dates": (parquet(board=pa.array([2**31 - 1, 0], pa.date32())), "malformed malformed"),
    },
)
def test_arrays_and_parquet(content, statuses, pack, cli, write):
    path = write(pack(content), "data")
    assert cli("check", path, "--format", "json").statuses == statuses.split()
    counts = cli("check", path, "--format", "json", "--summary").records[0]
    assert counts == {status: statuses.split().count(status) for status in counts}


MANY = (f"{SOLVED}\n" * 5000).encode()


@named_cases(
    ("name", "content", "flags", "cause"),
    {
        "gz cut short": ("a.gz", gzip.compress(MANY)[:-20], [], "cut short"),
        "gz without its length": ("a.gz", gzip.compress(MANY)[:-4], [], "cut short"),
        "Parquet cut short": ("a.parquet", parquet(board=[SOLVED] * 9)[:-30], [], "cut short"),
        "Parquet with unknown columns": (
            "a.parquet",
            parquet(x=[SOLVED], y=[1]),
            [],
            "the columns are 'x' and 'y'",
        ),
        "npy cut short": ("a.npy", npy(DIGITS)[:-8], [], "cut short"),
        "npy of objects": ("a.npy", npy(np.array([{}])), [], "object"),
        "two npy in one": ("a.npy", npy(DIGITS) * 2, [], "more follows"),
        "npy with bad text": ("a.npy", npy(np.array([SOLVED]))[:-1] + b"\xff", [], "not Unicode"),
        "xz": ("a.xz", lzma.compress(MANY), [], "unpack it"),
        "YAML rule file": ("a.yaml", f"extends: miracle\nsolution: {SOLVED}", [], "this is a rule file"),
        "rule file named txt": (
            "a.txt",
            f"size: 9\r\nunits: [diagonals]\r\nsolution: {SOLVED}",
            [],
            "this is a rule file",
        ),
        "JSON rule file": (
            "a.json",
            json.dumps(sr.load("miracle").to_dict() | {"solution": SOLVED}),
            [],
            "a rule file",
        ),
        "f-puzzles file": (
            "a.json",
            json.dumps(puzzle(9, antiking=True, solution=list(SOLVED))),
            [],
            "a rule file",
        ),
        "JSON cut short": ("a.json", json.dumps([SOLVED] * 3)[:-1], [], "line 1 is not valid JSON"),
        "JSON Lines with an unknown key": (
            "a.jsonl",
            json.dumps({"grid": SOLVED}),
            [],
            "the columns are 'grid'",
        ),
        "missing column": (
            "a.csv",
            DATA_SET,
            ["--column", "guess"],
            "the columns are 'id', 'Puzzle' and 'solution'",
        ),
        "missing puzzle column": (
            "a.csv",
            f"x,y\n1,{SOLVED}",
            ["--puzzle-column", "z"],
            "the columns are 'x' and 'y'",
        ),
        "two answer columns": (
            "a.csv",
            f"solution,answer\n{SOLVED},{WRONG}",
            [],
            "'solution' or 'answer'; choose with --column",
        ),
        "Windows-1252": ("a.txt", "Café\n".encode("cp1252") + MANY, [], "--encoding"),
        "bad byte late in a text": ("a.txt", MANY + b"caf\xe9\n", [], "a.txt:5001: "),
        "bad byte in a CSV": (
            "a.csv",
            DATA_SET.encode() + b"caf\xe9,,\n",
            [],
            "a.csv:4: the file is not UTF-8",
        ),
        "not an encoding": ("a.txt", MANY, ["--encoding", "rot13"], "not a text encoding"),
        "damaged xlsx": ("a.xlsx", b"PK\x03\x04....", [], "CSV"),
        "partly UTF-16": (
            "a.txt",
            f"{SOLVED}\n".encode() + f"{WRONG}\n".encode("utf-16-le"),
            [],
            "a.txt:2: this line has NUL",
        ),
        "sheet of a text": ("a.txt", SOLVED, ["--sheet", "x"], "needs an .xlsx"),
        "id column of a text": ("a.txt", SOLVED, ["--id-column", "x"], "no column 'x' (--id-column)"),
        "empty": ("a.txt", "", [], "no board found"),
        "only a header": ("a.txt", "puzzle,solution\n", [], "no board found"),
    },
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


@named_cases(
    "form",
    {
        "alone": "{}\n",
        "under words": "ab cd ef gh\n{}\n",
        "in a CSV": 'id,board\n1,"{}"\n',
    },
)
def test_a_line_of_uneven_lists_is_malformed_wherever_it_stands(form, cli, write):
    path = write(form.format("[1 2 3 4 3] [4 1 2] [2 1 4 3] [4 3 2 1]"))
    assert cli("check", "-r", "4x4", path, "--format", "json").statuses == ["malformed"]
