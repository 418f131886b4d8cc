"""Parquet columns of the types that Python or pyarrow handles only in part."""

import base64
import json
import subprocess
import sys

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from support.board_files import parquet
from support.cases import named_cases
from support.samples import PUZZLE, SOLVED, WRONG

import sudoku_rules as sr

# pyarrow turns nanoseconds into pandas's types if it can, and users need not have pandas.
HIDE_PANDAS = """
import sys

class NoPandas:
    def find_spec(self, name, path=None, target=None):
        if name == "pandas":
            raise ModuleNotFoundError(name)

sys.meta_path.insert(0, NoPandas())
"""
COMMAND = "from sudoku_rules.cli import main; sys.exit(main(sys.argv[1:]))"

STAMPS = pa.array([1_700_000_000_123_456_789, 1], pa.timestamp("ns"))
TIMES = {
    "timestamp": STAMPS,
    "zoned": STAMPS.cast(pa.timestamp("ns", "UTC")),
    "unknown_zone": pa.array([1, 2], pa.timestamp("us", "Mars/Olympus")),
    "duration": pa.array([1, 2], pa.duration("ns")),
    "time": pa.array([1, 2], pa.time64("ns")),
    "far": pa.array([2**31 - 1] * 2, pa.date32()),
    "list": pa.ListArray.from_arrays([0, 1, 2], STAMPS),
    "struct": pa.StructArray.from_arrays([STAMPS], ["at"]),
    "map": pa.MapArray.from_arrays([0, 1, 2], ["a", "b"], STAMPS),
}


def without_pandas(code, *arguments):
    command = [sys.executable, "-c", HIDE_PANDAS + code, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def checked_without_pandas(*arguments):
    run = without_pandas(COMMAND, "check", "--format", "json", *arguments)
    assert run.stderr == ""
    return [json.loads(line) for line in run.stdout.splitlines()]


def test_times_may_stand_beside_the_boards_and_be_their_ids(write, tmp_path):
    # A column named `type` is watched in every record.
    path = write(parquet(**TIMES, id=STAMPS, type=STAMPS, solution=[SOLVED, WRONG]), "a.parquet")
    records = checked_without_pandas(path, "--passed", tmp_path / "p.parquet")
    assert [(record["id"], record["status"]) for record in records] == [
        ("2023-11-14 22:13:20.123456789", "solved"),
        ("1970-01-01 00:00:00.000000001", "invalid"),
    ]
    assert pq.read_table(tmp_path / "p.parquet").equals(pq.read_table(path).slice(0, 1))


def test_a_time_hides_nothing_else_in_its_struct(write):
    data = pa.StructArray.from_arrays([STAMPS, pa.array([SOLVED, WRONG])], ["at", "guess"])
    path = write(parquet(data=data, solution=[SOLVED] * 2), "a.parquet")
    assert "'data.guess' may hold answers too" in without_pandas(COMMAND, "check", path).stderr
    records = checked_without_pandas(path, "--column", "data.guess")
    assert [record["status"] for record in records] == ["solved", "invalid"]


def test_the_digits_of_a_time_are_no_board(write):
    path = write(parquet(board=pa.array([1234341221434321], pa.duration("ns"))), "a.parquet")
    assert [record["status"] for record in checked_without_pandas(path, "-r", "4x4")] == ["malformed"]


def test_times_in_a_batch_are_malformed():
    code = """
import pyarrow as pa, sudoku_rules as sr
print(sr.load("4x4").validate_many(pa.array([1], pa.timestamp("ns"))).errors[0])
"""
    assert without_pandas(code).stdout == "the board holds a date or a time\n"


def test_an_array_with_no_axis_is_no_puzzles():
    with pytest.raises(sr.BoardError, match="expected many boards"):
        sr.load("classic").validate_many([SOLVED], np.array(5))


@named_cases(
    ("type_of", "value"),
    {
        "plain": (lambda text: text, "a note that is too long to lie within its view"),
        "list": (pa.list_, ["a", None]),
        "large list": (pa.large_list, ["a"]),
        "list of fixed size": (lambda text: pa.list_(text, 1), ["a"]),
        "struct": (lambda text: pa.struct([("a", text)]), {"a": "b"}),
        "map": (lambda text: pa.map_(text, text), [("a", "b")]),
        "list of structs": (lambda text: pa.list_(pa.struct([("a", text)])), [{"a": "b"}]),
    },
)
@pytest.mark.parametrize(
    ("ordinary", "view"), [(pa.string(), pa.string_view()), (pa.binary(), pa.binary_view())], ids=str
)
def test_views_are_written_out_as_they_came(type_of, value, ordinary, view, cli, tmp_path):
    def schema_with(text):
        return pa.schema({"puzzle": text, "solution": text, "note": type_of(text)})

    # pyarrow cannot write every nested view, so the file only says that it has them, as other writers' do.
    path = tmp_path / "a.parquet"
    columns = [[PUZZLE] * 3000, [SOLVED, SOLVED, WRONG] * 1000, [value] * 3000]
    with pq.ParquetWriter(path, schema_with(ordinary), store_schema=False) as writer:
        writer.write_table(pa.table(columns, schema_with(ordinary)))
        writer.add_key_value_metadata({"ARROW:schema": base64.b64encode(schema_with(view).serialize())})
    table = pq.read_table(path)
    assert table.schema.field("solution").type == view

    passed = tmp_path / "p.parquet"
    failed = tmp_path / "f.parquet"
    assert cli("check", path, "--summary", "--passed", passed, "--failed", failed).code == 1
    good, _, bad = table.slice(0, 3).to_pylist()
    assert pq.read_table(passed).to_pylist() == [good] * 2000
    assert pq.read_table(failed).to_pylist() == [bad] * 1000
    assert pq.read_schema(passed) == table.schema
