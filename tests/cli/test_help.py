"""`--help`, and completion."""

import re
import shlex
import shutil
import subprocess

import pytest

from sudoku_rules.cli import COMMANDS, make_parser


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_exit_codes_and_examples_that_parse(command, cli):
    run = cli(command, "--help")
    assert run.code == 0
    assert re.search(r"\nexit codes:\n  0  .*\n  2  ", run.out, re.DOTALL)
    examples = re.findall(rf"^  sudoku-rules ({command}\b[^>\n]*)", run.out, re.MULTILINE)
    assert examples
    for example in examples:
        make_parser().parse_args(shlex.split(example))


@pytest.mark.skipif(not shutil.which("bash"), reason="there is no bash")
@pytest.mark.parametrize(
    ("typed", "offered"),
    [("li", "lint list"), ("generate --level e", "easy expert extreme"), ("check -r bo", "boards.txt")],
)
def test_bash_completes(typed, offered, cli, write):
    words = ["sudoku-rules", *typed.split()]
    script = cli("completion", "bash").out
    function = re.search(r"^complete .*-F (\w+)", script, re.MULTILINE)[1]
    script += f"\nCOMP_WORDS=({' '.join(words)}); COMP_CWORD={len(words) - 1}; {function}\n"
    script += 'echo "${COMPREPLY[@]}"'
    run = subprocess.run(["bash"], input=script, cwd=write("").parent, capture_output=True, text=True)
    assert sorted(run.stdout.split()) == offered.split()
