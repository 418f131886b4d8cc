"""One board, from text, lists or an array to a `Reading`.

The way runs in one direction. `values` unwraps the object. For text, `lines` takes out the markup, `tokens`
cuts each line, `recognisers` say what it is, and `grids` gathers the rows. `items` turns what comes out into
codes. In free text, `sightings` finds every board, and `extract` or `prompts` chooses among them.
"""
