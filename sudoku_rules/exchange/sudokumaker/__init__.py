"""The format of SudokuMaker. `importer.read` goes by its table of constraint types."""
