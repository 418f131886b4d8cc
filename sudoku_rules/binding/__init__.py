"""Holds boards to clues and entries that come as data, without compiling a ruleset for each.

`data.py` turns such data into the keys of a rule file. `stencils.py` lowers an entry once for every group of
one length. `one_board.py` lays those stencils over a puzzle's groups, and `many_boards.py` has the kernel do
so for a batch. Whatever they are not sure of is compiled in full, and that has the last word.
"""
