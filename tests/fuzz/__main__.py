"""python tests/fuzz TARGET [FOLDER] [libFuzzer flags] fuzzes one parser with atheris."""

import sys
import tempfile
from importlib import import_module
from pathlib import Path

import atheris

sys.path.append(str(Path(__file__).parent.parent))

with atheris.instrument_imports(include=["sudoku_rules"]):
    from seeds import SEEDS
    from targets import TARGETS

    # The package imports these on first use, which would be too late for them to be instrumented.
    for module in ("fpuzzles.importer", "links", "sudokumaker.importer", "sudokupad.importer"):
        import_module(f"sudoku_rules.exchange.{module}")
    for module in (
        "kinds.areas",
        "extending",
        "batch_rules",
        "reading",
        "binding.many_boards",
        "files.clued_text",
    ):
        import_module(f"sudoku_rules.{module}")

name, *arguments = sys.argv[1:]
with tempfile.TemporaryDirectory() as folder:
    for number, seed in enumerate(SEEDS[name]):
        Path(folder, str(number)).write_bytes(seed if isinstance(seed, bytes) else seed.encode())
    atheris.Setup([sys.argv[0], *arguments, folder], TARGETS[name])
    atheris.Fuzz()
