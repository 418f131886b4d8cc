"""The requests that the page makes, each by its name."""

from collections.abc import Callable

from pydantic import BaseModel, ConfigDict

from ..errors import OutOfTime
from ..grid.geometry import Group, parse_cell
from . import answers, changes
from .revision import Revision
from .stored import Outdated
from .view import Data, oddities_of, view_of
from .workspace import Workspace


class Request(BaseModel):
    """What the page sends. Each request uses the version of the file that it saw, and a few more members."""

    model_config = ConfigDict(extra="forbid", strict=True)

    version: str
    text: str | None = None  # of the whole file
    cells: list[str] = []  # those that are selected, in order
    kind: str = ""
    keys: dict[str, str] = {}
    entry: int = -1  # its position in the view
    serial_number: int = -1  # of the revision that had that view
    grid: str = ""
    label: str = ""
    symbol: str = ""
    board: str = ""

    @property
    def group(self) -> Group:
        return tuple(map(parse_cell, self.cells))


def _with_text(revision: Revision, request: Request) -> Revision:
    if request.text is None:  # which must not empty the file
        raise ValueError("there is no text to save")
    return revision.with_text(request.text)


def _without_entry(revision: Revision, request: Request) -> Revision:
    if request.serial_number != revision.serial_number:  # the positions may have shifted
        raise Outdated("the rules have changed since this clue was listed")
    return changes.without_entry(revision, request.entry)


# Each of these returns the file's next revision.
CHANGES: dict[str, Callable[[Revision, Request], Revision]] = {
    "save": _with_text,
    "add": lambda revision, request: changes.with_entry(revision, request.kind, request.group, request.keys),
    "delete": _without_entry,
    "give": lambda revision, request: changes.with_givens(revision, request.group, request.symbol),
    "paint": lambda revision, request: changes.with_paint(
        revision, request.grid, request.group, request.label
    ),
}
QUESTIONS: dict[str, Callable[[Revision, Request], Data]] = {
    "view": lambda revision, _: view_of(revision),
    "lint": lambda revision, _: oddities_of(revision),
    "solve": lambda revision, _: answers.solvability(revision),
    "candidates": lambda revision, _: answers.candidates(revision),
    "clash": lambda revision, _: answers.clash(revision),
    "link": lambda revision, _: answers.link(revision),
    "check": lambda revision, request: answers.verdict(
        revision, request.board, request.group, request.symbol
    ),
    "hint": lambda revision, request: answers.hint(revision, request.board),
}


def file_of(workspace: Workspace) -> Data:
    """Return the file's name and text, as they are now."""
    return _as_data(workspace.latest())


def answer(workspace: Workspace, name: str, request: Request) -> Data:
    """Carry out one of the CHANGES or the QUESTIONS. Raise Outdated if the file is not as the page saw it."""
    revision = workspace.revision(request.version)
    try:
        if name in QUESTIONS:
            return QUESTIONS[name](revision, request)
        edited = CHANGES[name](revision, request)
    except OutOfTime:
        if revision.is_abandoned:
            raise Outdated("the file has changed, so this was given up") from None
        raise
    workspace.save(edited, request.version)
    return _as_data(edited)


def _as_data(revision: Revision) -> Data:
    contents = revision.contents
    return {
        "name": revision.path.name,
        "text": contents.text,
        "version": contents.version,
        "exists": contents.exists,
        "serial_number": revision.serial_number,
    }
