"""Declares the C kernel. Everything else is in pyproject.toml."""

from pathlib import Path

from setuptools import Extension, setup

KERNEL = Path("sudoku_rules/engine/kernel")

setup(
    ext_modules=[
        Extension(
            "sudoku_rules.engine.kernel._kernel",
            sources=sorted(path.as_posix() for path in KERNEL.rglob("*.c")),
            # This also puts the headers in the sdist. A wheel built without them would have no kernel.
            depends=sorted(path.as_posix() for path in KERNEL.rglob("*.h")),
            extra_compile_args=["-O3"],
            # Without a compiler the package still installs, and runs on the Python engine.
            optional=True,
        )
    ]
)
