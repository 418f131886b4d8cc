"""Many boards that are in memory: lists, NumPy arrays and Arrow columns.

A column is any of those, with one board to an item. `judging` is the way in: `columns` cuts a batch into
chunks, `packing` lays each out for an engine, and `joining` puts their verdicts together.
"""
