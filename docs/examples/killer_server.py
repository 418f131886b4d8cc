"""A back end for killers. Run it with `uvicorn killer_server:app`, and see /docs."""

from pathlib import Path
from typing import Annotated

from fastapi import Body, Depends, FastAPI, HTTPException
from fastapi.responses import JSONResponse

import sudoku_rules as sr

KILLERS = {"monday": sr.load(Path(__file__).with_name("killer.yaml"))}

app = FastAPI()
app.add_exception_handler(sr.SudokuRulesError, lambda _, error: JSONResponse({"detail": str(error)}, 422))


@app.put("/killers/{name}")
def add(name: str, rules: Annotated[sr.Ruleset, Body()]) -> sr.Rating:
    rating = rules.rate(timeout=5)  # which refuses a puzzle without just one solution
    KILLERS[name] = rules
    return rating


@app.get("/killers/{name}")
def killer(name: str) -> sr.Ruleset:
    if name not in KILLERS:
        raise HTTPException(404, "there is no such killer")
    return KILLERS[name]


@app.post("/killers/{name}/check")
def check(rules: Annotated[sr.Ruleset, Depends(killer)], board: Annotated[sr.Board, Body()]) -> sr.Report:
    return rules.validate(board)


@app.post("/killers/{name}/hint")
def hint(rules: Annotated[sr.Ruleset, Depends(killer)], board: Annotated[sr.Board, Body()]) -> sr.Step | None:
    return rules.hint(board, until_placed=True, timeout=5)
