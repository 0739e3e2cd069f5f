"""The questions that count."""

from collections.abc import Sequence
from typing import Literal

from ._jobs import Progress
from ._requests import Fields, Shape, ask, checked, has_labelled_cells
from ._types import BoardLike, FileName, Hole, Lattice, Size, Starts, Switch, Time
from ._values import Start, options_of
from .errors import InputError, LimitError
from .results import Counts, Pair, Rows


@checked
def count(
    board: BoardLike,
    *,
    start: Starts | None = None,
    goal: BoardLike | None = None,
    finish: Hole | None = None,
    jumps: Sequence[str] | None = None,
    only: Literal["solutions", "positions", "winning", "chance", "moves"] | None = None,
    depth: int | None = None,
    method: Literal["auto", "sweep", "sparse", "dfs"] | None = None,
    memo: str | None = None,
    cache_size: Size | None = None,
    symmetry: Switch | None = None,
    kernel: str | None = None,
    split: Literal["usual", "other"] | None = None,
    confirm: bool = False,
    work_folder: FileName | None = None,
    unshared: bool = False,
    lattice: Lattice | None = None,
    numbers: int | None = None,
    peg: str | None = None,
    empty: str | None = None,
    off: str | None = None,
    threads: int | None = None,
    memory: Size | None = None,
    time_limit: Time | None = None,
    progress: Progress | None = None,
) -> Counts:
    """The games, solutions and positions of one start, or `only` one question about it.

    >>> pegs.count("triangle")
    Counts(start=['a1'], games=568630, solutions=29760, positions=3016)
    >>> pegs.count("english", finish="d4", only="solutions").solutions
    40861647040079968
    """
    keywords = dict(locals())
    starts = [text for name, text in options_of({"start": start, "numbers": numbers}) if name == "start"]
    lists_holes = (
        isinstance(start, list | tuple)
        and not isinstance(start, Start)
        and any(isinstance(it, str) for it in start)
    )
    is_one_row = has_labelled_cells(start) and getattr(start, "ndim", 0) == 1
    if lists_holes or (len(starts) > 1 and not is_one_row) or [text.lower() for text in starts] == [b"all"]:
        raise InputError("count takes one start, such as 'd4' or 'd4,d5'; count_starts takes several")
    return _counts(*ask("count", keywords))[0]


@checked
def count_starts(
    board: BoardLike,
    start: Starts | None = "all",
    *,
    goal: BoardLike | None = None,
    finish: Hole | None = None,
    jumps: Sequence[str] | None = None,
    only: Literal["solutions", "positions", "winning", "chance", "moves"] | None = None,
    depth: int | None = None,
    method: Literal["auto", "sweep", "sparse", "dfs"] | None = None,
    memo: str | None = None,
    cache_size: Size | None = None,
    symmetry: Switch | None = None,
    kernel: str | None = None,
    split: Literal["usual", "other"] | None = None,
    confirm: bool = False,
    work_folder: FileName | None = None,
    unshared: bool = False,
    lattice: Lattice | None = None,
    numbers: int | None = None,
    peg: str | None = None,
    empty: str | None = None,
    off: str | None = None,
    threads: int | None = None,
    memory: Size | None = None,
    time_limit: Time | None = None,
    progress: Progress | None = None,
) -> Rows[Counts]:
    """The same for each start in a list, or for one vacancy of each symmetric family.

    >>> [(one.start, one.solutions) for one in pegs.count_starts("triangle", ["a1", "b3"])]
    [(['a1'], 29760), (['b3'], 1550)]
    """
    try:
        return _counts(*ask("count", locals()))
    except LimitError as error:
        error.finished = error.finished and _counts([error.finished], error._shape)
        raise


def _counts(found: list[Fields], shape: Shape) -> Rows[Counts]:
    return Rows(Counts(one, shape) for one in found[0]["results"])


@checked
def forecast(
    board: BoardLike,
    *,
    start: Starts | None = None,
    finish: Hole | None = None,
    jumps: Sequence[str] | None = None,
    lattice: Lattice | None = None,
    numbers: int | None = None,
    peg: str | None = None,
    empty: str | None = None,
    off: str | None = None,
    threads: int | None = None,
    memory: Size | None = None,
    time_limit: Time | None = None,
    progress: Progress | None = None,
) -> float:
    """A guess at the positions of one start, up to symmetry.

    >>> pegs.forecast("triangle")
    1544.0
    """
    results = ask("forecast", locals())[0][0]["results"]
    if len(results) > 1:
        raise InputError("forecast takes one start, such as 'd4' or 'd4,d5'")
    return float(results[0]["forecast"])


@checked
def pairs(
    board: BoardLike,
    *,
    shortest: bool = False,
    lattice: Lattice | None = None,
    numbers: int | None = None,
    peg: str | None = None,
    empty: str | None = None,
    off: str | None = None,
    threads: int | None = None,
    memory: Size | None = None,
    time_limit: Time | None = None,
    progress: Progress | None = None,
) -> Rows[Pair]:
    """A row for each vacancy and last hole that have a solution; with `shortest`, also their fewest moves.

    >>> pegs.pairs("triangle:4", shortest=True)[0]
    Pair(start='a2', finish='b2', solutions=14, fewest_moves=5)
    """
    try:
        return _pairs(*ask("pairs", locals()))
    except LimitError as error:
        error.finished = error.finished and _pairs([error.finished], error._shape)
        raise


def _pairs(found: list[Fields], shape: Shape) -> Rows[Pair]:
    return Rows(
        Pair({"start": start, "finish": finish, **pair}, shape)
        for start, by_finish in found[0]["pairs"].items()
        for finish, pair in by_finish.items()
    )
