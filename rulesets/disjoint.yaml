name: Disjoint groups
description: The cells at the same place in each box all differ.
extends: classic
units: [disjoint_groups]
