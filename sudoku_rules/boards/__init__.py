"""Turns text, lists, arrays and files into cell codes."""
