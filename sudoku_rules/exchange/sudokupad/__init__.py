"""SudokuPad's own format, scl, which `importer.read` reads and `exporter.write` writes."""
