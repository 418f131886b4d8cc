"""A puzzle with clues, the same with entries, and the same passed with its board all get one verdict."""

import json
import random
from array import array

import numpy as np
import pytest
from support.clued import groups_in, names, packed, plain_status, random_jigsaw, random_killer, spaced

import sudoku_rules as sr
from sudoku_rules.engine import kernel
from sudoku_rules.engine.packed import ALREADY_CODES, Packed
from sudoku_rules.kinds import all_kinds


def spoiled(rng, size, has_sums):
    """A board and its clues, any of which may be changed."""
    board, labels, sums = random_killer(rng, size) if has_sums else (*random_jigsaw(rng, size), None)
    cells = range(size**2)
    for cell in rng.sample(cells, rng.choice([0, 0, 1, size**2 // 2])):
        board[cell] = 0
    if rng.random() < 0.2:
        board[rng.choice(cells)] = rng.randint(1, size)
    for _ in range(rng.choice([0, 0, 1, 2])):
        cell = rng.choice(cells)
        if has_sums and rng.random() < 0.6:
            sums[cell] = rng.choice([-1, 0, max(sums[cell], 2) + 1, rng.choice(sums), 46, 5000])
        else:
            labels[cell] = rng.choice([-1, rng.choice(labels)])
    return board, labels, sums


def as_entries(labels, sums, size):
    """The keys of a rule file that lists the same groups, or None if a sum is in none."""
    if sums is None:
        return {"extends": "latin", "units": [{"region": names(cells, size)} for cells in groups_in(labels)]}
    if any(total >= 0 > label for total, label in zip(sums, labels, strict=True)):
        return None
    entries = []
    for cage in groups_in(labels):
        totals = [{"sum": total} for total in dict.fromkeys(sums[cell] for cell in cage) if total >= 0]
        entries += [{"cage": {"cells": names(cage, size), **total}} for total in totals or [{}]]
    return {"extends": "classic", "constraints": entries}


def verdict(load, board):
    """A board's status and its violations, under rules that may be refused."""
    try:
        rules = load()
    except sr.RulesetError:
        return "malformed", set()
    is_valid = rules.is_valid(board)
    report = rules.validate(board)
    assert report.valid == is_valid
    return report.status.name.lower(), {(each.rule.kind, each.cells) for each in report.violations}


@pytest.mark.parametrize(("genre", "size"), [("killer", 9), ("killer", 4), ("jigsaw", 6), ("jigsaw", 9)])
def test_every_way_of_giving_clues_agrees_with_the_plain_checker(genre, size, engine, cli, write):
    rng = random.Random(f"{genre}{size}")
    cases = [spoiled(rng, size, genre == "killer") for _ in range(40)]
    expected = [plain_status(*case, size) for case in cases]
    assert set(expected) == {"solved", "incomplete", "invalid", "malformed"}
    rules = sr.load(genre, size=size)
    boards, all_labels, all_sums = map(list, zip(*cases, strict=True))
    arrays = {"cages": all_labels, "sums": all_sums} if genre == "killer" else {"regions": all_labels}
    texts = {name: list(map(spaced if name == "sums" else packed, each)) for name, each in arrays.items()}
    records = [{name: each[index] for name, each in texts.items()} for index in range(len(cases))]

    for (board, labels, sums), clues, status in zip(cases, records, expected, strict=True):
        in_a_file = verdict(
            lambda c=clues: sr.Ruleset.from_dict({"extends": genre, "size": size, "clues": c}), board
        )
        assert in_a_file[0] == status
        assert verdict(lambda c=clues: rules.extend(clues=c), board) == in_a_file
        if keys := as_entries(labels, sums, size):
            assert verdict(lambda k=keys: sr.Ruleset.from_dict({**k, "size": size}), board) == in_a_file
            base = sr.load(keys.pop("extends"), size=size)
            assert verdict(lambda b=base, k=keys: b.extend(**k), board) == in_a_file

    numbers = [sr.Status[status.upper()] for status in expected]
    as_arrays = {name: np.array(each) for name, each in arrays.items()}
    for clues in (as_arrays, arrays, texts, {name: list(map(spaced, each)) for name, each in arrays.items()}):
        results = rules.validate_many(np.array(boards), clues=clues)
        assert results.status.tolist() == numbers
        assert set(results.errors) == {
            index for index, status in enumerate(expected) if status == "malformed"
        }

    lines = ["".join(str(value or ".") for value in board) for board in boards]
    rows = [",".join([line, *clues.values()]) for line, clues in zip(lines, records, strict=True)]
    objects = [json.dumps({"board": line, **clues}) for line, clues in zip(lines, records, strict=True)]
    files = {"a.csv": [",".join(["board", *texts]), *rows], "a.jsonl": objects, "a.txt": rows}
    for name, file_lines in files.items():
        command = "check", write("\n".join(file_lines), name), "-r", genre, "--size", size, "--format", "json"
        assert [record["status"] for record in cli(*command).records] == expected
        [summary] = cli(*command, "--summary").records
        assert all(summary[status] == expected.count(status) for status in expected)


def test_detail_is_that_of_each_boards_own_rules(engine):
    rng = random.Random(1)
    boards, labels, sums = map(np.array, zip(*(spoiled(rng, 4, True) for _ in range(30)), strict=True))
    rules = sr.load("killer", size=4)
    results = rules.validate_many(boards, clues={"cages": labels, "sums": sums}, detail=True)
    assert results.violation_counts.any()
    for index in np.flatnonzero(results.status):
        alone = rules.extend(clues={"cages": labels[index], "sums": sums[index]})
        single = alone.validate_many(boards[index : index + 1], detail=True)
        for name in ("status", "violation_counts", "conflicts", "progress"):
            assert np.array_equal(getattr(results, name)[index], getattr(single, name)[0])


KEYS = {
    "one_of": {"words": "12 21 34 43 123 321 234 412 1234 4321 2143 3412 2413"},
    **{keyword: {"sum": 6} for keyword in ("cage", "sum", "sandwich", "x_sum")},
    **{keyword: {"symbols": "1 2"} for keyword in ("allowed", "quadruple")},
    "skyscraper": {"count": 2},
    "numbered_room": {"value": 2},
    "count": {"symbols": 1, "times": 1},
    "custom": {"where": "sum(v) % 3 == a"},
}


@pytest.mark.parametrize("keyword", [word for word, kind in all_kinds().items() if kind.is_the_same_anywhere])
def test_a_kind_that_is_the_same_anywhere_is_so(keyword):
    rng = random.Random(keyword)
    keys = {"size": 4, "symbols": "1-4"}
    base = sr.Ruleset.from_dict(keys)
    statuses = set()
    for _ in range(25):
        cells = names(rng.sample(range(16), rng.randint(2, 4)), 4)
        more = {all_kinds()[keyword].section: [{keyword: {"cells": cells, **KEYS.get(keyword, {})}}]}
        board = rng.choices(range(5), weights=[1, 3, 3, 3, 3], k=16)
        compiled = verdict(lambda m=more: sr.Ruleset.from_dict(keys | m), board)
        assert verdict(lambda m=more: base.extend(**m), board) == compiled
        statuses.add(compiled[0])
    assert {"invalid", "incomplete"} <= statuses


@pytest.mark.parametrize(
    "entry",
    [
        {"sum": {"over": "rooms", "sum": "n"}},
        {"count": {"over": "rooms", "symbols": [2], "times": "n"}},
        {"custom": {"over": "rooms", "at": "n", "where": "sum(v) <= n"}},
        {"custom": {"over": "rooms", "at": "n", "where": "max(v) == n or col[0] == 1"}},
    ],
    ids=["sum", "count", "linear", "placed"],
)
def test_other_rules_over_a_map_agree_in_a_batch(entry, engine):
    rng = random.Random(2)
    keys = {"size": "2x4", "symbols": [-1, 0, 1, 2], "blanks": ".", "constraints": [entry]}
    rules = sr.Ruleset.from_dict({**keys, "clues": ["rooms", "n"]})
    boards = [rng.choices(["-1", "0", "1", "2", "."], k=8) for _ in range(60)]
    rooms = [rng.choices(range(2), k=8) for _ in boards]
    numbers = [rng.choices([-1, 0, 1, 2, 3], weights=[20, 1, 1, 1, 1], k=8) for _ in boards]
    expected = []
    for board, labels, marks in zip(boards, rooms, numbers, strict=True):
        clues = {"rooms": packed(labels), "n": spaced(marks)}
        expected.append(verdict(lambda c=clues: sr.Ruleset.from_dict({**keys, "clues": c}), board)[0])
    results = rules.validate_many(boards, clues={"rooms": np.array(rooms), "n": np.array(numbers)})
    assert [sr.Status(status).name.lower() for status in results.status] == expected
    assert {"invalid", "incomplete"} <= set(expected)


@pytest.mark.parametrize("dtype", ["int8", "uint8", "int16", "int32", "int64", "uint64", "float64"])
def test_arrays_of_any_type_and_shape_are_read(dtype, engine):
    board, labels = random_jigsaw(random.Random(3))
    maps = np.array([labels, labels[1:] + labels[:1]], dtype).reshape(2, 9, 9)
    results = sr.load("jigsaw").validate_many([board, board], clues={"regions": maps})
    assert results.solved.tolist() == [True, False]


def test_labels_that_are_equal_in_16_bits_stay_apart(engine):
    board, labels = random_jigsaw(random.Random(3))
    maps = np.array([labels]) * 2**16
    assert sr.load("jigsaw").validate_many([board], clues={"regions": maps}).solved.all()


@pytest.mark.skipif(not kernel.PATHS, reason="there is no kernel")
def test_the_kernel_stays_inside_its_buffers_whatever_marks_it_is_given():
    rng = random.Random(0)
    program = kernel.KernelEngine(
        sr.load("4x4")._referee.model, sr.load("4x4")._referee.notation.alphabet, "scalar"
    ).program
    refused_count = 0
    for _ in range(500):
        texts = ["".join(rng.choices("0123456789Az.? ", k=rng.choice([0, 16, 31, 40]))) for _ in range(2)]
        assert (
            len(kernel.read_marks([*texts, None, "é" * 16], 16, are_labels=rng.random() < 0.5)) == 4 * 16 * 2
        )
        marks = [
            array(
                "h",
                rng.choices(
                    [-32768, -1, 0, 1, 2, 1023, 1024, 32767],
                    [1, 99, 99, 99, 9, 9, 1, 1],
                    k=rng.choice([32, 32, 32, 31]),
                ),
            )
            for _ in range(2)
        ]
        demands = array("i", rng.choices([0, 1, 2, 3, -(2**31), 2**31 - 1], k=rng.randrange(200))).tobytes()
        values = array("i", rng.choices([-(2**31), 1, 2**31 - 1], k=rng.choice([4, 4, 4, 3]))).tobytes()
        statuses = bytearray([3, 3])
        boards = Packed(rng.randbytes(rng.choice([32, 32, 20])), ALREADY_CODES)
        try:
            program.judge_maps(memoryview(statuses), boards, *marks, demands, rng.randrange(5), values)
        except ValueError:
            refused_count += 1
        assert set(statuses) <= {0, 1, 3}
    assert 0 < refused_count < 500
