"""Gathers the entries that one sentence tells a player about, and sees that their looks can be told apart."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, cycle, product

from ..boards.notation import Notation
from ..lowering.colours import is_dark, name_of_colour
from ..lowering.looks import Look, Mark
from ..lowering.vocabulary import capitalised, filled_in, placeholders_in
from ..rulefile.rulebook import Rulebook
from ..rulefile.wording import Wording
from .fitting import fits, lie_along_a_line
from .marks import LONGEST_PLAIN_LABEL

# Of a list in a sentence, which may be a whole dictionary.
MOST_LISTED = 100
# These have no meaning in a formula, and look like no digit.
_TAG_LETTERS = "efhkmnprtuwy"
# Rules that have no look take these in turn.
_SPARE_COLOURS = "#f0a04b", "#4fb3d9", "#e67aa5", "#8fbf4d", "#a48ae0", "#d9c13b", "#4dc2a3", "#8a8a93"


@dataclass
class Topic:
    """Some entries that have one look and one rule."""

    wordings: list[Wording]
    name: str  # by which messages and hints know them
    rule: str
    label: str  # with letters for its numbers
    look: Look | None  # None if nothing is drawn on their cells
    clue: str | None  # the one whose marks show where they are, if they have no look
    tag: str = ""  # a letter on its marks, if only colour would tell them from another topic's
    is_clue_a_margin: bool = False

    @property
    def first(self) -> Wording:
        return self.wordings[0]

    @property
    def is_of_units(self) -> bool:
        return self.first.entry.kind.section == "units"

    @property
    def colour(self) -> str | None:
        """The colour that a legend shows beside it, if any."""
        return self.look.legend if self.look else None

    def sentence(self) -> str:
        """Return its line in a puzzle's rules, such as `Green line (whisper): Neighbours along it …`."""
        marks = self._marks_in_words()
        if not marks:
            is_named = self.name and self.first.shows_a_formula
            return f"{capitalised(self.name)}: {self.rule}" if is_named else self.rule
        is_named_by_its_marks = not self.first.is_custom and self.name in marks.lower()
        if self.name and not is_named_by_its_marks:
            marks += f" ({self.name})"
        return f"{capitalised(marks)}: {self.rule}"

    def _marks_in_words(self) -> str:
        """Return what a player sees of it, such as `cage marked N×`, or nothing if it is not drawn."""
        if self.is_of_units:
            return ""
        if self.look:
            noun = self.look.name
        elif self.clue and (self.label or self.tag or not self.first.style.description):
            noun = "clue outside" if self.is_clue_a_margin else "clue"
        else:
            return ""
        if self.label and self.tag:
            return f"{noun} marked {self.label} and the letter {self.tag}"
        return f"{noun} marked {self.label or self.tag}" if self.label or self.tag else noun


def topics_of(rulebook: Rulebook, notation: Notation, most_listed: int = MOST_LISTED) -> list[Topic]:
    """Return the topics of some rules, in the order of their first entries."""
    topic_by_key: dict[Hashable, Topic] = {}
    for entry in rulebook.entries:
        topic = _topic_of(Wording(rulebook, notation, entry, most_listed), rulebook)
        is_everywhere = entry.kind.is_everywhere()
        key = topic.name, topic.rule, topic.label, topic.look, topic.clue, topic.first.layer, is_everywhere
        if key in topic_by_key:
            topic_by_key[key].wordings += topic.wordings
        else:
            topic_by_key[key] = topic
    topics = list(topic_by_key.values())
    _give_plain_looks(topics)
    _give_tags([topic for topic in topics if not topic.is_of_units])
    return topics


def _topic_of(wording: Wording, rulebook: Rulebook) -> Topic:
    """Return a topic that has just one entry."""
    entry = wording.entry
    name = (entry.kind.name or "") if entry.keyword == "custom" else entry.keyword.replace("_", " ")
    look = None if entry.kind.is_everywhere() else wording.look
    # What its marks cannot show is told with its cells' names.
    is_spelled_out = False
    if entry.kind.section == "constraints" and entry.rules and not entry.kind.is_everywhere():
        cells = wording.marked_cells(entry.rules[0])
        is_spelled_out = _hides_something(wording, look)
        if look and not fits(look, rulebook.model.geometry, cells, wording.label()):
            look = None
            is_spelled_out = True
    clue = entry.spread.at if entry.spread and not look else None
    if clue:
        name = entry.kind.name or name
    is_margin = clue is not None and rulebook.clues.given[clue].is_margin
    if is_spelled_out:
        told = wording.statements()
        if entry.kind.description and not wording.is_custom:
            told.insert(0, wording.general())
        return Topic([wording], name, " ".join(told), "", look, clue, is_clue_a_margin=is_margin)
    rule = wording.with_exceptions(wording.general())
    tag = wording.layer if entry.kind.section == "units" else ""
    return Topic([wording], name, rule, wording.general_label(), look, clue, tag, is_margin)


def _hides_something(wording: Wording, look: Look | None) -> bool:
    """Return whether an entry's marks leave out the order of its cells, or its numbers."""
    kind = wording.entry.kind
    cells = wording.entry.rules[0].cells
    if look is not None:
        # A description speaks of its own marks, but a formula takes cells in an order that only some show.
        has_a_start = any(mark.shape in ("arrow", "outside") for mark in look.marks)
        is_out_of_order = wording.shows_a_formula and not has_a_start and list(cells) != sorted(cells)
        return is_out_of_order or not kind.is_shown_by_its_look()
    if wording.entry.spread and wording.entry.spread.clues:
        return False
    shows_the_order = lie_along_a_line(cells) or list(cells) == sorted(cells)
    return not shows_the_order or len(wording.label()) > LONGEST_PLAIN_LABEL


def _give_plain_looks(topics: Sequence[Topic]) -> None:
    """Give a look to each topic that has cells of its own, and nothing yet that shows them."""
    spare_colours = cycle(_SPARE_COLOURS)
    for topic in topics:
        entry = topic.first.entry
        is_shown_by_a_clue = entry.spread is not None and bool(entry.spread.clues)
        if topic.look or topic.is_of_units or is_shown_by_a_clue or entry.kind.is_everywhere():
            continue
        colour = topic.first.style.colour or next(spare_colours)
        groups = [
            wording.marked_cells(rule) or rule.cells
            for wording in topic.wordings
            for rule in wording.entry.rules
        ]
        nouns = {"line from a dot" if lie_along_a_line(cells) else "outline" for cells in groups}
        topic.look = Look(
            " or ".join(sorted(nouns)), (Mark("plain", colour),), colour, name_of_colour(colour)
        )


def _give_tags(topics: Sequence[Topic]) -> None:
    """Give a letter to each topic whose marks look like another's in black and white."""
    drawn = [topic for topic in topics if topic.look or topic.clue]
    # The rules of one clue all hold at each of its marks, so they need not be told apart.
    forms = {_identity(topic): _form(topic) for topic in drawn}
    form_counts = Counter(forms.values())
    tags = _tags()
    tag_of: dict[Hashable, str] = {}
    # In this order a rule has the same tag in all the puzzles of a sheet.
    for topic in sorted(drawn, key=lambda topic: (topic.name, topic.rule)):
        identity = _identity(topic)
        if form_counts[forms[identity]] == 1 or _is_well_known(topic):
            continue
        if identity not in tag_of:
            tag_of[identity] = next(tags)
        topic.tag = tag_of[identity]


def _is_well_known(topic: Topic) -> bool:
    """Return whether its marks mean just what every player takes them to, as a plain black dot does."""
    kind = topic.first.entry.kind
    has_usual_look = topic.look is not None and topic.colour is None
    return has_usual_look and not kind.description and not kind.layer and kind.is_shown_by_its_look()


def _identity(topic: Topic) -> Hashable:
    return topic.clue or id(topic)


def _form(topic: Topic) -> Hashable:
    """Return all that can be seen of a topic's marks without colour."""
    if topic.look is None:
        return topic.is_clue_a_margin
    shapes = tuple((mark.shape, mark.on, mark.fill and is_dark(mark.fill)) for mark in topic.look.marks)
    pattern = topic.first.style.label_pattern or ""
    fixed_text = filled_in(pattern, dict.fromkeys(placeholders_in(pattern), ""))
    signs = "".join(character for character in fixed_text if not character.isdigit())
    return shapes, signs, topic.first.entry.kind.runs_diagonally


def _tags() -> Iterator[str]:
    """Yield each of the letters, then each two of them, and so on."""
    for length in count(1):
        yield from map("".join, product(_TAG_LETTERS, repeat=length))
