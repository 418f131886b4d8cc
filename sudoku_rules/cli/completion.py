"""Print a script that makes a shell complete the commands and their flags."""

from argparse import Action, ArgumentParser, Namespace
from typing import Any, get_args

import shtab

from ..argument_types import Technique
from .helping import Help

# What `--help` calls the arguments that may be paths.
_PATHS = ("FILE", "PATH", "RULES", "SOURCE", "SVG")

HELP = Help(
    examples=(
        "completion bash > ~/.local/share/bash-completion/completions/sudoku-rules",
        "completion zsh > ~/.zfunc/_sudoku-rules",
    ),
    passed="the script was printed",
)


class _CompletingParser(ArgumentParser):
    """Tells shtab which of its arguments are paths, and which are techniques."""

    def add_argument(self, *names: Any, **settings: Any) -> Action:
        action = super().add_argument(*names, **settings)
        if action.metavar in _PATHS:
            action.complete = shtab.FILE  # type: ignore[attr-defined]
        if "--needs" in names:
            action.choices = get_args(Technique)
        return action


def add_arguments(parser: ArgumentParser) -> None:
    shells = ", ".join(shtab.SUPPORTED_SHELLS)
    parser.add_argument("shell", metavar="SHELL", choices=shtab.SUPPORTED_SHELLS, help=f"one of {shells}")


def run(options: Namespace) -> int:
    print(shtab.complete(options.make_parser(parser_class=_CompletingParser), options.shell))
    return 0
