"""One board: text, lists and arrays to a reading.

Text is read by a `Form`. `lines` and `cleaning` cut a line into words, `rows` and `one_line` say what it is
under the form, and `grids` gathers the rows. `loose/` tries each form where none is known. `items` turns what
comes out into codes.
"""
