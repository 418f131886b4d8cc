"""Board files. Each format is a module with `pieces(file)`, and a line in `board_file.FORMATS`.

A piece can be read by itself, on any thread or machine, and yields the same Record whatever its format.
"""
