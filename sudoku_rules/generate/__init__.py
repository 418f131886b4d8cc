"""Makes new puzzles, with their clues."""
