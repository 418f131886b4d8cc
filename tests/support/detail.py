"""Holds the detail of a batch to what `validate` says of each board."""


def assert_detail(rules, boards, puzzles=None):
    results = rules.validate_many(boards, puzzles, detail=True)
    reports = [
        rules.validate(board, None if puzzles is None else puzzles[at]) for at, board in enumerate(boards)
    ]
    assert results.status.tolist() == [report.status for report in reports]
    assert results.violation_counts.tolist() == [len(report.violations) for report in reports]
    marked = [{cell for violation in report.violations for cell in violation.cells} for report in reports]
    assert results.conflicts.tolist() == [[cell in cells for cell in rules.cells] for cells in marked]
