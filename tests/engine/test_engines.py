"""Every engine against a plain checker with sets, and the kernel against awkward memory."""

import ctypes
import gc
import mmap
import os
import random
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import plain
from support.samples import PUZZLE, SOLVED, WRONG, rows_of, solved_grid

import sudoku_rules as sr
from sudoku_rules import Status
from sudoku_rules.engine import kernel
from sudoku_rules.engine.packed import ALREADY_CODES, Packed
from sudoku_rules.engine.patterns import PlainLine

needs_kernel = pytest.mark.skipif(
    not kernel.PATHS and not os.environ.get("CI"), reason="built without a compiler"
)

SPELLINGS = {
    "numbers": lambda n: [str(i + 1) for i in range(n)],
    "from 0": lambda n: [str(i) for i in range(n)],
    "ascii": lambda n: [
        *"123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz",
        *map("w{}".format, range(n)),
    ][:n],
    "hanzi": lambda n: [chr(0x6C34 + i) for i in range(n)],
}


@needs_kernel
def test_the_kernel_was_built():
    assert "scalar" in kernel.PATHS
    assert os.environ.get("SUDOKU_RULES_EXPECTED_PATH", "scalar") in kernel.PATHS


@given(
    shape=st.tuples(st.integers(1, 12), st.integers(1, 14)),
    count=st.sampled_from([1, 2, 7, 8, 9, 15, 16, 17, 25, 32, 33, 57, 64, 65, 128, 144, 240, 241, 250]),
    spelling=st.sampled_from(list(SPELLINGS)),
    length=st.sampled_from([0, 1, 15, 16, 17, 31, 32, 33, 63, 64, 65, 127, 129]),
    unit_count=st.sampled_from([0, 1, 5, 30, 63, 64, 65, 130]),
    seed=st.integers(0, 2**32),
)
def test_random_units(engine, shape, count, spelling, length, unit_count, seed):
    rng = random.Random(seed)
    symbols, cells = SPELLINGS[spelling](count), shape[0] * shape[1]
    # Units are drawn from cells that differ on one hidden board, so that some boards pass.
    hidden = [rng.randrange(count) for _ in range(cells)]
    units = []
    for _ in range(unit_count):
        unit = list({hidden[place]: place for place in rng.sample(range(cells), cells)}.values())
        units.append(unit[: rng.choice([2, 3, count])])
    regions = [{"region": [f"r{p // shape[1] + 1}c{p % shape[1] + 1}" for p in unit]} for unit in units]
    rules = sr.Ruleset.from_dict({"size": "{}x{}".format(*shape), "symbols": symbols, "units": regions})

    boards, has_blanks = [], rng.random() < 0.6
    for _ in range(length):
        relabel = rng.sample(range(count), count)
        blanks = rng.choice([0, 0.02, 0.6]) * has_blanks
        board = [None if rng.random() < blanks else relabel[code] for code in hidden]
        board[rng.randrange(cells)] = rng.randrange(count) if rng.random() < 0.6 else relabel[0]
        boards.append(board)
    expected = [plain.unit_status(board, units) for board in boards]

    words = [["." if code is None else symbols[code] for code in board] for board in boards]
    first = 0 if spelling == "from 0" else 1
    numbers = [[-1 if code is None else code + first for code in board] for board in boards]
    assert rules.validate_many(words).status.tolist() == expected
    assert (
        rules.validate_many(np.array(numbers, np.int16).reshape(length, *shape)).status.tolist() == expected
    )
    for board, spelled, status in list(zip(boards, words, expected, strict=True))[:6]:
        assert rules.is_valid(rows_of(spelled, shape[1])) == (status >= plain.INCOMPLETE)
        assert rules.is_solved(" ".join(spelled)) == (status == plain.SOLVED)
        repeated = {
            p
            for unit in units
            for p in unit
            if board[p] is not None and [board[q] for q in unit].count(board[p]) > 1
        }
        found = {
            r * shape[1] + c for violation in rules.validate(spelled).violations for r, c in violation.cells
        }
        assert found == repeated


@pytest.mark.parametrize("size", [4, 6, 9, 16, 25, 36, 144])
def test_one_changed_cell_anywhere_is_found(size, engine):
    rng = random.Random(size)
    rules = sr.loads(f"size: {size}\nunits: [rows, columns, boxes]")
    count = 70 if size < 100 else 4
    boards = np.tile(np.array(solved_grid(size, rng), np.uint8).ravel(), (count, 1))
    places = [0, size * size - 1, *rng.choices(range(size * size), k=count - 3)]
    for index, place in enumerate(places):
        boards[index, place] = boards[index, place] % size + 1
    assert rules.validate_many(boards).status.tolist() == [Status.INVALID] * (count - 1) + [Status.SOLVED]


@pytest.mark.parametrize("count", [8, 9, 16, 17, 32, 33, 48, 49, 127, 128, 129, 224, 240, 241, 250])
def test_each_symbol_is_itself_and_no_other(count, engine):
    units, greater = "units: [rows]", "constraints: [greater: r2c1 r2c2]"
    rules = sr.loads(f"size: 2x8\nsymbols: 1-{count}\n{units}\n{greater}")
    pairs = [(a, b) for a in range(count + 1) for b in {0, 1, a, a ^ 16, a ^ 128, count} if b <= count]
    boards = np.zeros((2, len(pairs), 16), np.uint8)
    boards[0, :, :2] = boards[1, :, 8:10] = pairs
    assert rules.validate_many(boards[0]).valid.tolist() == [a != b or not a for a, b in pairs]
    assert rules.validate_many(boards[1]).valid.tolist() == [a > b or not a for a, b in pairs]
    assert list(map(rules.is_valid, boards[0].tolist())) == [a != b or not a for a, b in pairs]


@pytest.mark.parametrize("count", [2, 3, 8, 9, 10, 16, 17, 24, 25, 32, 33, 36, 40, 41, 57])
def test_a_full_unit_with_any_symbol_twice_or_three_times(count, engine):
    """The vectors decide these by parity, which a symbol that comes three times would pass by itself."""
    rules = sr.loads(f"size: 8x{count}\nsymbols: 1-{count}\nunits: [region: r2c1:r2c{count}]")
    rng, symbols, rows = random.Random(count), range(1, count + 1), []
    for repeated in symbols:
        others = [symbol for symbol in symbols if symbol != repeated]
        for lost in ([], others[:1], others[-1:], others[:2], others[-2:], [rng.choice(others), others[-1]]):
            rows.append([repeated if symbol in lost else symbol for symbol in rng.sample(symbols, count)])
    boards = np.ones((len(rows), 8, count), np.uint8)
    boards[:, 1] = rows
    assert rules.validate_many(boards).valid.tolist() == [len(set(row)) == count for row in rows]


@pytest.mark.parametrize("odd_one", ["0", ".", "/", ":", "\xff"])
@pytest.mark.parametrize("place", [0, 70, 199])
def test_one_byte_outside_the_run_of_symbols_changes_one_verdict(odd_one, place, engine):
    """Until they meet such a byte, the vectors subtract where they would look up."""
    boards = np.tile(np.frombuffer((SOLVED + WRONG).encode(), np.uint8), 100).reshape(200, 81)
    boards[place] = list((SOLVED[:80] + odd_one).encode("latin-1"))
    expected = [Status.SOLVED, Status.INVALID] * 100
    expected[place] = Status.INCOMPLETE if odd_one in "0." else Status.MALFORMED
    assert sr.load("classic").validate_many(boards.view("S1")).status.tolist() == expected


@pytest.mark.parametrize("highest", [255, 256, 257])
def test_values_at_the_edge_of_a_byte(highest, engine):
    rules = sr.loads(f"size: 4\nsymbols: [0, {highest}]\nconstraints: [sum: {{cells: r1c1, sum: {highest}}}]")
    assert rules.validate_many([[highest] * 16, [0] * 16, [None] * 16]).status.tolist() == [3, 1, 2]


@pytest.mark.parametrize("size", [6, 25])
def test_automata_in_every_lane_with_and_without_blanks(size, engine):
    """Full blocks, small automata and large ones each have a loop of their own."""
    rng, total = random.Random(size), size * size // 4
    rules = sr.loads(
        f"size: 3x{size}\nunits: []\nconstraints: [x_sum: {{cells: r2c1:r2c{size}, sum: {total}}}]"
    )

    def is_possible(row):
        for count in [row[0]] if row[0] else range(1, size + 1):
            added = [count, *row[1:count]]
            if sum(added) + added.count(0) <= total <= sum(added) + size * added.count(0):
                return True
        return False

    for blanks in (0, 0.05, 0.5):
        rows = [
            [0 if rng.random() < blanks else rng.randint(1, size) for _ in range(size)] for _ in range(650)
        ]
        expected = list(map(is_possible, rows))
        assert rules.validate_many([[1] * size + row + [1] * size for row in rows]).valid.tolist() == expected
        assert len(set(expected)) == 2


def test_an_automaton_leaves_alone_the_lanes_that_have_no_board(engine):
    rules = sr.loads("size: 1x25\nsymbols: 1-25\nconstraints: [x_sum: {cells: r1c1:r1c25, sum: 150}]")
    statuses = memoryview(bytearray(3))
    rules._referee.engine.judge(
        statuses, Packed(bytes(25), ALREADY_CODES, np.array([-1, 0, -1], np.int64)), None
    )
    assert list(statuses) == [Status.MALFORMED, Status.INVALID, Status.MALFORMED]


def test_every_byte_in_every_lane(engine):
    rules = sr.loads("size: 4x5\nsymbols: 1-9\nunits: [rows]")
    boards = np.zeros((256, 20), np.uint8)
    boards[np.arange(256), np.arange(256) % 20] = np.arange(256)
    assert rules.validate_many(boards).valid.tolist() == [byte <= 9 for byte in range(256)]
    assert rules.validate_many(boards.view(np.int8)).valid.tolist() == [
        b <= 9 or b == 255 for b in range(256)
    ]
    texts = np.where(boards == 0, ord("."), boards).astype(np.uint8).view("S1")
    is_known = [chr(byte) in "\x000123456789._-*?" for byte in range(256)]
    assert rules.validate_many(texts).valid.tolist()[33:127] == is_known[33:127]


def test_puzzles_in_every_lane(engine):
    rules = sr.load("classic")
    solved = np.array(list(map(int, SOLVED)), np.uint8)
    boards = np.tile(solved, (4 * 81, 1))
    puzzles = np.zeros((4 * 81, 81), np.uint8)
    for cell in range(81):
        puzzles[4 * cell : 4 * cell + 4, cell] = solved[cell], solved[cell] % 9 + 1, 10, solved[cell] % 9 + 1
        boards[4 * cell + 3, cell] = 0
    expected = [Status.SOLVED, Status.INVALID, Status.MALFORMED, Status.INCOMPLETE] * 81
    assert rules.validate_many(boards, puzzles).status.tolist() == expected


@pytest.mark.parametrize("values", [[1, 2, 255, 256], [0, 100, 256, 300], [5, 40_000, 10**7, 3]])
def test_sums_too_wide_for_a_vector(values, engine):
    rng = random.Random(1)
    target = sum(values) * 50
    rules = sr.Ruleset.from_dict(
        {
            "size": "2x100",
            "symbols": values,
            "constraints": [{"sum": {"cells": "r1c1:r1c100", "sum": target // 2}}],
        }
    )
    boards = [rng.sample(values * 25, 100) + [values[0]] * 100 for _ in range(40)]
    for board in boards[::2]:
        board[rng.randrange(100)] = rng.choice(values)
    assert rules.validate_many(boards).valid.tolist() == [sum(board[:100]) == target // 2 for board in boards]


@pytest.mark.parametrize("length", [127, 128, 129, 130])
def test_sums_at_the_edge_of_16_bits(length, engine):
    cells = {"cells": f"r1c1:r1c{length}", "sum": 255 * length}
    rules = sr.Ruleset.from_dict(
        {"size": f"1x{length}", "symbols": [0, 255], "constraints": [{"sum": cells}]}
    )
    boards = [[255] * length, [255] * (length - 1) + [0], [None] * length, [0] + [None] * (length - 1)]
    assert rules.validate_many(boards).status.tolist() == [3, 1, 2, 1]


def three_boards():
    return np.array([[int(c) for c in text.replace(".", "0")] for text in (SOLVED, PUZZLE, WRONG)] * 30)


@pytest.mark.parametrize(
    "dtype",
    ["u1", "i1", "<i2", ">i2", ">u4", "<i8", ">i8", "u8", "f2", ">f4", "f8", "O", "U1", ">U1", "S1", "U3"],
)
def test_arrays_of_any_type_and_layout(dtype, engine):
    rules, boards = sr.load("classic"), three_boards().astype(dtype)
    wide = np.zeros((180, 162), dtype)
    wide[::2, ::2] = boards
    boards.flags.writeable = False
    for array in (
        boards,
        boards.reshape(-1, 9, 9),
        np.asfortranarray(boards),
        wide[::2, ::2],
        boards[::-1].copy()[::-1],
    ):
        assert rules.validate_many(array).status.tolist() == [3, 2, 1] * 30
        assert [rules.validate(board).status for board in array[:3]] == [3, 2, 1]


@pytest.mark.skipif(sys.platform != "linux", reason="needs mprotect")
@pytest.mark.parametrize(
    ("size", "count"), [("4x4", 1), ("3x3", 40), ("1x17", 33), ("9", 1), ("9", 64), ("9", 95)]
)
def test_buffers_between_forbidden_pages(size, count, engine):
    rules = sr.loads(f"size: {size}\nunits: [rows]\nconstraints: [anti_king]")
    page, length = mmap.PAGESIZE, count * len(rules.cells)
    inner = -(-length // page) * page
    memory = np.frombuffer(mmap.mmap(-1, inner + 2 * page), np.uint8)
    for offset in (0, page + inner):
        assert ctypes.CDLL(None).mprotect(ctypes.c_void_p(memory.ctypes.data + offset), page, 0) == 0
    for start in (page, page + inner - length):
        boards = memory[start : start + length].reshape(count, -1)
        assert rules.validate_many(boards, boards).status.tolist() == [Status.INCOMPLETE] * count


def test_many_threads_share_one_ruleset(engine):
    rules = sr.loads("extends: classic\nconstraints:\n  - custom: {over: rows, where: sum(v) == 45}")
    boards = three_boards().astype(np.uint8)[: 6 if engine == "python" else 90]

    def work(_):
        singles = [rules.validate(board).status for board in (SOLVED, PUZZLE, WRONG)]
        return singles, set(map(tuple, rules.validate_many(boards).status.reshape(-1, 3).tolist()))

    with ThreadPoolExecutor(16) as pool:
        assert list(pool.map(work, range(64))) == [([3, 2, 1], {(3, 2, 1)})] * 64


@needs_kernel
def test_threads_split_a_large_batch_in_order():
    boards = np.tile(three_boards().astype(np.uint8), (1500, 1))
    for threads in (1, 3, None):
        assert (
            sr.load("classic").validate_many(boards, boards, threads).status.reshape(-1, 3) == [3, 2, 1]
        ).all()


@needs_kernel
def test_a_million_calls_leak_nothing():
    rules = sr.load("classic")
    word, row = "".join(["1", "0"]), [None] * 9
    boards = [SOLVED, [list(row) for row in rows_of(WRONG)], [row] * 9, [word] * 81, [1.5] * 81]
    program, wrong = rules._referee.engine.program, rules._codes(WRONG)
    packed = Packed(wrong, ALREADY_CODES, np.zeros(1, np.int64))
    statuses = memoryview(bytearray(1))
    watched = [*boards, word, row, wrong, packed, packed.starts, program]

    def call_all(times):
        for _ in range(times):
            for board in boards:
                program.status(board), program.codes(board)
            program.pack(boards), program.broken(wrong), program.judge("scalar", statuses, packed, packed)
            kernel.find_boards(wrong, 81, ALREADY_CODES, PlainLine("", 1, 0))

    call_all(10)
    gc.collect()
    references = list(map(sys.getrefcount, watched))
    blocks = sys.getallocatedblocks()
    call_all(72_000)
    assert list(map(sys.getrefcount, watched)) == references
    assert sys.getallocatedblocks() - blocks < 100
    tracemalloc.start()
    call_all(1000)
    grown, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert grown < 4000


@needs_kernel
@pytest.mark.parametrize("path", kernel.PATHS)
def test_the_kernel_stays_inside_its_buffers_whatever_it_is_given(path):
    program = sr.load("miracle")._referee.engine.program
    statuses = memoryview(bytearray(6))
    starts = np.array([0, 1, -1, -(2**63), 2**63 - 1, 2**63 - 81], np.int64)
    program.judge(path, statuses, Packed(b"\xff" * 81, ALREADY_CODES, starts), None)
    assert list(statuses) == [2, 0, 0, 0, 0, 0]
    program.judge(path, statuses, Packed(b"\xff" * 81 + b"\x09" * 90, ALREADY_CODES), None)
    assert list(statuses) == [2, 0, 0, 0, 0, 0]
    for packed in (Packed(b"", b"short"), Packed(b"", ALREADY_CODES, starts[:2])):
        with pytest.raises(ValueError, match="wrong length"):
            program.judge(path, statuses, packed, None)
    for codes in (b"", b"\x09" * 81, b"\xfe" * 81):
        with pytest.raises(ValueError, match="code"):
            program.broken(codes)


@needs_kernel
def test_damaged_tables_are_refused_or_harmless():
    rules = sr.loads(
        "extends: 4x4\nconstraints: [odd: r1c1, anti_king, between: r1c1:r1c3, sum: "
        "{cells: r2c1:r2c3, sum: 7}, connected: 1 2, custom: {over: rows, where: a + 2 < b + len(v)}]"
    )
    sections = kernel.Tables(rules._referee.rulebook.model).sections()
    rng, refused = random.Random(0), 0
    boards = bytes(rng.choice([0, 1, 2, 3, 255, 255, 255]) for _ in range(16 * 70))
    for _ in range(1500):
        damaged = list(map(bytearray, sections))
        section = rng.choice(damaged)
        section[rng.randrange(len(section))] = rng.choice([1, 17, 128, 255])
        try:
            program = kernel._kernel.Program(
                16, 4, 4, 4, ALREADY_CODES, ALREADY_CODES, {}, *map(bytes, damaged)
            )
        except ValueError:
            refused += 1
            continue
        for path in kernel.PATHS:
            statuses = memoryview(bytearray(70))
            program.judge(path, statuses, Packed(boards, ALREADY_CODES), None)
            assert set(statuses) <= {1, 2, 3}
        assert len(program.search(b"\xff" * 16, b"").run(3, 10_000)[0]) % 16 == 0
    assert 100 < refused < 1400
