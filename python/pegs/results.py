"""What the functions return. Each result is a dictionary of the command's JSON fields, with counts as `int`,
and has the same fields as typed attributes. A field that was not computed is absent from both."""

import statistics
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from ._requests import Fields, Request, Shape
from ._values import Start

if TYPE_CHECKING:
    import pandas

# These, and the bounds on them, are at most a few thousand. Every other whole number is taken for a count.
SMALL = {
    *("jumps", "moves", "fewest_moves", "longest_finish", "depth", "threads", "runs"),
    *("pegs", "fewest_pegs", "most_pegs", "holes", "start", "finish"),
}


def _is_table(value: Any) -> bool:
    return isinstance(value[0] if isinstance(value, list) and value else value, dict)


def _dtype(name: str, values: list[Any], floats: bool) -> str | None:
    """NumPy's integers wrap silently, so a count stays Python's `int` even where it would fit: its sum, or
    its product with another, may not."""
    if not all(type(value) is int for value in values if value is not None):
        return None
    if name.removesuffix("_at_least").removesuffix("_at_most") in SMALL:
        return "Int64" if None in values else "int64"
    return "float64" if floats else "object"


def _frame_of(rows: Sequence[Mapping[str, Any]], floats: bool) -> "pandas.DataFrame":
    """A start becomes text. The fields that are tables themselves are left out."""
    import pandas

    columns = {}
    for name in dict.fromkeys(name for row in rows for name in row):
        values = [value.text() if isinstance(value := row.get(name), Start) else value for row in rows]
        if not any(map(_is_table, values)):
            columns[name] = pandas.Series(values, dtype=_dtype(name, values, floats))
    return pandas.DataFrame(columns)


class Result(dict[str, Any]):
    _brief: tuple[str, ...] = ()

    def __init__(self, fields: Fields, shape: Shape | None = None) -> None:
        super().__init__(fields)
        self._shape = Shape() if shape is None else shape

    if not TYPE_CHECKING:  # A type checker would take every name for a field.

        def __getattr__(self, name: str) -> Any:
            if name not in self:
                raise AttributeError(f"this result has no '{name}': it was not computed")
            return self[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]

    def __repr__(self) -> str:
        shown = {name: self[name] for name in self._brief if name in self} or self
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in shown.items())})"

    def _labelled(self, rows: Sequence[Fields], *names: str) -> list[Fields]:
        """Puts the board and these fields before each row, so that frames can be joined and grouped."""
        name = getattr(self._shape, "name", "")  # A pickle from 1.1 has none.
        labels = ({"board": name} if name else {}) | {key: self[key] for key in names if key in self}
        return [labels | row | labels for row in rows]

    def _rows(self) -> list[Fields]:
        """Those that it gives the frame of a list of results."""
        return self._labelled([self])

    def _picture(self, jumps: Sequence[str]) -> str:
        start = None if "position" in self else self["start"]  # Frogs have theirs in the board.
        keywords = dict(self._shape) | {"start": start, "jumps": jumps, "picture": True}
        svg: str = Request("game", keywords).result(Result)["svg"]
        return svg


Row = TypeVar("Row", bound=Mapping[str, Any])


class Rows(list[Row]):
    """A list of results."""

    def to_frame(self, floats: bool = False) -> "pandas.DataFrame":
        """A row for each, or for each strategy of a profile. The fields that are tables themselves are left
        out, and the counts are as for `Counts`."""
        rows = [row for one in self for row in (one._rows() if isinstance(one, Result) else [one])]
        return _frame_of(rows, floats)

    def __repr__(self) -> str:
        return super().__repr__() if len(self) <= 8 else f"[{self[0]!r}, ... {len(self) - 1} more]"


class Counts(Result):
    """The figures of one start."""

    _brief = ("start", "games", "solutions", "sequences", "positions", "winning", "chance", "fewest_moves")
    start: Start
    finish: str
    multiplicity: int
    games: int
    solutions: int
    sequences: int
    positions: int
    positions_up_to_symmetry: int
    winning: int
    winning_up_to_symmetry: int
    solutions_by_finish: dict[str | int, int]
    solutions_by_moves: dict[int, int]
    fewest_moves: int
    chance: float
    levels: list[dict[str, Any]]
    method: str

    def to_frame(self, floats: bool = False) -> "pandas.DataFrame":
        """A row for each level, with its number of `jumps`; or else for each number of `moves`, or just one.

        A column of counts holds Python's `int` on every board, so its sums and products are exact. With
        `floats` it is rounded to `float64`, which NumPy can plot.
        """
        levels = [{"jumps": jumps, **level} for jumps, level in enumerate(self.get("levels", []))]
        by_moves = [
            {"moves": moves, "solutions": count}
            for moves, count in self.get("solutions_by_moves", {}).items()
        ]
        return _frame_of(self._labelled(levels or by_moves or [self], "start"), floats)


class _Game(Result):
    start: Start
    finish: str
    jumps: list[str]
    moves: int

    def _jumps(self) -> list[str]:
        jumps: list[str] = self.get("best_found", self).get("jumps", [])
        return jumps

    def to_frame(self) -> "pandas.DataFrame":
        """A row for each jump: the number of `jumps` made with it, and the holes it goes `from` and `to`."""
        ends = (jump.split("-") for jump in self._jumps())
        rows = [{"jumps": at, "from": one, "to": other} for at, (one, other) in enumerate(ends, 1)]
        return _frame_of(self._labelled(rows), False)

    def _repr_svg_(self) -> str | None:
        return self._picture(self._jumps()) if "start" in self else None


class Solution(_Game):
    """A solution, a proof that there is none, or the limit that was reached. Several are in `results`."""

    _brief = (
        "start",
        "outcome",
        "moves",
        "fewest_pegs",
        "most_pegs",
        "longest_finish",
        "proof",
        "limit",
        "results",
    )
    outcome: Literal["solved", "impossible", "unknown"]
    reason: str
    proof: str
    limit: str
    moves_at_least: int
    fewest_pegs: int
    most_pegs: int
    longest_finish: int
    best_found: dict[str, Any]
    nodes: int
    results: "Rows[Solution]"


class Replay(_Game):
    """Whether a list of jumps is legal, and what it leaves."""

    _brief = ("legal", "solved", "moves", "illegal")
    legal: bool
    solved: bool
    reached: str
    illegal: dict[str, Any]


class Hints(Result):
    """The solutions that remain after each legal jump."""

    _brief = ("solutions", "solutions_by_jump")
    solutions: int
    solutions_by_jump: dict[str, int]
    solution: list[str]
    lost_after: int


class Pair(Result):
    """A single vacancy and a last hole."""

    _brief = ("start", "finish", "solutions", "fewest_moves")
    start: str | int
    finish: str | int
    solutions: int
    fewest_moves: int
    jumps: list[str]


class Experiment(Result):
    """One race between memo strategies."""

    _brief = ("title", "answer")
    title: str
    start: Start
    answer: str
    verdict: str
    strategies: list[dict[str, Any]]
    trace: dict[str, Any]

    def to_frame(self, floats: bool = False) -> "pandas.DataFrame":
        """A row for each strategy, with its median times and the estimate of its ratio to the best."""
        return _frame_of(self._rows(), floats)

    def _rows(self) -> list[Fields]:
        return self._labelled([{**self, **_middles(strategy)} for strategy in self.strategies], "start")


def _middles(strategy: Fields) -> Fields:
    """A strategy's fields, with one number for each that was measured several times."""
    row = dict(strategy)
    for name in ("wall_seconds", "processor_seconds") if "samples" in row else ():
        row[name] = statistics.median(sample[name] for sample in row["samples"])
    for name, value in strategy.items():
        if isinstance(value, dict):
            row[name] = value.get("median", value.get("estimate", value))
    return row


class Board:
    """A board with a start, which shows in a notebook. Every function takes it as its board."""

    def __init__(self, game: Fields, shape: Shape) -> None:
        self.holes: list[str] = [hole["name"] for hole in game["holes"]]
        self.lattice: str = game["board"]["lattice"]
        self.start: Start = game["start"]
        self.position: str = game["positions"][0]["position"]
        self.options: Fields = dict(shape)
        self._game = Result(game, shape)

    def __repr__(self) -> str:
        return f"Board({len(self.holes)} holes on the {self.lattice} lattice, start={self.start!r})"

    def _repr_svg_(self) -> str:
        return self._game._picture([])
