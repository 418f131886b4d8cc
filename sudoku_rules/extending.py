"""Adds the keys of a rule file to compiled rules, and compiles no more than it must."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any

from . import limits
from .binding.data import SECTIONS, as_written
from .binding.one_board import BoardTest, StencilEngine, added_test
from .boards.notation import Notation
from .doubts import Comparison, Purpose, settle_rules
from .engine import PythonEngine
from .errors import BoardError, RulesetError
from .garbage import without_collections
from .referee import Referee
from .rulefile.compile import compile_spec
from .rulefile.document import Location, from_python
from .rulefile.merge import extend
from .rulefile.python_kinds import Functions, add_functions, with_stand_ins, without_repeats
from .rulefile.respell import respell, respell_as_stated, take_spelling
from .rulefile.rulebook import Rulebook
from .rulefile.source import Source

Keys = Mapping[str, Any]

_DOCUMENT_NAME = "<dict>"
# These are prose, or show in the outline of the boards.
_KEYS_OF_NO_RULE = ("name", "author", "description", "size", "symbols")


def extended(base: Referee, keys: Keys, purpose: Purpose = Purpose.ANY, kinds: Functions = ()) -> Referee:
    """Return the referee of some rules with more keys and kinds. Raise RulesetError if those are faulty."""
    if kinds:
        return compiled(base, keys, purpose, kinds)
    _, width = base.notation.geometry.shape
    written = as_written(keys, width)
    holds = added_test(base.stencils, base.map_rules, written)
    if holds is not None:
        text = _as_text(written)
        if text is not None:
            return _Extended(base, text, holds)
    return compiled(base, keys, purpose)


def _as_text(keys: Keys) -> str | None:
    """Return keys as JSON, which is a small copy that cannot change, or None if they are no plain data."""
    try:
        text = json.dumps(keys)
    except (TypeError, ValueError):
        return None
    return text if len(text) <= limits.RULE_FILE_BYTES else None


@without_collections()
def compiled(base: Referee, keys: Keys, purpose: Purpose = Purpose.ANY, kinds: Functions = ()) -> Referee:
    """Do as `extended` does, but compile the rules at once, as is needed to solve."""
    spec = base.rulebook.spec.copy()
    keys, conditions = with_stand_ins(keys, known=without_repeats([*base.functions, *kinds]))
    document = from_python(as_written(keys, _width_with(base, keys)), _DOCUMENT_NAME)
    spec.location = Location(document)
    extend(spec, Source(document))
    add_functions(spec, kinds + conditions)
    spelling = take_spelling(spec)
    with base.kept.lock:
        rulebook = compile_spec(spec, base.kept)
    old_causes = {doubt.message for doubt in base.rulebook.doubts}
    new_doubts = [doubt for doubt in rulebook.doubts if doubt.message not in old_causes]
    settle_rules(new_doubts, purpose, setters_solution=None)
    comparison = Comparison.NONE if rulebook.setters_solution is None else base.comparison
    notation = respell_as_stated(rulebook, spelling) if spelling else _spelled_as(base, rulebook)
    return Referee(rulebook, notation, comparison)


def _width_with(base: Referee, keys: Keys) -> int:
    """Return the width by which a cell's index counts, which the keys may change by `size` or by a grid."""
    _, width = base.notation.geometry.shape
    spec = base.rulebook.spec
    resized = spec.copy()
    sizing_keys = {key: keys[key] for key in ("size", "clues") if key in keys}
    extend(resized, Source(from_python(as_written(sizing_keys, width), _DOCUMENT_NAME)))
    if resized.get("size") != spec.get("size"):
        _, width = resized.get("size")
    return width


def _spelled_as(base: Referee, rulebook: Rulebook) -> Notation:
    """Return the notation of an extension's boards, which are spelled as those of its base are."""
    old = base.rulebook.notation
    new = rulebook.notation
    if _outline(old) == _outline(new):
        return base.notation
    if base.notation is old:
        return new
    spelling = base.notation.alphabet
    symbols = None if spelling.symbols == old.alphabet.symbols else spelling.symbols
    return respell(rulebook, symbols, spelling.blanks if base.notation.is_stated else None)


def _outline(notation: Notation) -> object:
    """Return all that the reading of a board depends on."""
    geometry = notation.geometry
    alphabets = [(alphabet.symbols, alphabet.blanks) for alphabet in notation.alphabets]
    return geometry.size, geometry.grids, geometry.holes, alphabets, list(notation.layers), notation.is_stated


class _Compilation:
    """The compiling of some keys that are known to be sound, which is put off until it is needed."""

    def __init__(self, base: Referee, keys_as_text: str) -> None:
        self.base = base
        self.keys_as_text = keys_as_text

    @cached_property
    def referee(self) -> Referee:
        return compiled(self.base, json.loads(self.keys_as_text))

    def engine(self) -> PythonEngine:
        return self.referee.engine


class _Extended(Referee):
    """A referee that gives verdicts by stencils. Its rulebook is compiled when anything else is asked."""

    def __init__(self, base: Referee, keys_as_text: str, holds: BoardTest) -> None:
        self._compilation = _Compilation(base, keys_as_text)
        self.notation = base.notation
        self.comparison = base.comparison
        self.missing_clues = ()
        self.engine = StencilEngine(base.engine_so_far, holds, self._compilation.engine)
        self.engine_so_far = self.engine

    def __getattr__(self, name: str) -> Any:
        return getattr(self._compilation.referee, name)

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self._compilation.base, self._compilation.keys_as_text)


def _restore(base: Referee, keys_as_text: str) -> Referee:
    return extended(base, json.loads(keys_as_text))


def holding_to_both(caller: Referee, own: Referee, keys: Keys) -> Referee:
    """Return a referee for the rules of a call, and for those that a board has brought from elsewhere."""
    if _has_all_entries_of(own, caller):
        return own
    given = {*keys.get("clues", ()), *keys.get("groups", ())}
    replaces_no_clue = given.issubset(caller.missing_clues)
    if keys and replaces_no_clue:
        with suppress(RulesetError):
            return extended(caller, keys)
    raise BoardError("the board comes with rules that these cannot take; judge it with `board.rules`")


def _has_all_entries_of(referee: Referee, other: Referee) -> bool:
    """Return whether one referee's rule file says all that another's does, and means the same by it."""
    if not set(other.functions) <= set(referee.functions):
        return False
    if _outline(referee.rulebook.notation) != _outline(other.rulebook.notation):
        return False
    if other.model.boxes and referee.model.boxes != other.model.boxes:
        return False
    data = referee.rulebook.spec.to_dict()
    other_data = other.rulebook.spec.to_dict()
    if _shadows_a_word(data, other_data):
        return False
    for key, value in other_data.items():
        if key in SECTIONS:
            is_said = all(entry in data[key] for entry in value)
        else:
            is_only_declared = key == "clues" and isinstance(value, list)
            is_said = key in _KEYS_OF_NO_RULE or is_only_declared or data.get(key) == value
        if not is_said:
            return False
    return True


def _shadows_a_word(data: Keys, other_data: Keys) -> bool:
    """Return whether one rule file declares a name that has a built-in meaning in the rules of another."""
    rules = [other_data.get(key) for key in (*SECTIONS, "define")]
    words = set(re.findall(r"\w+", json.dumps(rules, ensure_ascii=False)))
    new_kinds = set(data.get("define", ())) - set(other_data.get("define", ()))
    new_groups = {*data.get("clues", ()), *data.get("groups", ())}
    new_groups -= {*other_data.get("clues", ()), *other_data.get("groups", ())}
    return not words.isdisjoint(new_kinds | new_groups)
