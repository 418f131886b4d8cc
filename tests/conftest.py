import gc
import json
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from sudoku_rules import engine as engines
from sudoku_rules.cli import main

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("long", settings.get_profile("seeded"), derandomize=False, max_examples=3000)
settings.load_profile("seeded")


@pytest.fixture(params=engines.AVAILABLE)
def engine(request, monkeypatch):
    """Rulesets that the test loads run on each engine in turn."""
    monkeypatch.setattr(engines, "ENGINE", request.param)
    return request.param


@pytest.fixture
def corpus():
    folder = os.environ.get("SUDOKU_RULES_CORPUS")
    if not folder:
        pytest.skip("SUDOKU_RULES_CORPUS is not set")
    return Path(folder)


class Run:
    def __init__(self, code, out, err):
        self.code, self.out, self.err = code, out, err

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def statuses(self):
        return [record["status"] for record in self.records]


@pytest.fixture
def cli(capsys):
    def run(*arguments):
        try:
            code = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            code = stop.code
        return Run(code, *capsys.readouterr())

    return run


@pytest.fixture
def write(tmp_path):
    def write_file(content, name="boards.txt"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write_file


def pytest_collection_finish():
    """Searching thousands of collected tests for garbage, again and again, would slow every one of them."""
    gc.freeze()
    gc.set_threshold(20_000)
