"""What the functions return. Each result is a dictionary of the command's JSON fields, with counts as `int`,
and has the same fields as typed attributes. A field that was not computed is absent from both."""

import statistics
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

from ._frames import frame_of
from ._requests import Fields, Request, Shape
from ._values import Start

if TYPE_CHECKING:
    import pandas

Value = TypeVar("Value")


class Field(Generic[Value]):
    """An attribute that is the dictionary's entry of the same name."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, result: "Result", owner: type) -> Value:
        if result is None or self.name not in result:
            raise AttributeError(f"this result has no '{self.name}': it was not computed")
        value: Value = result[self.name]
        return value


class Result(dict[str, Any]):
    _brief: tuple[str, ...] = ()

    def __init__(self, fields: Fields, shape: Shape | None = None) -> None:
        super().__init__(fields)
        self._shape = Shape() if shape is None else shape

    def __repr__(self) -> str:
        shown = {name: self[name] for name in self._brief if name in self} or self
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in shown.items())})"

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        printer.text(repr(self))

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
        return frame_of(
            (row for one in self for row in (one._rows() if isinstance(one, Result) else [one])), floats
        )

    def __repr__(self) -> str:
        return super().__repr__() if len(self) <= 8 else f"[{self[0]!r}, ... {len(self) - 1} more]"

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        printer.text(repr(self))


class Counts(Result):
    """The figures of one start."""

    _brief = ("start", "games", "solutions", "sequences", "positions", "winning", "chance", "fewest_moves")
    start = Field[Start]()
    finish = Field[str]()
    multiplicity = Field[int]()
    games = Field[int]()
    solutions = Field[int]()
    sequences = Field[int]()
    positions = Field[int]()
    positions_up_to_symmetry = Field[int]()
    winning = Field[int]()
    winning_up_to_symmetry = Field[int]()
    solutions_by_finish = Field[dict[str | int, int]]()
    solutions_by_moves = Field[dict[int, int]]()
    fewest_moves = Field[int]()
    chance = Field[float]()
    levels = Field[list[dict[str, Any]]]()
    method = Field[str]()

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
        return frame_of(self._labelled(levels or by_moves or [self], "start"), floats)


class _Game(Result):
    start = Field[Start]()
    finish = Field[str]()
    jumps = Field[list[str]]()
    moves = Field[int]()

    def _jumps(self) -> list[str]:
        jumps: list[str] = self.get("best_found", self).get("jumps", [])
        return jumps

    def to_frame(self) -> "pandas.DataFrame":
        """A row for each jump: the number of `jumps` made with it, and the holes it goes `from` and `to`."""
        ends = (jump.split("-") for jump in self._jumps())
        rows = [{"jumps": at, "from": one, "to": other} for at, (one, other) in enumerate(ends, 1)]
        return frame_of(self._labelled(rows), False)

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
    outcome = Field[Literal["solved", "impossible", "unknown"]]()
    reason = Field[str]()
    proof = Field[str]()
    limit = Field[str]()
    moves_at_least = Field[int]()
    fewest_pegs = Field[int]()
    most_pegs = Field[int]()
    longest_finish = Field[int]()
    best_found = Field[dict[str, Any]]()
    nodes = Field[int]()
    results = Field["Rows[Solution]"]()


class Replay(_Game):
    """Whether a list of jumps is legal, and what it leaves."""

    _brief = ("legal", "solved", "moves", "illegal")
    legal = Field[bool]()
    solved = Field[bool]()
    reached = Field[str]()
    illegal = Field[dict[str, Any]]()


class Hints(Result):
    """The solutions that remain after each legal jump."""

    _brief = ("solutions", "solutions_by_jump")
    solutions = Field[int]()
    solutions_by_jump = Field[dict[str, int]]()
    solution = Field[list[str]]()
    lost_after = Field[int]()


class Pair(Result):
    """A single vacancy and a last hole."""

    _brief = ("start", "finish", "solutions", "fewest_moves")
    start = Field[str | int]()
    finish = Field[str | int]()
    solutions = Field[int]()
    fewest_moves = Field[int]()
    jumps = Field[list[str]]()


class Experiment(Result):
    """One race between memo strategies."""

    _brief = ("title", "answer")
    title = Field[str]()
    start = Field[Start]()
    answer = Field[str]()
    verdict = Field[str]()
    strategies = Field[list[dict[str, Any]]]()
    trace = Field[dict[str, Any]]()

    def to_frame(self, floats: bool = False) -> "pandas.DataFrame":
        """A row for each strategy, with its median times and the estimate of its ratio to the best."""
        return frame_of(self._rows(), floats)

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
