"""The format of f-puzzles. `importer.read` and `exporter.write` both go by `table.KEYS`."""
