"""Reads rule files, dicts and f-puzzles, and compiles them."""
