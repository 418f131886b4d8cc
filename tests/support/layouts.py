"""Boards written in random combinations of titles, labels, borders, separators, notes and blank rows."""

from dataclasses import dataclass
from math import isqrt
from string import ascii_uppercase

from support.samples import solved_grid

TITLES = [
    "Grid {n}",
    "Grid {n:04}",
    "basic_16x16",
    "sudoku_9x9_{n}",
    "{size}x{size}",
    "{size} {size}",
    "2026-03-1{n}",
    "1{n}/03/2026",
    "800x600:24 JPG",
    "the big one from last weekend",
    "Daily Puzzle Number {n}",
    "LEVEL {n} OF THE BOOK",
    "*" * 72 + "\nResult\n" + "*" * 72,
    "== Round {n} ==",
    "# a comment",
    "Made by hand\nwith 3 ideas in 20 minutes",
]
NOTES = ["  <- look here", "  # 1 2 3", " // checked twice", "   (3 left)", "  [hard]", "   ✓"]
FOOTERS = ["took 12 ms", "(30 clues)", "Rating: 7.5", "*" * 60]
# For each way to part the cells: what stands between two, between two boxes, and at each end of a row.
SEPARATORS = [
    ("", "", "", ""),
    ("", " ", "", ""),
    ("", "|", "", ""),
    ("", "|", "|", "|"),
    (" ", " ", "", ""),
    (" ", "  ", "  ", ""),
    ("  ", "  ", "", " "),
    (" ", " | ", "", ""),
    (" ", " | ", "| ", " |"),
    (" ", " │ ", "║ ", " ║"),
    (",", ",", "", ""),
    (", ", ", ", "[", "],"),
    (",", ",", "{", "},"),
    (";", ";", "", ""),
    ("\t", "\t", "", ""),
    ("\t", "\t", "", "\t"),
    (" | ", " | ", "| ", " |"),
    (" & ", " & ", "", r" \\"),
]
LABELS = ["{n}", "{m}", "{letter}", "r{n}", "R{n:02}", "Row {n}:", "Row {n}", "{n}.", "{n})", "{n}:", "{n} |"]
BORDERS = ["", "+-----+-----+", "-" * 40, "=" * 21, "├───┼───┤", "+–––+–––+", "------+------", "~~ ~~ ~~"]
BLANKS = ".", "0", "_", "-", "*"


@dataclass
class Style:
    """One combination. It is drawn from a random generator, for an alphabet."""

    symbols: list
    between: str
    between_boxes: str
    start: str
    end: str
    blank: str
    label: str | None
    has_header: bool
    border: str | None
    has_frame: bool
    title: str | None
    has_notes: bool
    footer: str | None

    @classmethod
    def random(cls, symbols, rng):
        packs = all(len(symbol) == 1 for symbol in symbols)
        between, between_boxes, start, end = rng.choice([each for each in SEPARATORS if packs or each[0]])
        has_fields = between.strip(" ") in (",", ";", "\t", "|")
        blanks = [blank for blank in BLANKS if blank not in symbols]
        labels = [label for label in LABELS if len(symbols) <= len(ascii_uppercase) or "letter" not in label]
        if has_fields:
            labels = [label for label in labels if "|" not in label]
        label = rng.choice(labels) if rng.random() < 0.4 and start not in ("[", "{") else None
        border = rng.choice(BORDERS) if rng.random() < 0.5 else None
        return cls(
            symbols,
            between,
            between_boxes,
            start,
            end,
            blank=rng.choice([*blanks, "", ""] if has_fields else blanks),
            label=label,
            has_header=bool(label) and bool(between) and rng.random() < 0.5,
            border=border,
            has_frame=bool(border) and rng.random() < 0.5,
            title=rng.choice(TITLES) if rng.random() < 0.6 else None,
            has_notes=rng.random() < 0.3,
            footer=rng.choice(FOOTERS) if rng.random() < 0.2 else None,
        )

    @property
    def box_height(self):
        size = len(self.symbols)
        return max(side for side in range(1, isqrt(size) + 1) if size % side == 0)

    def row(self, items, label):
        box_width = len(self.symbols) // self.box_height
        boxes = [self.between.join(items[at : at + box_width]) for at in range(0, len(items), box_width)]
        text = self.between_boxes.join(boxes)
        if label is None:
            return f"{self.start}{text}{self.end}"
        if self.between.strip(" "):  # the label has a field of its own
            return f"{self.start}{label}{self.between}{text}{self.end}"
        return f"{label} {self.start}{text}{self.end}"

    def row_lines(self, rows, rng):
        """Return a line for each row. A row has a symbol or None for each cell."""
        lines = []
        for m, row in enumerate(rows):
            label = self.label and self.label.format(n=m + 1, m=m, letter=ascii_uppercase[m % 26])
            text = self.row([self.blank if item is None else item for item in row], label)
            has_note = self.has_notes and rng.random() < 0.3
            lines.append(text + rng.choice(NOTES) if has_note else text)
        return lines

    def record(self, row_lines, number):
        """Return the text of a grid, given the lines of its rows, with all that stands around it."""
        size = len(self.symbols)
        lines = [self.title.format(n=number, size=size)] if self.title else []
        if self.has_header:
            lines.append(self.row([str(n + 1) for n in range(size)], label=""))
        for m, line in enumerate(row_lines):
            starts_a_band = m % self.box_height == 0 and (m > 0 or self.has_frame)
            if starts_a_band and self.border is not None:
                lines.append(self.border)
            lines.append(line)
        if self.has_frame:
            lines.append(self.border)
        if self.footer:
            lines.append(self.footer)
        return "\n".join(lines) + "\n"


def random_rows(symbols, rng):
    """Return the rows of a board that breaks no rule. It is full, or has blanks and perhaps a row of them."""
    rows = [[symbols[value - 1] for value in row] for row in solved_grid(len(symbols), rng)]
    if rng.random() < 0.4:
        return rows
    corner = rows[0][0]
    rows = [[item if rng.random() < 0.6 else None for item in row] for row in rows]
    # A first column that is empty, or that counts up, could be a spreadsheet's margin.
    rows[0][0], rows[1][0] = corner, None
    if rng.random() < 0.3:
        rows[rng.randrange(2, len(rows) - 1)] = [None] * len(rows)
    return rows
