"""What one compilation leaves for others of the same rules: tables, automata and translated conditions."""

import threading
from collections.abc import Hashable
from typing import Any

from ..checks.diagrams import Diagram

# Past either of these, all is forgotten. A transition takes four bytes.
_MOST_ITEMS = 4_096
_MOST_TRANSITIONS = 16_000_000


class Kept:
    """A cache of bounded size. What it holds may change as it is used, so a user holds its `lock`."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self._items: dict[Hashable, Any] = {}
        self._transition_count = 0

    def get(self, key: Hashable) -> Any:
        """Return what is kept under a key, or None."""
        return self._items.get(key)

    def put(self, key: Hashable, item: object, diagrams: list[Diagram]) -> None:
        """Keep an item, which holds those diagrams."""
        if len(self._items) >= _MOST_ITEMS or self._transition_count >= _MOST_TRANSITIONS:
            self._items.clear()
            self._transition_count = 0
        self._items[key] = item
        self._transition_count += sum(len(diagram.transitions) for diagram in diagrams)
