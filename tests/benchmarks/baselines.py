"""The usual ways to check a board, written as people write them."""


def one_pass_sets(board):
    rows = [set() for _ in range(9)]
    columns = [set() for _ in range(9)]
    boxes = [set() for _ in range(9)]
    for r in range(9):
        for c in range(9):
            symbol = board[r][c]
            if symbol == ".":
                continue
            box = r // 3 * 3 + c // 3
            if symbol in rows[r] or symbol in columns[c] or symbol in boxes[box]:
                return False
            rows[r].add(symbol)
            columns[c].add(symbol)
            boxes[box].add(symbol)
    return True


def three_pass_sets(board):
    def has_no_repeat(cells):
        filled = [symbol for symbol in cells if symbol != "."]
        return len(set(filled)) == len(filled)

    corners = [(r, c) for r in (0, 3, 6) for c in (0, 3, 6)]
    return (
        all(map(has_no_repeat, board))
        and all(map(has_no_repeat, zip(*board)))  # noqa: B905
        and all(has_no_repeat(s for row in board[r : r + 3] for s in row[c : c + 3]) for r, c in corners)
    )


def one_pass_bitmasks(board):
    rows, columns, boxes = [0] * 9, [0] * 9, [0] * 9
    for r in range(9):
        for c in range(9):
            if board[r][c] == ".":
                continue
            bit, box = 1 << int(board[r][c]), r // 3 * 3 + c // 3
            if (rows[r] | columns[c] | boxes[box]) & bit:
                return False
            rows[r] |= bit
            columns[c] |= bit
            boxes[box] |= bit
    return True


def numba_loop(box):
    """The one-pass bitmask loop over an array of boards, compiled with the size as a constant."""
    import numba
    import numpy as np

    size = box * box
    mask = np.uint32 if size < 32 else np.uint64

    @numba.njit(boundscheck=False)
    def check(boards):
        valid = np.ones(len(boards), np.bool_)
        rows = np.empty(size, mask)
        columns = np.empty(size, mask)
        boxes = np.empty(size, mask)
        for index in range(len(boards)):
            for i in range(size):
                rows[i] = columns[i] = boxes[i] = 0
            is_valid = True
            for r in range(size):
                for c in range(size):
                    value = boards[index, r * size + c]
                    if value == 0:
                        continue
                    bit, b = mask(1) << mask(value), r // box * box + c // box
                    if (rows[r] | columns[c] | boxes[b]) & bit:
                        is_valid = False
                        break
                    rows[r] |= bit
                    columns[c] |= bit
                    boxes[b] |= bit
                if not is_valid:
                    break
            valid[index] = is_valid
        return valid

    return check
