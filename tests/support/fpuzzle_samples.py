"""Small puzzles in the f-puzzles format."""


def puzzle(size=4, **keys):
    return {"size": size, "grid": [[{} for _ in range(size)] for _ in range(size)], **keys}


EVERYTHING = puzzle(
    title="Crème brûlée 🧩",
    author="no",
    ruleset="Normal rules.\nThe fox is never next to the hen.",
    antiking=False,
    negative=["xv"],
    xv=[{"cells": ["R1C1", "R1C2"], "value": "V"}],
    killercage=[{"cells": ["R4C1", "R4C2"], "value": "3"}, {"cells": ["R3C1", "R3C2"]}],
    thermometer=[{"lines": [["R1C1", "R2C1"], ["R1C1", "R1C2"]]}],
    arrow=[{"cells": ["R2C1"], "lines": [["R2C1", "R1C1", "R2C2"]]}],
    sandwichsum=[{"cell": "R0C1", "value": "3"}],
    odd=[{"cell": "R1C1"}],
    quadruple=[{"cells": ["R1C1", "R1C2", "R2C1", "R2C2"], "values": [1, 4]}],
    clone=[{"cells": ["R1C1"], "cloneCells": ["R4C2"]}],
    line=[{"lines": [["R1C1", "R2C1"]], "isNewConstraint": True}],
    solution=[0] * 15 + [3],
)
EVERYTHING["grid"][0][:2] = {"value": 1, "given": True}, {"value": 3, "givenPencilMarks": [3, 4]}

# EVERYTHING, packed by the JavaScript lz-string library's compressToBase64.
LINK_PAYLOAD = (
    "N4IgzglgXgpiBcAWANCA5gJwgEwQbT1ADcBDAGwFc54BGVNCImAOwQBcMqBfZY8qhAGZ6jFgAUWAYwhkAsiQwBrMPmGIAuj2Bau6"
    "5IR28deg0bPaT288b0g2ENmWogAwhgAXAWxgACAEYYAN9kAJe+gHwbgJe7IKgkFGwAFgD2GAggzEkxIJxOYDBsaQByKZ7kPjkwYA"
    "B0ADrMACoJvgBmSQAePhBgPswwTBg9MG1sPmxJo00+TcxVWSTM9ooQzGgIzeR5qL1oJPZM+CBtRCC2R/igkjBkZCrweCAASjQuNF"
    "lPLgBMJ6iklM4AaiBdKgltcYBhJCQ0NRCCBLtdbvcHogXm8UV9bL8BPAQIIgbw4VcbgcHoJUahSZ8TsC7E0MJ4kt42ODziAyMtKv"
    "gkc9XhSPqiTI8eW9nhjNLYFBgkgB3Vnw4l3R78162dm9RFI5Ui8lKqnqcWoMDzbDSiCSBJgCieOVEtIPAAMOqxzjxNKS2Fwdwutp"
    "x71eNIAjhQSNhOAAHJw2hEk4UU0VvLV8vU/ficu50DQ0yRkJK9KMK7kC1DZ3MwFxExGPdHU1Uc1lqtMEIU6h5a/WoLqFGDSly5sA"
    "cEjLArwDjcWxgJKUey5/D25BzhfzpeLlfLteCTRAA==="
)
