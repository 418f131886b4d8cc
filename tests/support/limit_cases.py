"""For each limit, a command that is just within it (`past` is 0) or just beyond it (1)."""

import json

from support.fpuzzle_samples import puzzle
from support.samples import SOLVED

MIB = 1 << 20


def loading(make_text):
    def make(folder, past):
        (path := folder / "rules.yaml").write_text(make_text(past))
        return "show", path

    return make


def nesting(folder, past):
    """No rule file needs 20 levels, but a board's cell may hide them where they are filler."""
    filler = "[" * (18 + past) + "]" * (18 + past)
    return loading(lambda _: f"size: 1\ngrids: r1c1 r2c2\ngivens: [1, {filler}, ., 1]")(folder, past)


def chain(folder, past):
    for number in range(16 + past):
        (folder / f"{number}.yaml").write_text(f"extends: {number - 1}.yaml" if number else "size: 4")
    return "show", folder / f"{15 + past}.yaml"


def long_line(folder, past):
    (path := folder / "boards.txt").write_text(
        f"{SOLVED}\n" + "#".ljust(4 * MIB + past, "x") + f"\n{SOLVED}\n"
    )
    return "check", path


def pack_link(text):
    """LZ-string's base 64, for ASCII."""
    phrases, bits, unsent, size = {}, [], set(), 3

    def send(number, width):
        bits.append(f"{number:0{width}b}"[::-1])

    def send_phrase(phrase):
        nonlocal size
        width = (size - bool(bits)).bit_length()
        if phrase in unsent:
            unsent.remove(phrase)
            send(0, width), send(ord(phrase), 8)
            size += 1
        else:
            send(phrases[phrase], width)
        size += 1

    phrase = ""
    for char in text:
        if char not in phrases:
            phrases[char] = len(phrases) + 3
            unsent.add(char)
        if phrase + char not in phrases:
            send_phrase(phrase)
            phrases[phrase + char], phrase = len(phrases) + 3, ""
        phrase += char
    send_phrase(phrase)
    send(2, (size - 1).bit_length())
    stream = "".join(bits) + "0" * 5
    digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
    return "".join(digits[int(stream[at : at + 6], 2)] for at in range(0, len(stream) - 5, 6))


def link(folder, past):
    return "show", "https://f-puzzles.com/?load=" + pack_link(json.dumps(puzzle()).ljust(4 * MIB + past))


CONSTRAINT = "size: 250\nconstraints:\n  - "
CASES = {
    "symbols": (
        loading(lambda past: f"size: 250\nsymbols: 1-{250 + past}\nunits: [rows, columns, boxes]"),
        "250",
    ),
    "rows": (loading(lambda past: f"size: {255 + past}\nsymbols: 1-9\nconstraints: [anti_king]"), "255"),
    "rule file": (
        loading(
            lambda past: ("size: 9\nconstraints:\n" + "  - odd: r1c1:r1c9\n" * 55_000 + "#").ljust(MIB + past)
        ),
        "1 MiB",
    ),
    "nesting": (nesting, "20 levels"),
    "extends": (chain, "16 files"),
    "where": (
        loading(
            lambda past: (
                "size: 9\nconstraints:\n  - custom: {over: king, where: a" + " " * (996 + past) + "< b}"
            )
        ),
        "1,000",
    ),
    "sum": (
        loading(
            lambda past: (
                f"size: 2\nsymbols: [0, {250_000_000 + past}]\nconstraints: [sum: "
                f"{{cells: r1c1:r2c2, sum: 0}}]"
            )
        ),
        "1,000,000,000",
    ),
    "cell references": (
        loading(
            lambda past: CONSTRAINT + "odd: r1c1:r250c250\n  - " * 15 + "even: r1c1:r250c250" + " r1c1" * past
        ),
        "1,000,000",
    ),
    "compile steps": (
        loading(
            lambda past: (
                CONSTRAINT + "\n  - ".join(f"xv: {{cells: r1c1 r1c2, sum: {n}}}" for n in range(310 + past))
            )
        ),
        "20,000,000",
    ),
    "line": (long_line, "4 MiB"),
    "link": (link, "4 MiB"),
}
