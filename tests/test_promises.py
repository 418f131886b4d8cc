"""What programs may rely on. A line here may be added to, but never changed or removed."""

import dataclasses
import inspect

import yaml
from support.manual import KINDS
from support.samples import ROOT, SOLVED, TWO_CAGES, WRONG

import sudoku_rules as sr
from sudoku_rules.cli import make_parser
from sudoku_rules.lint.oddity import FINDERS
from sudoku_rules.rulefile.rule_file import RuleFile
from sudoku_rules.rulefile.source import bundled_names
from sudoku_rules.teach.teacher import TECHNIQUES


def public(thing):
    fields = [field.name for field in dataclasses.fields(thing)] if dataclasses.is_dataclass(thing) else []
    return " ".join(sorted({name for name in [*vars(thing), *fields] if not name.startswith("_")}))


def signature(function):
    bare = [
        p.replace(annotation=p.empty)
        for p in inspect.signature(function).parameters.values()
        if p.name != "self"
    ]
    return f"{function.__name__}{inspect.Signature(bare)}"


def test_names():
    assert " ".join(sorted(sr.__all__)) == (
        "Board BoardError BoardLike Cell ENGINE Level Rating Report Results Rule Ruleset RulesetError Status "
        "Step SudokuRulesError Symmetry Technique Violation "
        "is_valid load loads rule rules_for"
    )
    assert {
        cls.__name__: public(cls)
        for cls in (
            sr.Ruleset,
            sr.Board,
            sr.Report,
            sr.Results,
            sr.Violation,
            sr.Rule,
            sr.Cell,
            sr.Step,
            sr.Rating,
        )
    } == {
        "Ruleset": "boxes candidates candidates_many cells clash count_many count_solutions describe "
        "extend extract from_dict generate "
        "givens hint is_solved is_valid mistakes name parse possible rate read redundant rules shape "
        "solution solutions solve steps symbols to_dict to_fpuzzles to_link to_svg to_yaml "
        "validate validate_many",
        "Board": "error fields id layer line puzzle replace rows rules source to_dict",
        "Report": "solved status to_dict valid violations",
        "Results": "conflicts counts errors progress solved status to_dict valid violation_counts",
        "Violation": "cells details message rule to_dict",
        "Rule": "cells kind name params to_dict",
        "Cell": "column row",
        "Step": "after cells message place remove rules score technique to_dict",
        "Rating": "level score techniques to_dict",
    }
    assert {status.name: int(status) for status in sr.Status} == {
        "MALFORMED": 0,
        "INVALID": 1,
        "INCOMPLETE": 2,
        "SOLVED": 3,
    }
    assert sr.BoardError.__bases__ == sr.RulesetError.__bases__ == (sr.SudokuRulesError,)
    assert issubclass(sr.SudokuRulesError, ValueError)
    added = {name for name in dir(sr.RulesetError("cause")) if name[0] != "_"} - set(dir(ValueError))
    assert added == {"mistakes"}


def test_signatures():
    methods = [member for name in public(sr.Ruleset).split() if callable(member := getattr(sr.Ruleset, name))]
    assert list(map(signature, [sr.is_valid, sr.load, sr.loads, *methods])) == [
        "is_valid(board, puzzle=None)",
        "load(source, *, size=None, boxes=None, symbols=None, blanks=None, as_written=False, kinds=())",
        "loads(text, *, symbols=None, blanks=None, as_written=False, kinds=())",
        "candidates(board, cell=None, puzzle=None)",
        "candidates_many(boards, threads=None)",
        "clash(board=None, timeout=None, puzzle=None)",
        "count_many(boards, limit=2, threads=None, timeout=None)",
        "count_solutions(board=None, limit=2, timeout=None, puzzle=None)",
        "describe(puzzle=None)",
        "extend(*, as_written=False, kinds=(), **keys)",
        "extract(text, puzzle=None)",
        "from_dict(data, *, symbols=None, blanks=None, as_written=False, kinds=())",
        "generate(seed=None, level=None, needs=None, symmetry=None, timeout=None, *, using=(), givens=None)",
        "hint(board, marks=None, techniques=None, puzzle=None, timeout=None, *, until_placed=False)",
        "is_solved(board, puzzle=None)",
        "is_valid(board, puzzle=None)",
        "mistakes(board, puzzle=None, timeout=None)",
        "parse(board, puzzle=None)",
        "possible(board=None, timeout=None, puzzle=None)",
        "rate(board=None, puzzle=None, timeout=None)",
        "read(path, *, column=None, puzzle_column=None, encoding=None, "
        "id_column=None, extract=False, headings=False, sheet=None, as_written=False)",
        "redundant(board=None, timeout=None, puzzle=None)",
        "solutions(board=None, timeout=None, puzzle=None)",
        "solve(board=None, timeout=None, puzzle=None)",
        "steps(board=None, marks=None, techniques=None, puzzle=None, timeout=None)",
        "to_dict()",
        "to_fpuzzles()",
        "to_link()",
        "to_svg(board=None, puzzle=None, *, candidates=None, clash=None)",
        "to_yaml()",
        "validate(board, puzzle=None)",
        "validate_many(boards, puzzles=None, threads=None, detail=False, *, clues=None)",
    ]


def test_commands_and_flags():
    commands = make_parser()._subparsers._group_actions[0].choices
    flags = {
        name: " ".join(
            flag for action in command._actions[1:] for flag in action.option_strings or [action.metavar]
        )
        for name, command in commands.items()
    }
    spelling = "-r --rules --size --boxes --as-written --symbols --blanks --kinds"
    reading = f"FILE {spelling} --column --puzzle-column --encoding --sheet --headings"
    records = "--id-column --rules-column"
    assert flags == {
        "check": f"{reading} --complete --summary --format --scheduler --threads {records} "
        "--extract --passed --failed",
        "list": "",
        "show": "RULES --kinds",
        "edit": "FILE --port --no-browser --kinds",
        "lint": "PATH --kinds --format --timeout",
        "completion": "SHELL",
        "schema": "",
        "convert": "SOURCE --to --kinds",
        "solve": f"{reading} --timeout --summary --format --scheduler {records} --threads "
        "--all --count --limit --possible --redundant -o --output",
        "hint": f"{reading} --rules-column --all --place --format --timeout -o --output",
        "rate": f"{reading} --summary --format --scheduler {records} --timeout --threads",
        "generate": f"{spelling} -n --seed --level --needs --symmetry --using --givens --cages --timeout "
        "--format",
        "draw": f"{reading} --rules-column -o --output --per-page --answers --timeout",
    }


def test_json_keys(cli, write):
    path = write(f"{WRONG}\n{SOLVED[1:]}\n")

    def keys(*arguments):
        return [" ".join(record) for record in cli(*arguments, path, "--format", "json").records]

    assert keys("check") == [
        "source line board status violations",
        "source line board status violations error",
    ]
    assert keys("check", "--summary") == ["solved incomplete invalid malformed skipped"]
    assert keys("solve")[1] == "source line board status solutions differences clash error"
    assert keys("solve", "--summary") == ["unique multiple none timeout malformed skipped"]
    report = sr.load("classic").validate(WRONG).to_dict()
    assert (" ".join(report), " ".join(report["violations"][0])) == (
        "status violations",
        "kind rule cells details message",
    )


def test_json_keys_of_ids_questions_and_teaching(cli, write):
    def keys(*arguments):
        return " ".join(cli(*arguments, "-r", "4x4", "--format", "json").records[0])

    path = write("id,puzzle\n7,1..4.4.2.1..43..\n")
    assert keys("check", path) == "source line id board status violations"
    solved = "source line id board status solutions differences clash"
    assert keys("solve", path, "--count") == keys("solve", path, "--all") == f"{solved} count"
    assert keys("solve", path, "--possible", "--redundant") == f"{solved} possible redundant"
    assert keys("hint", path) == "technique score message rules cells place remove"
    assert keys("rate", path) == "source line id board score level techniques"
    assert keys("rate", path, "--summary") == "easy medium hard expert extreme unrated skipped"
    assert keys("generate") == "puzzle solution score level"
    assert cli("generate", "-r", "4x4").out.startswith("puzzle,solution,score,level\n")
    assert keys("hint", write("11" + "." * 14)) == "error"


def test_json_keys_of_lint_and_of_steps_that_place(cli, write):
    [finding] = cli("lint", write("extends: classic\nsymbols: 0-9"), "--format", "json").records
    assert " ".join(finding) == "file line column message finding"
    [step] = cli("hint", "-r", write(TWO_CAGES), "--place", "--format", "json").records
    assert " ".join(step) == "technique score message rules cells place remove after"
    assert " ".join(FINDERS) == (
        "broken_line split_cage distant_dot short_outside_clue cage_with_two_sums number_without_cells "
        "split_region unequal_regions regions_on_boxes spare_symbols "
        "impossible_rule wrong_givens wrong_solution unfinished_solution other_solution unused_description"
    )


def test_words_that_flags_and_arguments_take():
    parser = make_parser()
    assert "--version" in parser._option_string_actions
    assert {
        f"{action.option_strings[-1]} {' '.join(action.choices)}"
        for command in parser._subparsers._group_actions[0].choices.values()
        for action in command._actions
        if action.choices and action.option_strings
    } == {
        "--format text json",
        "--to yaml sudokupad fpuzzles",
        "--level easy medium hard expert extreme",
        "--symmetry rotate mirror diagonal",
    }
    assert " ".join(sorted(TECHNIQUES)) == (
        "chain contradiction hidden_pair hidden_quad hidden_single hidden_triple jellyfish "
        "locked_candidates naked_pair naked_quad naked_single naked_triple rule swordfish turbot_fish "
        "unit_sum whole_rule x_wing xy_wing xyz_wing"
    )


KEYS_OF_ANY_ENTRY = ("name", "description", "cells", "layer")


def keys_in(data):
    if isinstance(data, dict):
        return {*data, *keys_in(list(data.values()))}
    return set().union(*map(keys_in, data)) if isinstance(data, list) else set()


def test_each_key_is_in_a_file_that_must_always_load():
    files = [yaml.load(path.read_bytes(), yaml.BaseLoader) for path in ROOT.glob("tests/format_1/*.yaml")]
    assert set(RuleFile.model_fields) <= {key for file in files for key in file}
    entries = [entry for file in files for key in ("units", "constraints") for entry in file.get(key, [])]
    entries += [{"custom": definition} for file in files for definition in file.get("define", {}).values()]
    used = {
        (kind, key)
        for entry in entries
        if isinstance(entry, dict)
        for kind in entry
        for key in keys_in(entry)
    }
    known = {
        (word, field.alias or key) for word, kind in KINDS.items() for key, field in kind.model_fields.items()
    }
    assert {pair for pair in known - used if pair[1] not in KEYS_OF_ANY_ENTRY} == set()


def test_the_rule_format():
    assert " ".join(RuleFile.model_fields) == (
        "format name author description extends size symbols blanks spelling grids holes clues groups layers "
        "define units constraints look givens solution"
    )
    keys = {
        word: [f.alias or key for key, f in kind.model_fields.items() if key not in KEYS_OF_ANY_ENTRY]
        for word, kind in KINDS.items()
    }
    assert " ".join(sorted(f"{word}.{key}" for word in keys for key in keys[word])) == (
        "allowed.symbols arrow.circle boxes.shape cage.sum clone.copy connected.symbols count.over "
        "count.symbols count.times custom.colour custom.draw custom.draw_on custom.each custom.except "
        "custom.label custom.over "
        "custom.state custom.step custom.where custom.window diagonal.which difference.value "
        "equal_sums.groups little_killer.sum lockout.difference modular.mod negative.marks "
        "numbered_room.value one_of.over one_of.words quadruple.symbols ratio.value regions.map sandwich.sum "
        "skyscraper.count sum.sum whisper.difference x_sum.sum xv.sum"
    )
    assert " ".join(bundled_names()) == (
        "12x12 16x16 25x25 36x36 4x4 6x6 8x8 anti-king anti-knight asterisk binairo classic definitions "
        "diagonal disjoint hexadoku hitori jigsaw kakuro kenken killer latin letters miracle "
        "non-consecutive nonogram samurai sandwich skyscrapers "
        "star-battle star-battle-2 str8ts suguru windoku yin-yang"
    )
