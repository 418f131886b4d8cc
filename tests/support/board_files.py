"""Boards written out as files have them."""

import io

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from support.samples import OTHER, PUZZLE, SOLVED, WRONG, rows_of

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


def lines(*parts):
    return "\n".join(part.rstrip("\n") for part in parts) + "\n"


SHORT = lines(*rows_of(SOLVED)[:8])


def npy(array):
    np.save(file := io.BytesIO(), array)
    return file.getvalue()


def parquet(**columns):
    pq.write_table(pa.table(columns), file := io.BytesIO(), row_group_size=2)
    return file.getvalue()


DIGITS = np.array([list(map(int, board)) for board in (SOLVED, WRONG, OTHER)])


def boards_in(file):
    """The boards of a BoardFile, read by its notation alone."""
    return file.boards_of_part(lambda record: record.board(file.notation))
