"""Columns of Polars, and the views in which they keep strings."""

import random

import pyarrow as pa
import pytest
from support.samples import OTHER, PUZZLE, SOLVED, WRONG, rows_of, thinned

import sudoku_rules as sr
from sudoku_rules.batch import columns, judging

pl = pytest.importorskip("polars")

CLASSIC = sr.load("classic")
TEXTS = [SOLVED, WRONG, PUZZLE, OTHER, *(thinned(WRONG, random.Random(seed)) for seed in range(300))]
NUMBERS = [[int(symbol) for symbol in text.replace(".", "0")] for text in TEXTS]
POLARS_COLUMNS = {
    "strings": lambda: pl.Series(TEXTS),
    "a slice": lambda: pl.Series(TEXTS)[150:],
    "shuffled": lambda: pl.Series(TEXTS).shuffle(seed=0),
    "chunks": lambda: pl.concat([pl.Series(TEXTS[:3]), pl.Series(TEXTS[3:])], rechunk=False),
    "odd ones": lambda: pl.Series([*TEXTS, None, "", "12", SOLVED[1:] + "é", "\n".join(rows_of(SOLVED))]),
    "bytes": lambda: pl.Series(TEXTS).cast(pl.Binary),
    "categories": lambda: pl.Series(TEXTS).cast(pl.Categorical),
    "lists": lambda: pl.Series([*NUMBERS, None, [1]]),
    "arrays": lambda: pl.Series(NUMBERS, dtype=pl.Array(pl.UInt8, 81)),
    "rows of text": lambda: pl.Series([rows_of(text) for text in TEXTS]),
    "empty": lambda: pl.Series([], dtype=pl.String),
}


@pytest.mark.parametrize("has_pyarrow", [True, False])
@pytest.mark.parametrize("name", POLARS_COLUMNS)
def test_a_polars_column_is_judged_as_its_list_is(name, has_pyarrow, monkeypatch):
    monkeypatch.setattr(judging, "_CHUNK_BYTES", 81 * 40)
    if not has_pyarrow:
        monkeypatch.setattr(columns, "find_spec", lambda _: None)
    column = POLARS_COLUMNS[name]()
    expected = CLASSIC.validate_many(column.to_list(), column.to_list(), detail=True)
    assert CLASSIC.validate_many(column, column, detail=True).to_dict() == expected.to_dict()


def test_boards_that_are_short_enough_to_lie_within_arrows_views():
    column = pa.array(["123231312", "123231311"], pa.string_view())
    assert sr.load("latin", size=3).validate_many(column).solved.tolist() == [True, False]
