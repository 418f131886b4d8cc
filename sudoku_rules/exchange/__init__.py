"""The formats of f-puzzles, SudokuMaker and SudokuPad, and their links."""
