name: Non-consecutive sudoku
description: Orthogonal neighbours do not differ by 1.
extends: classic
constraints: [non_consecutive]
