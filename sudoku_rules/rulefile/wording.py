"""Words one entry for a player: its rule once, and then with its own cells and numbers."""

from collections.abc import Mapping
from functools import cached_property

from ..boards.notation import Notation
from ..grid.geometry import Group
from ..lowering.context import MAIN_LAYER_NAME
from ..lowering.kind import Kind
from ..lowering.looks import Look
from ..lowering.styles import Style
from ..lowering.vocabulary import (
    Vocabulary,
    as_sentence,
    capitalised,
    filled_in,
    placeholders_in,
    spelled_argument,
)
from ..report import Rule
from .entries import Entry
from .rulebook import Rulebook

# In a rule that is told once for all its clues, this stands for their one number.
_THE_NUMBER = "N"
_NO_STYLE = Style.model_construct()


def vocabulary_of_layer(rulebook: Rulebook, notation: Notation, layer: str, most_listed: int) -> Vocabulary:
    """Return the vocabulary for the rules of one layer, whose boards are spelled as a notation has them."""
    model = rulebook.model
    layer_number = [MAIN_LAYER_NAME, *model.layers].index(layer)
    return Vocabulary(
        alphabet=model.alphabets[layer_number],
        spelling=notation.alphabets[layer_number].symbols,
        layer=layer,
        appearances=rulebook.look.appearances(layer),
        geometry=model.geometry,
        boxes=model.boxes,
        most_listed=most_listed,
        declared_names=(*model.groups, *rulebook.clues.names),
    )


class Wording:
    """One entry, as a player is told it and shown it."""

    def __init__(self, rulebook: Rulebook, notation: Notation, entry: Entry, most_listed: int) -> None:
        self.entry = entry
        self.layer = entry.kind.layer or MAIN_LAYER_NAME
        self.vocab = vocabulary_of_layer(rulebook, notation, self.layer, most_listed).of_entry(entry.spread)
        self.style = _style_of(entry, rulebook.look.kinds.get(entry.keyword, _NO_STYLE))
        # A custom rule is a Style, and it alone has no words of its own.
        self.is_custom = isinstance(entry.kind, Style)
        self._numbers = _numbers_of(entry)
        # Words about a key, such as a cage's sum, do not suit an entry that leaves it out.
        left_out = keys_left_out(entry)
        for key in ("description", "label_pattern"):
            if not left_out.isdisjoint(placeholders_in(getattr(self.style, key) or "")):
                self.style = self.style.model_copy(update={key: None})

    @property
    def shows_a_formula(self) -> bool:
        return self.is_custom and not self.style.description

    @property
    def has_its_own_description(self) -> bool:
        """Whether it is of a built-in kind, and yet the file has described it."""
        return not self.is_custom and bool(self.style.description)

    @property
    def needs_values(self) -> bool:
        """Whether a player must know which number each symbol stands for."""
        return self.entry.kind.needs_values(self.vocab)

    def marked_cells(self, rule: Rule) -> Group:
        """Return the places on which one of the entry's rules is drawn."""
        return self.style.marked_cells(self.vocab.geometry, rule.cells)

    @cached_property
    def look(self) -> Look | None:
        """How the entry is drawn, if its kind or its file says so."""
        return self.style.applied_to(None if self.is_custom else self.entry.kind.entry_look())

    def label(self) -> str:
        """Return the text on the entry's marks."""
        if self.style.label_pattern is None:
            return self.entry.label(self.vocab.spell)
        return filled_in(self.style.label_pattern, self._numbers)

    def general_label(self) -> str:
        """Return the label with letters for its numbers, such as `N×`. A built-in kind's may need none."""
        if self.style.label_pattern is not None:
            return filled_in(self.style.label_pattern, self._letters)
        if self.shows_a_formula:
            return " ".join(self.entry.arguments)
        if self.is_custom:
            return " ".join(self._letters.values())
        return (
            " ".join(self._letters[name] for name in sorted(self._told_names)) if self._shows_numbers else ""
        )

    def general(self) -> str:
        """Return the rule as it is told once for all the entries that are like this one."""
        if self.is_custom and self.entry.kind.is_everywhere():
            return self._custom_statement()
        if self.style.description:
            description = as_sentence(filled_in(self.style.description, self._letters))
            return self._in_its_groups(description) if self.is_custom else description
        return self.in_its_layer(self.entry.kind.general(self.vocab))

    def statements(self) -> list[str]:
        """Return the sentences that give the entry's own cells and numbers. Some rules have none to give."""
        kind = self.entry.kind
        if not self.is_custom:
            return [self.in_its_layer(each) for each in kind.statements(self.vocab, self.entry.rules)]
        return [] if kind.is_everywhere() else [self._custom_statement()]

    def particulars(self) -> list[str]:
        """Return the statements as they stand below the general rule, which they need not repeat."""
        if self.entry.kind.is_everywhere():
            return []
        lines = self.statements()
        if self.is_custom and not self._told_names:
            lines = [", with ".join(filter(None, [self._own_cells(), self._untold_settings()]))]
        if self.style.draw_on and (marked := self.marked_cells(self.entry.rules[0])):
            return [f"{line} (marked on {self.vocab.cells(marked)})" for line in lines]
        return lines

    def for_a_hint(self, rule_name: str) -> str:
        """Return the rule with its own cells and numbers. One that has cells starts with its name."""
        if self.entry.kind.is_everywhere():
            is_named = self.shows_a_formula and self.entry.kind.name
            rule = self.with_exceptions(self.general())
            return f"{capitalised(rule_name)}: {rule}" if is_named else rule
        if not self.is_custom:
            return f"{capitalised(rule_name)}: {' '.join(self.statements())}"
        subject = capitalised(rule_name)
        if len(self.entry.rules[0].cells) > 1:
            subject += f", on {self._own_cells()}"
        if settings := self._untold_settings():
            subject += f", with {settings}"
        return f"{subject}: {self.with_exceptions(self._custom_rule())}"

    def with_exceptions(self, rule: str) -> str:
        """Return some words for the rule, and then the groups that it leaves out, if there are any."""
        excepted: tuple[Group, ...] = getattr(self.entry.kind, "excepted", ())
        if not excepted:
            return rule
        full_stop = "." if self.shows_a_formula else ""
        return f"{rule}{full_stop} This does not apply to {'; '.join(map(self.vocab.cells, excepted))}."

    def _custom_statement(self) -> str:
        """Return words such as `For r1c1 and r1c2, with total 8: The digits multiply to the total.`"""
        rule = self._custom_rule()
        circumstances = []
        if cells := self._own_cells():
            circumstances.append(f"for {cells}")
        if settings := self._untold_settings():
            circumstances.append(f"with {settings}")
        return f"{capitalised(', '.join(circumstances))}: {rule}" if circumstances else rule

    def _custom_rule(self) -> str:
        """Return a custom rule's description with its numbers filled in, or else its formula."""
        if self.style.description:
            description = as_sentence(filled_in(self.style.description, self._numbers))
            return self._in_its_groups(description) if self.entry.kind.is_everywhere() else description
        return self.in_its_layer(self.entry.kind.general(self.vocab.of_entry(None)))

    def _in_its_groups(self, description: str) -> str:
        """Return a description after the groups that it holds on, if it was written without knowing them."""
        groups = (
            None
            if self.entry.describes_its_groups
            else self.vocab.scope(getattr(self.entry.kind, "over", ()))
        )
        return f"In {groups}: {description}" if groups else description

    def _own_cells(self) -> str:
        return "" if self.entry.kind.is_everywhere() else self.vocab.cells(self.entry.rules[0].cells)

    def _untold_settings(self) -> str:
        """Return words such as `digit 5 and total 12`, for the arguments that no description names."""
        arguments = self.entry.arguments
        untold = [name for name in arguments if name not in self._told_names]
        return self.vocab.listed(f"{name} {spelled_argument(arguments[name])}" for name in untold)

    @cached_property
    def _told_names(self) -> set[str]:
        """Those of the entry's numbers that its description has in braces."""
        return placeholders_in(self.style.description or "").intersection(self._numbers)

    @property
    def _shows_numbers(self) -> bool:
        """Whether the picture has the entry's numbers, on its marks or as a clue."""
        if self.entry.kind.is_everywhere():
            return False
        return bool(self.label() or self.vocab.keys_from_clues)

    @cached_property
    def _letters(self) -> Mapping[str, str]:
        """What stands for each number where the rule is told once. One that is not shown is itself."""
        if not self._shows_numbers:
            return {name: spelled_argument(number) for name, number in self._numbers.items()}
        letters = {name: name.upper() for name in self._numbers}
        named = self._told_names | placeholders_in(self.style.label_pattern or "")
        if len(named) == 1:
            letters |= dict.fromkeys(named, _THE_NUMBER)
        return letters

    def in_its_layer(self, sentence: str) -> str:
        """Return a sentence about the entry, after the name of its layer if that is needed."""
        goes_without_saying = (
            self.layer in (MAIN_LAYER_NAME, self.vocab.symbol) or self.entry.kind.names_its_layer
        )
        return sentence if goes_without_saying else f"In the layer {self.layer}: {sentence}"


def _numbers_of(entry: Entry) -> Mapping[str, object]:
    """Return what a description or a label may name in braces. A key that was left out is empty."""
    if isinstance(entry.kind, Style):
        return entry.arguments
    keys = {key: "" if value is None else value for key, value in entry.kind}
    return {key: keys[key] for key in keys if key not in Kind.model_fields and key != "cells"}


def keys_left_out(entry: Entry) -> set[str]:
    """Return the names that a description or a label could have in braces, had the entry given them."""
    return {name for name, number in _numbers_of(entry).items() if number == ""}


def _style_of(entry: Entry, style_of_kind: Style) -> Style:
    """Return the style that `look` gives an entry's kind, with the keys of the entry and its definition."""
    keys = {key: getattr(entry.kind, key, None) for key in Style.model_fields}
    written_keys = {key: value for key, value in keys.items() if value is not None}
    return style_of_kind.model_copy(update=written_keys) if written_keys else style_of_kind
