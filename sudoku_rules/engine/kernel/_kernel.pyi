from ..packed import Packed

PATHS: tuple[str, ...]

class Search:
    def run(self, most: int, work: int, /) -> tuple[bytes, bool]: ...

class Program:
    def __new__(
        cls,
        slot_count: int,
        widest: int,
        rows: int,
        columns: int,
        characters: bytes,
        numbers: bytes,
        words: dict[str, int],
        /,
        *sections: bytes,
    ) -> Program: ...
    def status(self, board: object, /) -> int: ...
    def codes(self, board: object, /) -> bytes | None: ...
    def pack(self, boards: list[object], /) -> bytes: ...
    def broken(self, codes: bytes, /) -> list[int]: ...
    def judge(self, path: str, statuses: memoryview, boards: Packed, puzzles: Packed | None, /) -> None: ...
    def locate(
        self,
        statuses: memoryview,
        boards: Packed,
        puzzles: Packed | None,
        givens: bytes,
        counts: memoryview,
        conflicts: memoryview,
        /,
    ) -> None: ...
    def candidates(self, are_read: memoryview, boards: Packed, flags: memoryview, /) -> None: ...
    def search(self, codes: bytes, deleted: bytes, /) -> Search: ...
    def repair(self, codes: bytes, deleted: bytes, seed: int, work: int, /) -> bytes: ...
    def count(
        self,
        counts: memoryview,
        boards: Packed,
        start: int,
        limit: int,
        work_per_board: int,
        work_in_all: int,
        /,
    ) -> int: ...
    def judge_maps(
        self,
        statuses: memoryview,
        boards: Packed,
        labels: object,
        numbers: object,
        demands: bytes,
        column_count: int,
        values: bytes,
        /,
    ) -> bytes: ...
    def leave_dashes(self, statuses: memoryview, boards: Packed, zero: int, /) -> None: ...

def find_boards(
    block: bytes, cell_count: int, delimiter: int, fields: int, answer: int, puzzle: int, /
) -> tuple[bytes, bytes]: ...
def read_marks(texts: list[object], cell_count: int, are_labels: bool, /) -> bytes: ...
def match(
    block: bytes, cell_count: int, steps: bytes, texts: bytes, words: tuple[bytes, bytes], needs_next: bool, /
) -> tuple[bytes, bytes, bytes]: ...
