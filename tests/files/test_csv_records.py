"""Long fields of CSV."""

import csv
import subprocess
import sys

from support.samples import SOLVED

from sudoku_rules.files import csv_records


def test_long_fields_are_read_without_raising_the_limit_for_others(write):
    path = write(f"note,board\n{'x' * 200_000},{SOLVED}\n")
    code = "import csv, sys, sudoku_rules as sr; (b,) = sr.load('classic').read(sys.argv[1])\n"
    code += "print(b.error, csv.field_size_limit())"
    done = subprocess.run([sys.executable, "-c", code, path], capture_output=True, text=True)
    assert done.stdout.split() == ["None", "131072"]


def test_a_limit_that_the_program_sets_while_a_field_is_read_is_kept():
    usual = csv.field_size_limit()
    try:
        with csv_records._long_fields:
            csv.field_size_limit(10**9)
        with csv_records._long_fields:
            assert csv.field_size_limit() == 10**9
        assert csv.field_size_limit() == 10**9
    finally:
        csv.field_size_limit(usual)
