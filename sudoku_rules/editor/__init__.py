"""The page of `sudoku-rules edit`, and its server. The page's own files are in `page/`."""
