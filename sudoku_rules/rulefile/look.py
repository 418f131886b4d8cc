"""Reads `look`, in which a rule file says how its symbols, layers, clues and kinds are drawn."""

from collections.abc import Collection
from dataclasses import dataclass, field

from ..errors import did_you_mean, quote
from ..kinds import all_kinds, find_kind
from ..lowering.context import MAIN_LAYER_NAME, Context
from ..lowering.fields import read_choice
from ..lowering.styles import Style
from ..lowering.vocabulary import placeholders_in
from ..lowering.words import describe
from .entries import Entry
from .spec import Part
from .validation import validate

# What may be drawn in place of a symbol, with what a player calls a cell that has it.
GLYPHS = {
    "empty": "empty",
    "shade": "shaded",
    "star": "a star",
    "black": "a black circle",
    "white": "a white circle",
}
BORDERS = "borders"
CLUE_LOOKS = ("small", "large", BORDERS, "cages")


@dataclass
class DeclaredLook:
    """What a rule file and those that it extends have under `look`."""

    glyphs: dict[str, dict[int, str]] = field(default_factory=dict)  # for each layer, those of its codes
    bordered_layers: list[str] = field(default_factory=list)  # whose symbols name regions
    clues: dict[str, str] = field(default_factory=dict)  # for clues, and for sets of `groups`
    kinds: dict[str, Style] = field(default_factory=dict)

    def add(
        self, section: str, name: str, part: Part, context: Context, defined_kinds: Collection[str]
    ) -> None:
        """Add what a section has under a name. Raise ValueError if it cannot be meant."""
        match section:
            case "symbols":
                self._add_glyph(MAIN_LAYER_NAME, name, part.written, context)
            case "layers":
                self._add_layer(name, part.written, context)
            case "clues":
                self._add_clue(name, part.written, context)
            case _:
                self.kinds[name] = _read_style(name, part, context, defined_kinds)

    def appearances(self, layer: str) -> dict[int, str]:
        """Return words such as `shaded`, for each code of a layer that is not drawn as text."""
        return {code: GLYPHS[glyph] for code, glyph in self.glyphs.get(layer, {}).items()}

    def _add_glyph(self, layer: str, symbol: str, written: object, context: Context) -> None:
        code = context.alphabets[layer].symbol_code(symbol)
        glyph = read_choice(written, tuple(GLYPHS))
        glyph_of_code = self.glyphs.setdefault(layer, {})
        is_shaded_already = any("shade" in each.values() for each in self.glyphs.values())
        if glyph in glyph_of_code.values() or (glyph == "shade" and is_shaded_already):
            raise ValueError(f"another symbol is drawn as `{glyph}`, so the two could not be told apart")
        glyph_of_code[code] = glyph

    def _add_layer(self, layer: str, written: object, context: Context) -> None:
        context.on(layer or " ")  # which refuses a name that is no layer's
        if isinstance(written, dict):
            for symbol, glyph in written.items():
                self._add_glyph(layer, symbol, glyph, context)
        elif written == BORDERS:
            self.bordered_layers.append(layer)
        else:
            raise ValueError(f"expected `{BORDERS}`, or symbols with their looks, found {describe(written)}")

    def _add_clue(self, name: str, written: object, context: Context) -> None:
        known_names = [*context.clues.names, *context.groups]
        if name not in known_names:
            raise ValueError(f"there is no clue {quote(name)}{did_you_mean(name, known_names)}")
        self.clues[name] = read_choice(written, CLUE_LOOKS)


def _read_style(keyword: str, part: Part, context: Context, defined_kinds: Collection[str]) -> Style:
    """Return the style of a built-in or a defined kind of constraint."""
    if keyword not in defined_kinds:
        kind = find_kind(keyword)
        if kind is None:
            advice = did_you_mean(keyword, [*defined_kinds, *all_kinds()])
            raise ValueError(f"there is no kind {quote(keyword)}{advice}")
        if kind.section == "units":
            raise ValueError("a unit has its own look, which cannot be changed")
    if not isinstance(part.written, dict):
        raise ValueError(f"expected keys such as `draw` and `colour`, found {describe(part.written)}")
    style = validate(Style, part.written, part.location, f"the look of {keyword}", context)
    if isinstance(style.draw_on, tuple):
        raise ValueError("cells in `draw_on` suit one entry, and not all those of a kind")
    if style.draw and not style.description and keyword not in defined_kinds:
        raise ValueError("give a `description` with `draw`, as the kind's own words are about its own look")
    return style


def require_known_placeholders(entry: Entry, look: DeclaredLook) -> None:
    """Raise ValueError if an entry's label has a name in braces that stands for nothing."""
    patterns = [getattr(each, "label_pattern", None) for each in (entry.kind, look.kinds.get(entry.keyword))]
    known_names = list(entry.arguments if isinstance(entry.kind, Style) else type(entry.kind).model_fields)
    for name in sorted(placeholders_in(next(filter(None, patterns), ""))):
        if name not in known_names:
            raise ValueError(
                f"its label has {{{name}}}, which is no parameter{did_you_mean(name, known_names)}"
            )
