"""Exact counts and solutions for peg solitaire.

A board is a name, a diagram, a list of rows, an array or a `pathlib.Path`. A start is its empty holes such as
"d4,d5", a position, a vector of ones and zeros, or a `Start` that Pegs returned. The other keywords are the
command's flags with underscores, and `progress` takes a function of a stage and the fraction that is done.
"""

from . import _core
from ._values import Start
from .counting import count, count_starts, forecast, pairs
from .errors import Error, FaultError, InputError, LimitError
from .measuring import profile, verify
from .playing import board, boards, hints, puzzle, replay, solutions, solve
from .results import Board, Counts, Experiment, Hints, Pair, Replay, Result, Rows, Solution
from .table import Table

__all__ = [
    "Board",
    "Counts",
    "Error",
    "Experiment",
    "FaultError",
    "Hints",
    "InputError",
    "LimitError",
    "Pair",
    "Replay",
    "Result",
    "Rows",
    "Solution",
    "Start",
    "Table",
    "board",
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
