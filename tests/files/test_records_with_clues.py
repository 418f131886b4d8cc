"""Records that bring their own clues, entries or rules, in every format and command."""

import csv
import io
import json
import random

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from support.board_files import lines
from support.clued import groups_in, names, packed, random_jigsaw, random_killer, spaced
from support.samples import OTHER, PUZZLE, SOLVED, rows_of

import sudoku_rules as sr
from sudoku_rules.exchange.lz_string import compress

SOLUTION, LABELS, SUMS = random_killer(random.Random(4))
ANSWER = "".join(map(str, SOLUTION))
CAGES = groups_in(LABELS)
KILLER = {"cages": packed(LABELS), "sums": spaced(SUMS)}
RISING = sorted(range(9), key=lambda cell: ANSWER[cell])[:4]  # a thermometer in the first row


def as_csv(records):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(records[0]))
    writer.writeheader()
    writer.writerows(
        {k: v if isinstance(v, str) else json.dumps(v) for k, v in each.items()} for each in records
    )
    return text.getvalue()


@pytest.fixture(params=["csv", "jsonl", "json", "parquet"])
def save(request, write, tmp_path):
    def save(records):
        if request.param == "parquet":
            pq.write_table(pa.Table.from_pylist(records), tmp_path / "a.parquet")
            return tmp_path / "a.parquet"
        texts = {
            "csv": as_csv(records),
            "jsonl": lines(*map(json.dumps, records)),
            "json": json.dumps(records),
        }
        return write(texts[request.param], f"a.{request.param}")

    return save


def statuses(run):
    return [record["status"] for record in run.records]


FORMS = {
    "text": KILLER,
    "lines": {"cages": "\n".join(rows_of(KILLER["cages"])), "sums": KILLER["sums"]},
    "arrays": {"Cages": rows_of(LABELS), "Sums": SUMS},
    "indexes": {"cages": [{"cells": cage, "sum": SUMS[cage[0]]} for cage in CAGES]},
    "pairs": {
        "cages": [{"cells": [list(divmod(c, 9)) for c in cage], "sum": SUMS[cage[0]]} for cage in CAGES]
    },
    "entries": {"constraints": [{"cage": {"cells": names(cage), "sum": SUMS[cage[0]]}} for cage in CAGES]},
    "plural": {"thermos": [RISING], "units": [{"region": names(CAGES[0])}]},
}


@pytest.mark.parametrize("form", FORMS)
def test_a_record_is_held_to_what_it_brings(form, save, cli):
    path = save([{"solution": board, **FORMS[form]} for board in (ANSWER, OTHER, ANSWER)])
    assert statuses(cli("check", path, "--format", "json")) == ["solved", "invalid", "solved"]
    rules = sr.load("classic")
    assert rules.validate_many(rules.read(path)).solved.tolist() == [True, False, True]
    assert cli("check", path, "--as-written").code == 0


@pytest.mark.parametrize("sums", ["", "1 2 3", KILLER["sums"].replace(".", "99", 1), "[1, 2"])
def test_a_bad_clue_makes_one_record_malformed(sums, save, cli, engine):
    good = {"solution": ANSWER, **KILLER}
    run = cli("check", save([good, good, good | {"sums": sums}, good]), "--format", "json")
    assert statuses(run) == ["solved", "solved", "malformed", "solved"]
    assert "faulty clues" in run.records[2]["error"]


def test_a_column_for_each_clue_is_needed(save, cli):
    for flags in ((), ("-r", "killer")):
        run = cli("check", save([{"solution": ANSWER, "cages": KILLER["cages"]}]), *flags)
        assert (run.code, "a column for 'sums'" in run.err) == (2, True)


def test_sums_beside_a_list_of_cages_are_not_passed_over(save, cli):
    path = save([{"solution": ANSWER, "cages": CAGES, "sums": [1] * len(CAGES)}])
    assert [cli("check", path, *flags).code for flags in ((), ("-r", "classic"))] == [1, 1]


def test_entries_that_come_late_are_applied(cli, write, engine):
    records = [{"board": OTHER}] * 150 + [{"board": OTHER, "thermos": [RISING]}]
    run = cli("check", write(lines(*map(json.dumps, records)), "a.jsonl"), "--format", "json")
    assert statuses(run)[-2:] == ["solved", "invalid"]


def test_a_map_shows_the_size_of_each_jigsaw(save, cli):
    records = []
    for size in (6, 9, 4):
        solution, labels = random_jigsaw(random.Random(size), size)
        records.append({"board": "".join(map(str, solution)), "regions": packed(labels)})
    run = cli("check", save(records), "--format", "json")
    assert (statuses(run), run.records[0]["rules"]) == (["solved"] * 3, "6x6 jigsaw in 1-6")
    assert statuses(cli("check", save(records), "--size", 6, "--format", "json"))[1:] == ["malformed"] * 2


def test_regions_and_cages_are_both_applied(save, cli):
    rows = "".join(letter * 9 for letter in "ABCDEFGHI")
    shifted = rows[1:] + rows[0]
    cases = (ANSWER, rows), (OTHER, rows), (ANSWER, shifted)
    path = save([{"board": board, "regions": regions, **KILLER} for board, regions in cases])
    assert statuses(cli("check", path, "--format", "json")) == ["solved", "invalid", "invalid"]


def test_margins_come_with_a_record(save, cli):
    square = "1234214334124321"
    path = save([{"board": square, "counts": {"left": counts}} for counts in ("4 2 2 1", "4 2 1 1")])
    run = cli("check", path, "-r", "skyscrapers", "--size", 4, "--format", "json")
    assert statuses(run) == ["solved", "invalid"]


def test_holes_and_symbols_may_differ_from_record_to_record(save, cli):
    path = save([{"board": "12\n34", "rooms": "AA\nAA"}, {"board": "121", "rooms": "A A B"[::2]}])
    assert statuses(cli("check", path, "-r", "suguru", "--format", "json")) == ["solved", "malformed"]


def test_the_other_commands_take_them(save, cli, tmp_path):
    one_blank = "." + ANSWER[1:]
    path = save([{"id": "k", "puzzle": one_blank, **KILLER}])
    assert cli("solve", path, "--format", "json").records[0]["solutions"] == [ANSWER]
    assert cli("rate", path).code == cli("hint", path).code == 0
    assert "stroke-dasharray" in cli("draw", path).out
    assert cli("draw", path, "-o", tmp_path / "sheet.html", "--answers").code == 0
    assert "stroke-dasharray" in (tmp_path / "sheet.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("more", [{}, {"solution": "1234341221434321"}])
def test_with_no_puzzle_it_is_the_empty_board_that_is_solved(more, save, cli):
    path = save([{"regions": "AABBAABBCCDDCCDD", "id": "j", **more}])
    assert cli("solve", path, "--count", "--format", "json").records[0]["count"] == 288


def test_a_column_of_rules_holds_a_name_an_object_a_text_or_a_link(cli, write):
    data = {"extends": "classic", "constraints": [{"thermo": names(RISING)}]}
    rules = sr.Ruleset.from_dict(data)
    link = "https://f-puzzles.com/?load=" + compress(json.dumps(rules.to_fpuzzles()))
    ways = [{"rules": each} for each in (data, json.dumps(data), rules.to_yaml(), link)]
    ways.append({"rules": "killer", **KILLER})
    records = [{"board": board, **way} for way in ways for board in (ANSWER, OTHER)]
    path = write(lines(*map(json.dumps, records)), "a.jsonl")
    run = cli("check", path, "--rules-column", "rules", "--format", "json")
    assert statuses(run) == ["solved", "invalid"] * len(ways)


def test_rules_from_a_record_open_no_file_and_keep_the_limits(cli, write):
    file = str(write("extends: classic", "mine.yaml"))
    costly = {"size": 255, "symbols": "0-1", "constraints": [{"count": {"over": "pairs", "times": 1}}]}
    ways = [file, f"extends: {file}", {"extends": file}, costly, "killer"]
    path = write(lines(*(json.dumps({"board": SOLVED, "rules": way}) for way in ways)), "a.jsonl")
    assert statuses(cli("check", path, "--rules-column", "rules", "--format", "json")) == ["malformed"] * 5


def in_grids(*parts):
    return "\n".join("\n".join(rows) + "\n" for rows in parts)


GRIDS = rows_of(KILLER["cages"]), [spaced(row) for row in rows_of(SUMS)]


@pytest.mark.parametrize(
    "write_record",
    [
        lambda board: f"{board} {KILLER['cages']} {KILLER['sums']}",
        lambda board: f"{board}{KILLER['cages']}\t{KILLER['sums']}",
        lambda board: f"{board};{spaced(LABELS)};{KILLER['sums']}",
        lambda board: lines(board, *KILLER.values()),
        lambda board: in_grids(rows_of(board), *GRIDS),
        lambda board: lines(
            "# a killer", "Puzzle 1", *rows_of(board), "cages:", *GRIDS[0], "-" * 17, *GRIDS[1]
        ),
    ],
)
def test_in_plain_text_the_clues_follow_the_board(write_record, cli, write, engine):
    path = write(lines(*map(write_record, (ANSWER, OTHER, ANSWER))))
    assert statuses(cli("check", path, "-r", "killer", "--format", "json")) == ["solved", "invalid", "solved"]


@pytest.mark.parametrize(
    "text", [lines(SOLVED), lines(PUZZLE, PUZZLE), lines(f"{SOLVED} AAB"), lines(SOLVED, "Done")]
)
def test_plain_text_with_no_clues_does_not_pass(text, cli, write):
    assert cli("check", write(text), "-r", "jigsaw").code == 1


def test_records_are_sorted_on_threads(cli, write, tmp_path, engine):
    records = [{"id": str(n), "solution": OTHER if n % 40 == 7 else ANSWER, **KILLER} for n in range(240)]
    path = write(as_csv(records), "a.csv")
    cli(
        "check",
        path,
        "--summary",
        "--threads",
        2,
        "--passed",
        tmp_path / "p.csv",
        "--failed",
        tmp_path / "f.csv",
    )
    failed = list(csv.DictReader((tmp_path / "f.csv").open()))
    assert [record["id"] for record in failed] == [str(n) for n in range(7, 240, 40)]
    assert cli("check", tmp_path / "p.csv", "--summary", "--format", "json").records[0]["solved"] == 234


LATIN = "1234234134124123"


@pytest.mark.parametrize("regions", [[], "." * 16, "?" * 16, "ABCDEFGHIJKLMNOP", "AB" + "." * 14])
def test_a_map_that_groups_nothing_is_faulty(regions, cli, write, engine):
    path = write(lines(*[json.dumps({"board": LATIN, "regions": regions})] * 3), "a.jsonl")
    assert statuses(cli("check", path, "-r", "jigsaw", "--size", 4, "--format", "json")) == ["malformed"] * 3


def test_regions_may_list_their_cells(save, cli, engine):
    boxes = [[0, 1, 4, 5], [2, 3, 6, 7], [8, 9, 12, 13], [10, 11, 14, 15]]
    boards = ["1234341221434321", LATIN]
    path = save([{"board": board, "regions": boxes} for board in boards])
    assert statuses(cli("check", path, "--format", "json")) == ["solved", "invalid"]
    results = sr.load("jigsaw", size=4).validate_many(boards, clues={"regions": np.array([boxes] * 2)})
    assert results.solved.tolist() == [True, False]


@pytest.mark.parametrize(
    "column",
    [
        {"thermos": "[[1,0]"},
        {"thermos": "r1c2 r1c1"},
        {"evens": [0, 2]},
        {"cages": [{"cells": "", "sum": 3}]},
    ],
)
def test_entries_in_an_odd_form_are_not_passed_over(column, save, cli):
    assert cli("check", save([{"board": "1234341221434321", **column}]), "-r", "4x4").code == 1


def test_a_kind_that_a_records_rules_define_has_its_column(cli, write):
    rules = {"extends": "4x4", "define": {"up": {"where": "a < b"}}}
    path = write(json.dumps({"board": "1234341221434321", "rules": rules, "ups": [[1, 0]]}), "a.jsonl")
    assert statuses(cli("check", path, "--rules-column", "rules", "--format", "json")) == ["invalid"]


def test_an_empty_list_of_sums_is_missing(cli, write):
    path = write(json.dumps({"board": ANSWER, "cages": KILLER["cages"], "sums": []}), "a.jsonl")
    assert "'sums' is missing" in cli("check", path).out


def test_a_margin_may_lack_other_sides_in_each_record(save, cli):
    path = save([{"board": "1234214334124321", "counts": {side: "4 2 2 1"}} for side in ("top", "left")])
    assert cli("check", path, "-r", "skyscrapers", "--size", 4).code == 0


def test_columns_for_the_sides_stop_the_run(save, cli):
    assert cli("check", save([{"board": SOLVED, "top": "1 2 2 3 3 2 4 1 2"}])).code == 2


def test_listed_cages_take_the_size_of_their_boards(save, cli):
    path = save([{"solution": "1234341221434321", "cages": [{"cells": [3, 7], "sum": 6}]}])
    [record] = cli("check", path, "--format", "json").records
    assert (record["status"], record["rules"]) == ("solved", "4x4 killer in 1-4")


def test_hint_and_draw_take_a_column_of_rules(cli, write):
    path = write(json.dumps({"puzzle": ".234341221434321", "rules": 4}), "a.jsonl")
    assert [cli(command, path, "--rules-column", "rules").code for command in ("hint", "draw")] == [0, 0]
