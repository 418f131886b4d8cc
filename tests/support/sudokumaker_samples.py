"""Puzzles in the formats of SudokuMaker and SudokuPad."""

LOW, MIDDLE, HIGH = 0b1110, 0b1110000, 0b1110000000
ROW = [[0, 1, 2]]
SHORTHAND = (
    "{ce:[[{v:1},],[,]],re:[],ca:[{ce:[[0,1],[1,1]],v:3,unique:t},"
    "{v:'title: It\\'s, [a]: pair'}],l:[{c:#0,th:1.5},{c:1e5e55}]}"
)


def maker(*constraints, **keys):
    data = {"type": "custom", "cells": [{}] * 81, "constraints": list(constraints), **keys}
    return {"formatVersion": "1.5.0", "puzzle": data}


def clue(place, value, **keys):
    return {"clues": [{"outerCell": place, "value": value, **keys}]}


# The type, its keys, then the top left corner of a board that passes and of one that fails.
TYPES = [
    (1, {"regions": [0, 0] + [-1] * 79}, "1 2 1", "1 1"),
    (2003, {}, "1 2 / 2 1", "1 2 / 1"),
    (10, {}, "1 1 / 1 2", "1 / . 1"),
    (11, {}, "1 / . 1", ". . . . . . . . 1 / . . . . . . . 1"),
    (12, {}, "1 . 1", "1 / . 1"),
    (13, {}, "1 / . 1", "1 / . . 1"),
    (14, {}, "1 . . . 1", "1 . . 1"),
    (15, {}, "1 3", "1 2"),
    (16, {"groups": [LOW, HIGH]}, "1 4 / 5 9", "1 4 / 5 6"),
    (100, {"cells": [9]}, "1 / 2", "2 / 1"),
    (101, {"cells": [9]}, "2 / 1", "1 / 2"),
    (102, {"cells": [0]}, "5 4", "5 6"),
    (103, {"cells": [0]}, "5 6", "5 4"),
    (200, {"clues": [{"edge": 1, "value": 2}], "negative": []}, "1 3", "1 2"),
    (200, {"clues": [{"edge": 1, "value": 2}], "negative": [2]}, "1 3 4", "1 3 5"),
    (201, {"clues": [{"edge": 9, "value": 3}], "negative": []}, "1 / 3", "1 / 2"),
    (201, {"clues": [], "negative": [3]}, "1 2", "3 1"),
    (202, {"clues": [{"edge": 1, "value": 5}], "negative": []}, "1 4", "1 9"),
    (202, {"clues": [], "negative": [10]}, "1 4", "1 9"),
    (300, {"thermometers": ROW}, "1 2 3", "1 2 2"),
    (300, {"thermometers": ROW, "slow": True}, "1 2 2", "1 2 1"),
    (301, {"cages": [{"cells": [0, 1], "value": 4}]}, "1 3", "1 2"),
    (301, {"cages": [{"cells": [0, 1], "value": 0}]}, "1 3", "2 2"),
    (302, {"groups": ROW}, "4 4 4", "4 4 5"),
    (303, {"clues": [{"corner": 11, "digits": [1, 9]}]}, "1 2 / 3 9", "1 2 9 / 3 4"),
    (304, {"cages": [{"cells": [0, 1, 2], "value": "1502"}]}, "5 3 3", "5 3 2"),
    (305, {"cells": [0, 2]}, "1 1 2", "1 2 1"),
    (306, {"cells": [0, 1, 2]}, "2 1 2", "2 1 3"),
    (400, {"lines": [[0, 1], [1, 2]]}, "1 3 2", "1 2 1"),
    (401, {"lines": ROW, "minDifference": 4}, "1 5 9", "1 5 8"),
    (402, {"lines": ROW}, "1 2 1", "1 2 3"),
    (403, {"lines": ROW}, "1 2 3", "1 3 2"),
    (404, {"lines": [[1, 2, 3]]}, ". 1 4 5", ". 1 4 6"),
    (404, {"lines": [[1, 2, 3], [2, 11]]}, ". 1 4 7 / . . 2", ". 1 4 5 / . . 2"),
    # Each of these meets r1c3 twice: at its end, at its start, and on a loop.
    (404, {"lines": [[3, 2, 1, 10, 2]]}, ". 2 1 6 / . 3", ". 2 1 7 / . 3"),
    (404, {"lines": [[2, 1, 10, 2, 3]]}, ". 2 1 6 / . 3", ". 2 1 7 / . 3"),
    (404, {"lines": [[3, 2, 1, 10, 2, 3]]}, ". 2 1 6 / . 3", ". 2 1 7 / . 3"),
    (404, {"lines": [[2, 3, 12, 11]], "singleRegionTotals": True}, ". . 1 3 / . . 6 4", ". . 1 3 / . . 6 5"),
    (405, {"lines": ROW}, "7 5 3", "7 5 4"),
    (406, {"lines": ROW, "groups": [LOW, MIDDLE, HIGH]}, "1 9 5", "1 9 3"),
    (407, {"lines": ROW}, "7 8 2", "7 4 2"),
    (408, {"bulbsWithArrows": [{"bulbCells": [1, 0], "arrows": [[1, 2, 3]]}]}, "1 2 5 7", "2 1 5 7"),
    (409, {"lines": ROW}, "2 7 5", "2 7 6"),
    (500, clue(3, 5, diagonal=1), ". 2 / 3", ". 2 / 4"),
    (
        500,
        clue(7, 5, diagonal=-1),
        ". . . . . . . 2 / . . . . . . . . 3",
        ". . . . . . . 2 / . . . . . . . . 4",
    ),
    (501, clue(11, 0), "1 9 2 3 4 5 6 7 8", "1 2 9 3 4 5 6 7 8"),
    (502, clue(1, 7), "2 / 5", "2 / 6"),
    (503, clue(21, 1), ". . . . . . . . 9", "9 2 3 4 5 6 7 8 1"),
    (504, clue(11, 8), "2 8", "2 7"),
    (600, {"cells": [0]}, "2 / 1", "2 / 3"),
    (601, {"cells": [0]}, "3 . 1", "3 . 2"),
]
