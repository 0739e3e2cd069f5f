"""Stored tables: the solutions from any arrangement of pegs."""

import os
from typing import Any

import numpy as np
import numpy.typing as npt

from . import _core
from ._jobs import completed
from ._keywords import BoardLike, Common, FileName, Hole, Limits, Starts, Unpack, checked
from ._requests import Fields, Request, Shape
from ._values import cells_of, has_labelled_cells
from .errors import InputError
from .playing import board as board_of
from .results import Board, Result, Rows


class Table:
    """A position is a string with `x` or `.` for each of `holes`, or a row of ones and zeros. A data frame's
    columns are taken by their names, if those are the holes'. A table is pickled as its path.

    >>> table = pegs.Table.build("triangle", "triangle.table")
    >>> table.solutions([".xxxxxxxxxxxxxx", "xx............."]).tolist()
    [29760, 1]
    """

    def __init__(self, path: FileName) -> None:
        self.path = os.path.abspath(path)
        self._stored: _core.StoredTable = completed(lambda: _core.start_opening(os.fsencode(path))).result()
        self.holes = self._stored.holes()

    def __repr__(self) -> str:
        return f"Table({self.path!r}, {len(self.holes)} holes on the {self._stored.lattice()} lattice)"

    def __reduce__(self) -> tuple[type["Table"], tuple[str]]:
        return type(self), (self.path,)

    @property
    def board(self) -> Board:
        """Full of pegs, so a question about it needs a `start`."""
        lattice: Any = self._stored.lattice()
        return board_of(self._stored.board(), lattice=lattice)

    @classmethod
    @checked
    def build(
        cls,
        board: BoardLike,
        path: FileName,
        *,
        finish: Hole | None = None,
        goal: BoardLike | None = None,
        **options: Unpack[Common],
    ) -> "Table":
        """Writes the file, for a `finish`, a `goal`, or one peg anywhere."""
        keywords = {"board": board, "table": path, "finish": finish, "goal": goal, **options}
        Request("table build", keywords).result(Result)
        return cls(path)

    def solutions(self, positions: npt.ArrayLike) -> npt.NDArray[np.object_]:
        """A count for each position: Python's `int` on every board, so that sums and products are exact."""
        cells = cells_of(positions, self.holes)
        counts = completed(lambda: self._stored.start_look_up(cells.tobytes())).result()
        return np.array(counts, dtype=object).reshape(cells.shape[:-1])

    def winning_jumps(self, position: npt.ArrayLike) -> list[str]:
        """The jumps from one position that leave a solution."""
        cells = cells_of(position, self.holes)
        if cells.ndim != 1:
            raise InputError("winning_jumps takes one position")
        return self._stored.winning_jumps(cells.tobytes())

    @checked
    def sample(
        self,
        start: Starts | None = None,
        pegs: int | None = None,
        *,
        limit: int | None = None,
        seed: int | None = None,
        numbers: int | None = None,
        **options: Unpack[Limits],
    ) -> list[Any]:
        """`limit` solutions from a start, or solvable positions of so many pegs, each equally likely."""
        return [one["jumps" if pegs is None else "position"] for one in self._ask("table sample", locals())]

    @checked
    def export(self, start: Starts, *, numbers: int | None = None, **options: Unpack[Limits]) -> Rows[Result]:
        """A row for each winning position of a start."""
        rows = self._ask("table export", locals())
        shape = Shape()
        shape.name = self._stored.board()
        return Rows(Result(row, shape) for row in rows)

    def _ask(self, command: str, keywords: Fields) -> list[Fields]:
        given = {name: value for name, value in keywords.items() if name != "self"}
        if has_labelled_cells(given["start"]):
            given["start"] = cells_of(given["start"], self.holes)
        return Request(command, given | {"table": self.path}).reports()
