"""Stored tables: the solutions from any arrangement of pegs."""

import os
from typing import Any

import numpy as np
import numpy.typing as npt

from . import _core
from ._requests import Answer, Board, documents
from .errors import InputError

FileName = str | os.PathLike[str]


class Table:
    """A position is a string with `x` or `.` for each of `holes`, or a row of ones and zeros."""

    def __init__(self, path: FileName) -> None:
        self.path = os.path.abspath(path)
        self._stored = _core.StoredTable(os.fsencode(path))
        self.holes = self._stored.holes()

    @classmethod
    def build(cls, board: Board, path: FileName, **options: Any) -> "Table":
        """Writes the file, for a `finish`, a `goal`, or one peg anywhere."""
        documents("table build", {"board": board, "table": path, **options})
        return cls(path)

    def solutions(self, positions: npt.ArrayLike) -> npt.NDArray[Any]:
        """A count for each position: `uint64` if all of them fit, and otherwise Python's `int`."""
        cells = self._cells(positions)
        counts = list(map(int, self._stored.solutions(cells.tobytes())))
        kind = np.uint64 if max(counts, default=0) < 2**64 else object
        return np.array(counts, dtype=kind).reshape(cells.shape[:-1])

    def winning_jumps(self, position: npt.ArrayLike) -> list[str]:
        cells = self._cells(position)
        if cells.ndim != 1:
            raise InputError("winning_jumps takes one position")
        return self._stored.winning_jumps(cells.tobytes())

    def sample(self, start: str | None = None, pegs: int | None = None, **options: Any) -> list[Any]:
        """`limit` solutions from a start, or solvable positions of so many pegs, each equally likely."""
        drawn = documents("table sample", {"table": self.path, "start": start, "pegs": pegs, **options})
        return [one["jumps" if pegs is None else "position"] for one in drawn]

    def export(self, start: str, **options: Any) -> list[Answer]:
        """A row for each winning position of a start."""
        rows = documents("table export", {"table": self.path, "start": start, **options})
        return [{name: value for name, value in row.items() if name != "schema"} for row in rows]

    def _cells(self, positions: npt.ArrayLike) -> npt.NDArray[np.uint8]:
        try:
            cells = np.asarray(positions)
        except ValueError as error:
            raise InputError("the positions differ in length") from error
        if cells.shape == (0,):
            return np.zeros((0, len(self.holes)), np.uint8)
        empty, peg = 0, 1
        if cells.dtype.kind in "OSU":
            text = cells.astype(str)
            cells = np.ascontiguousarray(text).view(np.uint32).reshape(*text.shape, text.itemsize // 4)
            empty, peg = ord("."), ord("x")
        if cells.shape[-1:] != (len(self.holes),) or not np.isin(cells, (empty, peg)).all():
            raise InputError(f"a position has {len(self.holes)} holes, each 'x' or '.', or each 1 or 0")
        pegs: npt.NDArray[np.uint8] = (cells == peg).astype(np.uint8)
        return pegs
