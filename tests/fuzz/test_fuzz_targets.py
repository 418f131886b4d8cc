"""The fuzzing harnesses keep working, and what they have found stays mended."""

import pytest
from seeds import SEEDS
from targets import TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_seeds_and_their_halves_raise_nothing_foreign(name):
    seeds = [seed if isinstance(seed, bytes) else seed.encode() for seed in SEEDS[name]]
    assert seeds
    for seed in seeds:
        TARGETS[name](seed)
        TARGETS[name](seed[: len(seed) // 2])
