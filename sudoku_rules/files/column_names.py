"""What the name of a column says about it."""

import re

ANSWER_NAMES = ("solution", "solutions", "answer", "board")
PUZZLE_NAMES = ("puzzle", "puzzles", "quizzes", "question")
REPLY_NAMES = ("response", "reply", "completion", "output", "prediction", "messages")

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_ATTEMPT = re.compile(
    r"(response|completion|output|prediction|pred|generation|attempt|submission|answer|solution)s?"
    r"|reply|replies|guess|guesses|predicted|generated"
)
# After a word such as `response`, these say only what form it has.
_FORMS = {"text", "raw", "str", "string", "board", "grid"}


def folded(name: str) -> str:
    """The name without what users do not mean to tell apart: case, and spaces around it."""
    return name.strip().casefold()


def words_in(name: str) -> list[str]:
    """`gpt`, `response`, for `gpt4_response` and for `gptResponse`."""
    return [word.lower() for word in _WORD.findall(name)]


def names_an_attempt(name: str) -> bool:
    """Whether a name such as `model_output` or `response_text` is that of somebody's answers."""
    words = [word for word in words_in(name) if word not in _FORMS]
    return bool(words and _ATTEMPT.fullmatch(words[-1]))
