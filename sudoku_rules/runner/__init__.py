"""The work of the commands: a job for each piece of some files, and the tally of what they find."""
