"""Draws boards and rules, for terminals and as SVG."""
