"""Makes new puzzles, and killers."""
