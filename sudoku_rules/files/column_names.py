"""What the name of a column says about it."""

import re

ANSWER_NAMES = ("solution", "solutions", "answer", "board")
PUZZLE_NAMES = ("puzzle", "puzzles", "quizzes", "question")
REPLY_NAMES = ("response", "reply", "completion", "output", "prediction", "messages")

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
# These name somebody's answers wherever they stand in a name, and the next only at its end.
_REPLY = re.compile(r"(response|completion|prediction|pred)s?|reply|replies|guess|guesses|predicted")
_RESULT = re.compile(r"(output|generation|attempt|submission|answer|solution)s?|generated")
# After a word such as `response`, these name a fact about it.
_FACTS = {"id", "date", "time", "at", "format", "type", "status", "reason"}
# After a word such as `response`, these say only what form it has.
_FORMS = {"text", "raw", "str", "string", "board", "grid"}


def folded(name: str) -> str:
    """The name without what users do not mean to tell apart: case, and spaces around it."""
    return name.strip().casefold()


def words_in(name: str) -> list[str]:
    """`gpt`, `response`, for `gpt4_response` and for `gptResponse`."""
    return [word.lower() for word in _WORD.findall(name)]


def names_an_attempt(name: str) -> bool:
    """Whether a name such as `model_output` or `response_gpt4` is that of somebody's answers."""
    words = [word for word in words_in(name) if word not in _FORMS]
    if words and words[-1] in _FACTS:
        return False
    return any(map(_REPLY.fullmatch, words)) or bool(words and _RESULT.fullmatch(words[-1]))


def reads_as_a_reply(name: str, value: object) -> bool:
    """Whether a value is text under the name of answers. `has_solution` has one word at most."""
    is_usual_name = folded(name) in REPLY_NAMES
    if not is_usual_name and not names_an_attempt(name):
        return False
    words = [word for word in str(value or "").split() if re.search(r"[^\W\d_]{2}", word)]
    return len(words) >= (1 if is_usual_name else 2)
