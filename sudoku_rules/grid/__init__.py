"""What a board is made of: its symbols, its cells, and the slots that hold its codes."""
