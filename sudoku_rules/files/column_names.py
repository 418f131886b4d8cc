"""What the name of a column says about it."""

import re

# The usual names, as `folded` gives them.
ANSWER_NAMES = ("solution", "solutions", "answer", "board")
PUZZLE_NAMES = ("puzzle", "puzzles", "quizzes", "question")
REPLY_NAMES = ("response", "reply", "completion", "output", "prediction", "messages")
ID_NAMES = ("id",)

_WORD_OF_NAME = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
# These name somebody's answers wherever they stand in a name.
_ATTEMPT_ANYWHERE = re.compile(
    r"(response|completion|prediction|pred)s?|reply|replies|guess|guesses|predicted"
)
# These name somebody's answers only at the end of a name.
_ATTEMPT_AT_END = re.compile(r"(output|generation|attempt|submission|answer|solution)s?|generated")
# After a word such as `response`, these name a fact about it.
_FACTS = {"id", "date", "time", "at", "format", "type", "status", "reason"}
# After a word such as `response`, these say only what form it has.
_FORMS = {"text", "raw", "str", "string", "board", "grid"}
_TWO_LETTERS = re.compile(r"[^\W\d_]{2}")


def folded(name: str) -> str:
    """Return a name without what users do not mean to tell apart: case, and spaces around it."""
    return name.strip().casefold()


def words_in(name: str) -> list[str]:
    """Return the words of a name in lower case: `gpt` and `response` for `gpt4_response` or `gptResponse`."""
    return [word.lower() for word in _WORD_OF_NAME.findall(name)]


def names_an_attempt(name: str) -> bool:
    """Return whether a name, such as `model_output` or `response_gpt4`, is that of somebody's answers."""
    words = [word for word in words_in(name) if word not in _FORMS]
    if not words or words[-1] in _FACTS:
        return False
    if _ATTEMPT_AT_END.fullmatch(words[-1]):
        return True
    return any(_ATTEMPT_ANYWHERE.fullmatch(word) for word in words)


def reads_as_a_reply(name: str, value: object) -> bool:
    """Return whether a value is text with words in it, under a name that is given to answers."""
    if folded(name) in REPLY_NAMES:
        fewest_words = 1
    elif names_an_attempt(name):
        fewest_words = 2  # a column such as `has_solution` holds one word
    else:
        return False
    text = str(value or "")
    words = [word for word in text.split() if _TWO_LETTERS.search(word)]
    return len(words) >= fewest_words
