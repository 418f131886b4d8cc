"""Decides the size and the spelling of boards for which nobody has named a ruleset.

`measuring.py` finds the sizes and spellings that are worth trying, `choosing.py` reads the first records
under each, and `safety.py` refuses a reading that could turn a faulty board into a pass.
"""
