"""Reads rule files, dicts and other programs' puzzles, and compiles them."""
