"""One board, from text, lists or an array to codes.

The way runs in one direction. `values` unwraps the object. For text, `tokens` cuts each line, `recognisers`
say what it is, and `grids` gathers the rows. `notation` turns the cells that come out into codes.
"""
