name: Windoku
description: Four more boxes, one cell in from the edge.
extends: classic
units: [windows]
