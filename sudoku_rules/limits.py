"""Every stated limit. docs/limits.md says what happens past each."""

# The size of a board.
SYMBOLS = 250
SIDE = 255
LAYERS = 8

# The size of a rule file, and of a `where` condition in it.
RULE_FILE_BYTES = 1 << 20
NESTING = 20
EXTENDS_CHAIN = 16
WHERE_CHARACTERS = 1_000
WHERE_NESTING = 150
WHERE_NUMBER_BITS = 4_096

# The size of other input.
LINE_BYTES = 4 << 20
LINK_BYTES = 4 << 20
WORKBOOK_BYTES = 64 << 20
SHEET_CELLS = 5_000_000
NUMBER_DIGITS = 18

# How many of the first records show what the columns of a data set hold, and whether its zeros are blanks.
SAMPLED_RECORDS = 100

# The kernel adds in 32 bits, and a sum can span from minus this to plus this.
SUM = 1_000_000_000

# Budgets for one ruleset. Each is charged before the work that it pays for. A step is about the cost of
# one entry in a table.
CELL_REFERENCES = 1_000_000
COMPILE_STEPS = 20_000_000

# An automaton is not built if it would cost more than AUTOMATON_STEPS, or if the ruleset has already spent
# RULESET_AUTOMATON_STEPS on others. Its rule is evaluated in Python instead.
AUTOMATON_STEPS = 8_000_000
RULESET_AUTOMATON_STEPS = 80_000_000

# A rule in Python is asked about every filling of a group in advance, if there are no more than this.
FUNCTION_FILLINGS = 100_000

# The default time-out of `generate`, and of the commands that teach.
SECONDS = 60

# What one hint may spend on looking for a contradiction. A unit is about the removal of one candidate.
STEP_WORK = 100_000

# The solver has a variable for each symbol in each cell.
SOLVER_VARIABLES = 1_000_000
