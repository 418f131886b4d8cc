"""Say what a rule file means, or what is wrong with it."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from ..alphabet import BLANK
from ..boards.board import Board
from ..errors import counted, listed, printable
from ..geometry import Cell, spell_cells
from ..kinds.custom import Custom
from ..ruleset import Ruleset, load
from ..spec.entries import Entry
from ..spec.schema import summary
from .options import RULES_HELP
from .output import print_board


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("rules", metavar="RULES", help=RULES_HELP)


def run(options: Namespace) -> int:
    rules = load(options.rules)
    compiled = rules._compiled
    for line in (*_about(rules), *_rules(rules)):
        print(printable(line))
    if compiled.lowered.givens:
        print(f"\n{counted(len(compiled.lowered.givens) - compiled.lowered.givens.count(BLANK), 'given')}:")
        print_board(rules, compiled.lowered.givens)
    is_sound = True
    for key, codes in (("givens", compiled.lowered.givens), ("solution", compiled.solution)):
        if codes is not None:
            report = rules.validate(Board(rules._notation, codes))
            is_sound &= report.valid
            if key == "solution" or not report.valid:
                print(f"\n{key}: {report.status.name.lower()}")
            for violation in report.violations:
                print(f"  {printable(violation.message)}")
    return 0 if is_sound else 1


def _about(rules: Ruleset) -> Iterator[str]:
    spec, geometry, alphabet = rules._compiled.spec, rules._notation.geometry, rules._notation.alphabet
    if title := " by ".join(filter(None, (rules.name, spec.get("author")))):
        yield title
    height, width = geometry.size
    grids = (
        f", in {len(geometry.grids)} grids at {spell_cells(geometry.grids)}"
        if len(geometry.grids) > 1
        else ""
    )
    yield f"size: {height}x{width}{grids} ({counted(len(rules.cells), 'cell')})"
    is_own_value = alphabet.symbols == tuple(map(str, alphabet.values))
    yield f"symbols: {alphabet}" + (
        "" if is_own_value else f" (values {alphabet.values[0]} to {alphabet.values[-1]})"
    )
    yield f"blanks: {' '.join(alphabet.blanks)}"
    if prose := spec.get("description"):
        yield "description (prose, not checked):"
        yield from (f"  {line}" for line in prose.splitlines())


def _rules(rules: Ruleset) -> Iterator[str]:
    compiled = rules._compiled
    in_python = set(map(id, compiled.lowered.rules_in_python()))
    alike: dict[tuple[str, str, str], list[Entry]] = {}
    for entry in compiled.entries:
        alike.setdefault((entry.model.section, entry.keyword, _meaning(entry)), []).append(entry)
    heading = None
    for (section, keyword, meaning), entries in alike.items():
        if section != heading:
            yield from ("", f"{section}:")
            heading = section
        own = [rule for entry in entries for rule in entry.rules]
        yield f"  {keyword}{f' ({len(own)})' * (len(own) > 1)}: {meaning}"
        for rule in own if section == "constraints" or keyword == "region" else ():
            cells = [] if rule.cells is rules.cells else [spell_cells(rule.cells)]
            settings = [f"{key} {_spell(value)}" for key, value in rule.params.items() if key != "where"]
            name = [] if rule.name == keyword or rule.name.startswith(f"{keyword} at ") else [rule.name]
            if parts := name + cells + settings:
                yield f"    {'; '.join(parts)}"
            if id(rule) in in_python:
                yield "      too many states for the kernel: evaluated in Python, once a group is full"
    if not alike:
        yield from ("", "no units and no constraints")
    used = {entry.keyword for entry in compiled.entries if entry.definition}
    if unused := [name for name in compiled.spec.define if name not in used]:
        yield from ("", f"defined but not used: {', '.join(unused)}")


def _meaning(entry: Entry) -> str:
    if entry.model.section == "units":
        if not entry.rules:
            return "listed before"
        sizes = sorted({len(rule.cells) for rule in entry.rules})
        meaning = f"no repeats in {listed(sizes, 'or')} cells"
        if entry.keyword != "boxes":
            return meaning
        rows, columns = map(set, zip(*entry.rules[0].cells, strict=True))
        return f"{meaning}, {len(rows)}x{len(columns)}"
    if not isinstance(entry.model, Custom):
        return summary(type(entry.model)).partition(". ")[0].removesuffix(".") + "."
    where = " ".join(entry.model.where.split())
    described = entry.definition and entry.definition.description
    return f"{described} ({where})" if described else where


def _spell(value: object) -> str:
    if isinstance(value, Cell) or not isinstance(value, tuple):
        return str(value)
    is_groups = any(isinstance(item, tuple) and not isinstance(item, Cell) for item in value)
    return (", " if is_groups else " ").join(map(_spell, value))
