"""Steps that a player can follow, ratings, and the making of puzzles. Nothing here knows a kind."""
