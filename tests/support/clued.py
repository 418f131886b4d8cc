"""Random killers and jigsaws, and a plain checker for them."""

from support.samples import box_shape, solved_grid

LABELS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"


def beside(cell, size):
    row, column = divmod(cell, size)
    steps = (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)
    return [r * size + c for r, c in steps if 0 <= r < size and 0 <= c < size]


def random_killer(rng, size=9):
    """A flat solution, the number of each cell's cage, and each cage's sum in its first cell or else -1."""
    solution = [value for row in solved_grid(size, rng) for value in row]
    labels, sums = [-1] * size**2, [-1] * size**2
    for first in range(size**2):
        if labels[first] >= 0:
            continue
        label, cage = max(labels) + 1, [first]
        labels[first] = label
        for _ in range(rng.choice([1, 2, 2, 3, 4])):
            taken = {solution[cell] for cell in cage}
            free = [n for c in cage for n in beside(c, size) if labels[n] < 0 and solution[n] not in taken]
            if free:
                cage.append(rng.choice(free))
                labels[cage[-1]] = label
        sums[first] = sum(solution[cell] for cell in cage)
    return solution, labels, sums


def boxes_map(size):
    height, width = box_shape(size)
    return [cell // size // height * height + cell % size // width for cell in range(size**2)]


def random_jigsaw(rng, size=9):
    """A flat solution and the number of each cell's region. Cells with one value swap their boxes."""
    solution = [value for row in solved_grid(size, rng) for value in row]
    labels = boxes_map(size)
    for _ in range(size):
        value = rng.randint(1, size)
        one, other = rng.sample([cell for cell in range(size**2) if solution[cell] == value], 2)
        labels[one], labels[other] = labels[other], labels[one]
    return solution, labels


def groups_in(labels):
    groups = {}
    for cell, label in enumerate(labels):
        if label >= 0:
            groups.setdefault(label, []).append(cell)
    return list(groups.values())


def packed(labels):
    return "".join("." if label < 0 else LABELS[label] for label in labels)


def spaced(numbers):
    return " ".join("." if number < 0 else str(number) for number in numbers)


def names(cells, size=9):
    return " ".join(f"r{cell // size + 1}c{cell % size + 1}" for cell in cells)


def plain_status(board, labels, sums=None, size=9):
    """The status of a flat board with 0 for a blank: as a killer, or with no sums as a jigsaw."""
    rows = [range(start, start + size) for start in range(0, size**2, size)]
    columns = [range(start, size**2, size) for start in range(size)]
    groups = groups_in(labels)
    totals = [(cage, sums[cell]) for cage in groups for cell in cage if sums and sums[cell] >= 0]
    has_a_stray_sum = sums and any(total >= 0 > label for total, label in zip(sums, labels, strict=True))
    if has_a_stray_sum or any(len(group) > size for group in groups):
        return "malformed"
    for cage, total in totals:
        if not sum(range(1, len(cage) + 1)) <= total <= sum(range(size - len(cage) + 1, size + 1)):
            return "malformed"
    for unit in rows + columns + groups + (groups_in(boxes_map(size)) if sums else []):
        values = [board[cell] for cell in unit if board[cell]]
        if len(set(values)) < len(values):
            return "invalid"
    for cage, total in totals:
        if not sum(board[cell] or 1 for cell in cage) <= total <= sum(board[cell] or size for cell in cage):
            return "invalid"
    return "solved" if all(board) else "incomplete"
