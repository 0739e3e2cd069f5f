"""Exact counts and solutions for peg solitaire.

A board is a name, a diagram or a `pathlib.Path`. Keywords are the command's flags with underscores, and
`progress` takes a function of a stage and the share of it that is done. Each answer is the command's JSON,
with counts as `int`.
"""

from collections.abc import Sequence
from typing import Any

from . import _core
from ._requests import Answer, Board, documents
from .errors import Error, FaultError, InputError, LimitError
from .table import Table

__all__ = [
    "Error",
    "FaultError",
    "InputError",
    "LimitError",
    "Table",
    "boards",
    "count",
    "count_starts",
    "forecast",
    "hints",
    "pairs",
    "profile",
    "puzzle",
    "replay",
    "solutions",
    "solve",
    "verify",
]
__version__ = _core.version().split()[0]


def count(board: Board, **options: Any) -> Answer:
    """The figures of one start. Its `levels` are rows for a data frame."""
    if isinstance(options.get("start"), list | tuple) or str(options.get("start")).lower() == "all":
        raise InputError("count takes one start, such as 'd4' or 'd4,d5'; count_starts takes several")
    return count_starts(board, **{"start": None, **options})[0]


def count_starts(board: Board, start: str | Sequence[str] | None = "all", **options: Any) -> list[Answer]:
    """The figures of each start."""
    results: list[Answer] = documents("count", {"board": board, "start": start, **options})[0]["results"]
    return results


def forecast(board: Board, **options: Any) -> float:
    """A guess at the positions of one start, up to symmetry."""
    return float(documents("forecast", {"board": board, **options})[0]["results"][0]["forecast"])


def puzzle(board: Board, pegs: int, **options: Any) -> list[str]:
    """The empty holes of a new start that can be solved."""
    start: list[str] = documents("puzzle", {"board": board, "pegs": pegs, **options}, is_json=True)[0][
        "start"
    ]
    return start


def solve(board: Board, **options: Any) -> Answer:
    """A solution or a proof that there is none. At a limit, `outcome` is "unknown"."""
    return documents("solve", {"board": board, **options})[0]


def solutions(board: Board, limit: int | None = None, **options: Any) -> list[list[str]]:
    """The jumps of every solution, or of the first `limit`."""
    answer = solve(board, all=True, limit=limit, **options)
    if answer["outcome"] == "unknown":
        raise LimitError(answer["reason"])
    listed: list[list[str]] = answer["solution_list"]
    return listed


def replay(board: Board, moves: Board | Sequence[str], **options: Any) -> Answer:
    """Checks a list of jumps."""
    return documents("replay", {"board": board, "moves": moves, **options})[0]


def hints(board: Board, jumps: Sequence[str] = (), **options: Any) -> Answer:
    """The solutions that remain after each legal jump, once `jumps` have been played."""
    return documents("hints", {"board": board, "jumps": jumps, **options}, is_json=True)[0]


def pairs(board: Board, **options: Any) -> list[Answer]:
    """A row for each vacancy and last hole that have a solution."""
    by_start = documents("pairs", {"board": board, **options})[0]["pairs"]
    return [
        {"start": start, "finish": finish, **pair}
        for start, by_finish in by_start.items()
        for finish, pair in by_finish.items()
    ]


def profile(board: Board, **options: Any) -> list[Answer]:
    """The experiments that compare memo strategies. They all run in this process."""
    experiments: list[Answer] = documents("profile", {"board": board, **options})[0]["experiments"]
    return experiments


def verify(board: str | None = None, **options: Any) -> list[Answer]:
    """Recomputes the published figures."""
    figures: list[Answer] = documents("verify", {"board": board, **options})[0]["figures"]
    return figures


def boards() -> list[Answer]:
    """Those that have names."""
    named: list[Answer] = documents("boards", {})[0]["boards"]
    return named
