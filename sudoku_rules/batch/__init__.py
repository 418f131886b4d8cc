"""Many boards that are in memory: lists, NumPy arrays and Arrow columns.

A `column` is any of those, with one board to an item. `judging` cuts a column into chunks, `chunks` judges
one, and `packing` lays its boards out for an engine.
"""
