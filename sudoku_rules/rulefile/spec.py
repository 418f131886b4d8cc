"""The keys of a rule file and of those that it extends, as one specification."""

from collections.abc import Container, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from ..errors import Mistake, RulesetError
from ..lowering.functions import Function
from .document import Document, Location, from_python
from .rule_file import FORMAT, LargestGroup, RuleFile

# In these, digits are a spelling and not a number.
_TEXT_KEYS = (
    "name",
    "author",
    "description",
    "label",
    "givens",
    "solution",
    "where",
    "regions",
    "map",
    "clues",
)
_MOST_DIGITS = 19  # longer ones stay text, as a 64-bit number could not hold them


class Part(NamedTuple):
    """Something that a rule file says, and where."""

    location: Location
    written: Any  # with every scalar as text
    value: Any = None  # what RuleFile has read it as; only a setting has one


@dataclass
class Spec:
    """The keys of a rule file and of those that it extends, each with the place where it was written.

    A file's settings replace its parent's. So do its clues, groups, layers, definitions and looks, name by
    name. Its entries follow its parent's.
    """

    location: Location  # the whole of the file that was loaded
    drawings: Sequence[str] | None  # as that file's Source has them
    settings: dict[str, Part] = field(default_factory=dict)  # the keys that have no field below
    # Every clue that is declared. Nothing is written for one that is missing, or that `groups` gives.
    clues: dict[str, Part] = field(default_factory=dict)
    groups: dict[str, Part] = field(default_factory=dict)
    layers: dict[str, Part] = field(default_factory=dict)
    define: dict[str, Part] = field(default_factory=dict)
    look: dict[tuple[str, str], Part] = field(default_factory=dict)  # by its section and its name there
    functions: dict[str, Function] = field(default_factory=dict)  # those that a program gave with the rules
    entries: dict[str, list[Part]] = field(default_factory=lambda: {"units": [], "constraints": []})
    paths: list[str] = field(default_factory=list)  # of the files that were read
    doubts: list[Mistake] = field(default_factory=list)  # those that are about no one entry
    has_symbols_of_a_genre: bool = False  # they have nothing to do with the size, as in star battle
    has_stated_size: bool = False  # by a flag or a keyword, so that no record's clues may change it
    is_only_a_size: bool = False  # no file has `units` or `symbols`
    imported: list[Document] = field(default_factory=list)  # those that came from other programs

    def get(self, key: str) -> Any:
        """Return the value of a setting, or None if no file has it."""
        return self.settings[key].value if key in self.settings else None

    def clue_part(self, name: str) -> Part | None:
        """Return what gives a clue that is declared, under `clues` or under `groups`, or None."""
        part = self.clues[name]
        return part if part.written != "" else self.groups.get(name)

    def forget_clue(self, name: str) -> None:
        """Keep a clue declared, but drop what was written for it."""
        self.clues[name] = self.clues[name]._replace(written="")

    def forget_looks_of_symbols(self, kept_symbols: Container[str] = ()) -> None:
        """Drop the look of each symbol of the main layer, but for some."""
        for section, symbol in list(self.look):
            if section == "symbols" and symbol not in kept_symbols:
                del self.look[section, symbol]

    def names_a_clue(self, key: str) -> bool:
        """Return whether the value of a setting is the name of a clue, as in `holes: walls`."""
        value = self.get(key)
        return isinstance(value, str) and value in self.clues

    def clues_in_settings(self) -> list[str]:
        """Return the clues that give the holes or the symbols."""
        symbols = self.get("symbols")
        names = [symbols.map_name] if isinstance(symbols, LargestGroup) else []
        return [*names, self.get("holes")] if self.names_a_clue("holes") else names

    def copy(self) -> "Spec":
        """Return a specification that can be extended without changing this one."""
        entries = {section: list(parts) for section, parts in self.entries.items()}
        copies = {name: copy(value) for name, value in vars(self).items() if isinstance(value, dict | list)}
        return replace(self, **{**copies, "entries": entries})  # type: ignore[arg-type]

    def is_imported(self, key: str) -> bool:
        """Whether that setting is a setter's own, from a puzzle in another program's format."""
        if key not in self.settings:
            return False
        document = self.settings[key].location.document
        return any(document is imported for imported in self.imported)

    def error_in(self, key: str, cause: str) -> RulesetError:
        """Return the error for a mistake in the value of a setting."""
        return self.settings[key].location.error(cause)

    def named_parts(self) -> dict[str, dict[str, Part]]:
        """Return the parts under each key that maps names to things."""
        return {"groups": self.groups, "layers": self.layers, "define": self.define}

    def implied_definitions(self) -> dict[str, Part]:
        """Return a definition for each kind in Python that has none, which only names its function."""
        parts = {}
        for name, function in self.functions.items():
            if function.is_a_kind and name not in self.define:
                document = from_python({"where": function.stand_in}, f"the kind {name}")
                parts[name] = Part(Location(document), document.data)
        return parts

    def _uses(self, keyword: str) -> bool:
        """Return whether some constraint is of a kind."""
        entries = [part.written for part in self.entries["constraints"]]
        return any(entry == keyword or (isinstance(entry, dict) and keyword in entry) for entry in entries)

    def to_dict(self) -> dict[str, Any]:
        """Return the data of one rule file that says the same, and extends nothing."""
        written = {key: part.written for key, part in self.settings.items()}
        for key, parts_by_name in self.named_parts().items():
            if parts_by_name:
                written[key] = {name: part.written for name, part in parts_by_name.items()}
        # Without these, a kind in Python could be taken for a built-in one of its name.
        for name, part in self.implied_definitions().items():
            if self._uses(name):
                written.setdefault("define", {})[name] = part.written
        for (section, name), part in self.look.items():
            written.setdefault("look", {}).setdefault(section, {})[name] = part.written
        if self.clues:
            clues = {name: part.written for name, part in self.clues.items()}
            written["clues"] = clues if any(clue != "" for clue in clues.values()) else list(clues)
        for section, parts in self.entries.items():
            written[section] = [part.written for part in parts]
        if self.is_only_a_size:
            del written["units"]  # an empty list would say that none is meant
        ordered = {key: written[key] for key in RuleFile.model_fields if key in written}
        return {"format": FORMAT, **with_numbers(ordered)}


def with_numbers(written: Any, is_spelling: bool = False) -> Any:
    """Return written data with its whole numbers as ints, except where the digits are a spelling."""
    if isinstance(written, dict):
        return {key: with_numbers(item, is_spelling or key in _TEXT_KEYS) for key, item in written.items()}
    if isinstance(written, list):
        return [with_numbers(item, is_spelling) for item in written]
    if not is_spelling and _is_plain_number(written):
        return int(written)
    return written


def _is_plain_number(text: str) -> bool:
    """Whether a text is just how its number prints, so that making it one loses nothing. `007` is not."""
    digits = text.removeprefix("-")
    if not (digits.isascii() and digits.isdigit()) or len(digits) > _MOST_DIGITS:
        return False
    return str(int(text)) == text
