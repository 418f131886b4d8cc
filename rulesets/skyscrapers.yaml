name: Skyscrapers
description: A Latin square of heights. Each clue counts the buildings that are seen from its side.
extends: latin
clues: [counts]
constraints:
  - skyscraper: {count: counts}
