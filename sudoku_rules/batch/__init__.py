"""Many boards that are in memory: lists, NumPy arrays and Arrow columns."""
