"""Text is read the same in each encoding that its first bytes give away."""

import pytest
from support.samples import SOLVED

import sudoku_rules as sr


@pytest.mark.parametrize("mark", ["", "\ufeff"], ids=["no BOM", "BOM"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_a_file_of_boards(encoding, mark, write):
    rules = sr.load("classic")
    assert list(rules.read(write(f"{mark}{SOLVED}\n".encode(encoding)))) == [rules.parse(SOLVED)]
