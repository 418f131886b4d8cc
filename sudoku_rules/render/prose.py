"""Tells a player the rules of a puzzle, to go with its picture or in place of one."""

import sys
from collections.abc import Iterator, Sequence
from functools import cache

from ..boards.notation import Notation
from ..boards.reading import Reading
from ..engine.python import changed_clues, filled_in
from ..errors import BoardError, counted, listed, printable
from ..grid.alphabet import BLANK
from ..grid.geometry import Cell
from ..grid.slots import Candidate
from ..lowering.clues import NO_MARK, NO_NUMBER, Clue
from ..lowering.context import MAIN_LAYER_NAME
from ..lowering.kind import UnitKind
from ..lowering.vocabulary import Vocabulary
from ..rulefile.rulebook import Rulebook
from ..rulefile.source import bundled, bundled_names
from ..rulefile.wording import vocabulary_of_layer
from .clues import clue_looks
from .terminal import draw_words
from .topics import MOST_LISTED, Topic, topics_of

# Each line of a puzzle's rules, with the colour of the marks that it is about, if that matters.
Legend = dict[str, str | None]

# More symbols than this that count up are named by their ends.
_MOST_SYMBOLS_NAMED = 3
_MOST_KINDS_IN_A_TITLE = 2
_ON_FORMULAS = "In a formula, v is the values of the cells in order, and a, b, c and d are the first four."


def title_of(rulebook: Rulebook) -> str | None:
    """Return a puzzle's name. If it has only that of a bundled ruleset, this says what it adds to that."""
    spec = rulebook.spec
    name: str | None = spec.get("name")
    if not name or not spec.settings["name"].location.document.is_bundled:
        return name
    of_the_genre = {keyword for keyword, part in spec.define.items() if part.location.document.is_bundled}
    of_the_genre.update(rulebook.look.kinds)
    additions = [
        "more rules" if entry.keyword == "custom" else entry.keyword.replace("_", " ")
        for entry in rulebook.entries
        if not entry.location.document.is_bundled and entry.keyword not in (*of_the_genre, "boxes")
    ]
    if not additions:
        return name
    names = list(dict.fromkeys(additions))
    return f"{name} with {listed(names) if len(names) <= _MOST_KINDS_IN_A_TITLE else 'more rules'}"


# Beside a picture


def rules_in_words(rulebook: Rulebook, notation: Notation, topics: Sequence[Topic]) -> Legend:
    """Return the lines that a player needs with the picture: the setter's prose, and each different rule."""
    opening = [*_prose(rulebook), *_on_symbols(rulebook, notation, topics), *_on_units(rulebook, topics)]
    legend: Legend = dict.fromkeys(opening)
    for topic in topics:
        if not topic.is_of_units:
            legend[topic.sentence()] = topic.colour
    return legend | dict.fromkeys(_closing(rulebook, topics))


def _prose(rulebook: Rulebook) -> list[str]:
    """Return the lines of the file's description. That of a bundled ruleset only sums up its entries."""
    prose: str = rulebook.spec.get("description") or ""
    if not prose or (prose in _bundled_descriptions() and not rulebook.clues.missing):
        return []
    return [line for line in prose.splitlines() if line.strip()]


@cache
def _bundled_descriptions() -> set[str]:
    """Return what the bundled rulesets say of themselves, which a file that was converted from one keeps."""
    return {bundled(name).document.data["description"] for name in bundled_names()}


def _on_symbols(rulebook: Rulebook, notation: Notation, topics: Sequence[Topic]) -> Iterator[str]:
    """Yield what goes into a cell in each layer, and what that counts as."""
    for layer in (MAIN_LAYER_NAME, *rulebook.model.layers):
        vocab = vocabulary_of_layer(rulebook, notation, layer, most_listed=sys.maxsize)
        choice = _choice_of_symbols(vocab)
        if layer == MAIN_LAYER_NAME:
            cell = "white cell" if vocab.geometry.holes else "cell"
            yield f"Fill each {cell} with {choice}."
        else:
            yield f"Also give each cell its {layer}: {choice}."
        wordings = [each for topic in topics for each in topic.wordings if each.layer == layer]
        if not vocab.are_numbers and any(each.needs_values for each in wordings):
            yield _on_values(vocab)


def _choice_of_symbols(vocab: Vocabulary) -> str:
    """Return words such as `a digit from 1 to 9`, or `0 (empty) or 1 (shaded)`."""
    symbols = vocab.spelling
    values = vocab.alphabet.values
    counts_up = vocab.are_numbers and values == tuple(range(values[0], values[0] + len(values)))
    if counts_up and len(symbols) > _MOST_SYMBOLS_NAMED and not vocab.appearances:
        return f"a {vocab.symbol} from {symbols[0]} to {symbols[-1]}"
    return vocab.symbols(vocab.alphabet.symbols, "or")


def _on_values(vocab: Vocabulary) -> str:
    """Return the sentence that says which number each symbol stands for."""
    pairs = zip(vocab.spelling, vocab.alphabet.values, strict=True)
    meanings = [f"{symbol} is {value}" for symbol, value in pairs if symbol != str(value)]
    return f"As values, {vocab.listed(meanings)}."


def _on_units(rulebook: Rulebook, topics: Sequence[Topic]) -> Iterator[str]:
    """Yield one sentence for the units of each layer, and then any description that a unit has."""
    units = [topic for topic in topics if topic.is_of_units]
    plain_units = [topic.first for topic in units if not topic.first.style.description]
    for layer in dict.fromkeys(wording.layer for wording in plain_units):
        wordings = [wording for wording in plain_units if wording.layer == layer]
        kinds = [wording.entry.kind for wording in wordings]
        nouns = dict.fromkeys(kind.noun for kind in kinds if isinstance(kind, UnitKind))
        vocab = wordings[0].vocab
        yield wordings[0].in_its_layer(f"No {vocab.symbol} repeats in {vocab.listed(nouns, 'or')}.")
    yield from (topic.rule for topic in units if topic.first.style.description)
    for wording in (wording for topic in units for wording in topic.wordings):
        rules = wording.entry.rules
        if wording.entry.keyword == "boxes" and rules and rules[0].cells not in rulebook.model.boxes:
            yield f"{wording.statements()[0]} They are not drawn, but count as boxes too."
    grid_count = len(rulebook.model.geometry.grids)
    if grid_count > 1:
        yield f"Each of the {grid_count} grids has its own rows and columns."


def _closing(rulebook: Rulebook, topics: Sequence[Topic]) -> Iterator[str]:
    if any(topic.first.shows_a_formula for topic in topics):
        yield _ON_FORMULAS
    if rulebook.clues.missing:
        yield f"A puzzle must also give the {listed(rulebook.clues.missing, most=MOST_LISTED)}."


# In place of a picture


def describe(rulebook: Rulebook, notation: Notation, puzzle: Reading) -> str:
    """Return all that is needed to solve a puzzle. The rule file's givens are added to its own."""
    if changed_clues(puzzle.codes, rulebook.model.start):
        raise BoardError("the puzzle changes a given of its rules; `validate` says which")
    givens = filled_in(puzzle.codes, rulebook.model.start)
    deleted = sorted({*puzzle.deleted, *rulebook.start.deleted})
    topics = topics_of(rulebook, notation, most_listed=sys.maxsize)
    heading = [part for part in (title_of(rulebook), rulebook.spec.get("author")) if part]
    units = [topic for topic in topics if topic.is_of_units]
    paragraphs = [
        [" by ".join(heading)] if heading else [],
        _prose(rulebook),
        [*_on_the_board(rulebook), *_on_symbols(rulebook, notation, topics)],
        [*_on_units(rulebook, topics), *_bullets(units)],
        *([topic.sentence(), *_bullets([topic])] for topic in topics if not topic.is_of_units),
        list(_closing(rulebook, topics)),
        *_on_clues(rulebook, topics),
        [*_on_givens(notation, givens), *_on_deleted(notation, deleted)],
    ]
    return "\n\n".join("\n".join(map(printable, lines)) for lines in paragraphs if lines) + "\n"


def _on_the_board(rulebook: Rulebook) -> Iterator[str]:
    geometry = rulebook.model.geometry
    height, width = geometry.shape
    yield f"The board has {counted(height, 'row')} and {counted(width, 'column')}."
    yield "The cell r1c2 is in row 1 and column 2, counted from the top left."
    if len(geometry.grids) > 1:
        grid_height, grid_width = geometry.size
        corners = listed(geometry.grids, most=sys.maxsize)
        yield f"It is made of {grid_height}x{grid_width} grids, whose top left cells are {corners}."
    if geometry.holes:
        yield f"These cells are black, and stay empty: {listed(sorted(geometry.holes), most=sys.maxsize)}."


def _bullets(topics: Sequence[Topic]) -> list[str]:
    statements = [each for topic in topics for wording in topic.wordings for each in wording.particulars()]
    return [f"- {statement}" for statement in dict.fromkeys(statements)]


def _on_clues(rulebook: Rulebook, topics: Sequence[Topic]) -> Iterator[list[str]]:
    """Yield the lines about each clue and each set of groups that the entries have not spelled out."""
    vocab = vocabulary_of_layer(rulebook, rulebook.notation, MAIN_LAYER_NAME, most_listed=sys.maxsize)
    for name, look in clue_looks(rulebook, topics).items():
        clue = rulebook.clues.given.get(name)
        if name in rulebook.model.groups and (clue is None or clue.stated_groups or look != "large"):
            groups = rulebook.model.groups[name].items()
            yield [f"The {name}:", *(f"- {group.label}: {vocab.cells(cells)}" for group, cells in groups)]
        elif clue and not clue.is_margin:  # each mark of a margin has a statement of its own
            signs = f"{NO_MARK} is none"
            if NO_NUMBER in clue.marks.values():
                signs += f" and {NO_NUMBER} has no number"
            yield [
                f"The grid of clues named {name}, in which {signs}:",
                *_rows_of_marks(rulebook, clue),
            ]


def _rows_of_marks(rulebook: Rulebook, clue: Clue) -> list[str]:
    height, width = rulebook.model.geometry.shape
    widest = max(map(len, clue.marks.values()), default=1)
    return [
        " ".join(clue.marks.get(Cell(row, column), NO_MARK).rjust(widest) for column in range(width))
        for row in range(height)
    ]


def _on_deleted(notation: Notation, deleted: Sequence[Candidate]) -> Iterator[str]:
    for slot, code in deleted:
        yield f"{notation.slots.cell[slot]} is not {notation.symbol_at(slot, code)}."


def _on_givens(notation: Notation, givens: bytes) -> list[str]:
    """Return the lines that show the board as a player gets it."""
    blank = notation.alphabet.blank if notation.alphabet.blanks else "."
    signs = [f"{blank} is still to be filled"]
    if notation.geometry.holes:
        signs.append("# is black")
    if notation.layers:
        signs.append(f"a whole cell is written as {'/'.join(['symbol', *notation.layers])}")
    has_givens = any(code != BLANK for code in givens)
    opening = "The givens must stay" if has_givens else "Nothing is given"
    grid = draw_words(notation.geometry, boxes=(), words=notation.spell(givens, blank), marked=())
    return [f"{opening}. In this grid, {listed(signs)}:", *grid.splitlines()]
