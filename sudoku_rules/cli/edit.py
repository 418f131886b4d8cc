"""Edit a rule file in a page that shows its picture, its mistakes and its solutions as you go."""

import sys
import webbrowser
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import closing, suppress
from pathlib import Path
from threading import Thread

from ..errors import SudokuRulesError, printable
from .helping import Help
from .inputs import given_functions
from .options import add_kinds

_LAST_PORT = 65_535
# A request waits this long for a searching thread each time that it has read or written something.
_SECONDS_BETWEEN_THREADS = 0.0005

HELP = Help(
    examples=("edit puzzle.yaml", "edit puzzle.yaml --port 8080 --no-browser"),
    passed="it was stopped with Ctrl-C",
)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a rule file; a new one starts as a classic sudoku")
    parser.add_argument("--port", metavar="N", type=_port, default=0, help="default: any that is free")
    parser.add_argument("--no-browser", action="store_true", help="only print the page's address")
    add_kinds(parser)


def _port(text: str) -> int:
    if not (text.isascii() and text.isdigit()) or int(text) > _LAST_PORT:
        raise ArgumentTypeError(f"expected a number up to {_LAST_PORT}")
    return int(text)


def run(options: Namespace) -> int:
    from ..editor.server import EditorServer
    from ..editor.workspace import Workspace

    path = Path(options.file)
    if not path.parent.is_dir():
        raise SudokuRulesError(f"there is no folder {printable(str(path.parent))}")
    workspace = Workspace(path, given_functions(options))
    try:
        server = EditorServer(workspace, options.port)
    except OSError as error:
        raise SudokuRulesError(f"port {options.port} cannot be used: {error.strerror}") from None

    sys.setswitchinterval(_SECONDS_BETWEEN_THREADS)
    with server, closing(workspace), suppress(KeyboardInterrupt):
        print(server.url, flush=True)
        print(f"Each edit is saved to {printable(options.file)}. Ctrl-C stops the page.", file=sys.stderr)
        if not options.no_browser:
            # Opening some browsers waits until they are closed.
            Thread(target=webbrowser.open, args=(server.url,), daemon=True).start()
        server.serve_forever()
    return 0
