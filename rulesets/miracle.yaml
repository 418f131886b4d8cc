name: Miracle sudoku
description: Anti-knight, anti-king and non-consecutive together.
extends: classic
constraints: [anti_knight, anti_king, non_consecutive]
