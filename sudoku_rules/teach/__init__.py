"""Steps that a player can follow, and ratings. Nothing here knows a kind."""
