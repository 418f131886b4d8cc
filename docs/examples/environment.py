"""A training environment: it sets puzzles, grades a model's replies, and masks its moves."""

import numpy as np
from numpy.typing import NDArray

import sudoku_rules as sr


class Environment:
    def __init__(self, rules: sr.Ruleset, count: int, level: sr.Level = "easy") -> None:
        self.rules = rules
        self.puzzles = [rules.generate(seed, level) for seed in range(count)]

    def prompts(self) -> list[str]:
        return [f"Solve this sudoku, and put the grid in <answer> tags.\n{each}" for each in self.puzzles]

    def rewards(self, replies: list[str]) -> NDArray[np.float64]:
        """1 for a solution, a share of that for part of one, and 0 for no answer or a changed clue."""
        answers = [self.rules.extract(reply) for reply in replies]
        return self.rules.validate_many(answers, self.puzzles, detail=True).progress

    def masks(self, boards: list[sr.Board]) -> NDArray[np.bool_]:
        """For each board, cell and symbol, whether that move breaks no rule."""
        return self.rules.candidates_many(boards)


if __name__ == "__main__":
    rules = sr.load("6x6")
    environment = Environment(rules, count=3)
    first, second, _ = environment.puzzles
    replies = [f"<answer>{rules.solve(first)}</answer>", f"<answer>{second}</answer>", "I give up."]
    print("rewards:", environment.rewards(replies))
    print("masks:", environment.masks(environment.puzzles).shape)
