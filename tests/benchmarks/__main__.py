"""python tests/benchmarks [PART...] prints the tables of docs/performance.md. Verdicts are asserted first."""

import platform
import sys
from importlib.metadata import version
from pathlib import Path

sys.path.append(str(Path(__file__).parent.parent))

from batches import against_numba, detail, loading, profile, threads, variants
from clues import clue_arrays, clue_files, clue_loading, extending
from editing import editing
from files import big_files, file_forms, json_of_failures, reasoning, replies, sorting, spaced_numbers
from genres import genres
from one_board import libraries, single, startup
from programming import linting, masks, polars_columns, word_lists
from scaling import growth, limits
from solving import classic_solver, empty_boards, other_solving, variant_solver
from teaching import contradictions, generating, teaching

import sudoku_rules as sr

PARTS = [
    single,
    libraries,
    startup,
    against_numba,
    profile,
    threads,
    variants,
    detail,
    loading,
    genres,
    clue_arrays,
    clue_files,
    extending,
    clue_loading,
    big_files,
    file_forms,
    json_of_failures,
    spaced_numbers,
    sorting,
    replies,
    reasoning,
    variant_solver,
    classic_solver,
    other_solving,
    empty_boards,
    teaching,
    contradictions,
    generating,
    masks,
    polars_columns,
    word_lists,
    linting,
    editing,
    limits,
    growth,
]

by_name = {part.__name__: part for part in PARTS}
if unknown := set(sys.argv[1:]) - set(by_name):
    sys.exit(f"there is no part {unknown.pop()}; the parts are {', '.join(by_name)}")
packages = ("numpy", "pydantic", "numba", "lib_sudoku", "py-sudoku", "python-sat", "pyarrow", "pandas")
print(
    f"Engine {sr.ENGINE}, Python {platform.python_version()}, "
    f"{', '.join(f'{p} {version(p)}' for p in packages)}."
)
for name in sys.argv[1:] or by_name:
    by_name[name]()
