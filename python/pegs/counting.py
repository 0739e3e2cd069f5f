"""The questions that count."""

from typing import Literal

from ._keywords import BoardLike, Common, Problem, Searching, Starts, Unpack, checked
from ._requests import Fields, Request, Shape
from .errors import InputError
from .results import Counts, Pair, Result, Rows


class Counting(Searching, total=False):
    only: Literal["solutions", "positions", "winning", "chance", "moves"] | None
    depth: int | None
    method: Literal["auto", "sweep", "sparse", "dfs"] | None
    kernel: str | None
    split: Literal["usual", "other"] | None
    confirm: bool | None


@checked
def count(board: BoardLike, *, start: Starts | None = None, **options: Unpack[Counting]) -> Counts:
    """The games, solutions and positions of one start, or `only` one question about it.

    >>> pegs.count("triangle")
    Counts(start=['a1'], games=568630, solutions=29760, positions=3016)
    >>> pegs.count("english", finish="d4", only="solutions").solutions
    40861647040079968
    """
    request = Request("count", locals())
    if request.has_several_starts():
        raise InputError("count takes one start, such as 'd4' or 'd4,d5'; count_starts takes several")
    return request.result(_counts)[0]


@checked
def count_starts(board: BoardLike, start: Starts | None = "all", **options: Unpack[Counting]) -> Rows[Counts]:
    """The same for each start in a list, or for one vacancy of each symmetric family.

    >>> [(one.start, one.solutions) for one in pegs.count_starts("triangle", ["a1", "b3"])]
    [(['a1'], 29760), (['b3'], 1550)]
    """
    return Request("count", locals()).result(_counts)


def _counts(report: Fields, shape: Shape) -> Rows[Counts]:
    return Rows(Counts(one, shape) for one in report["results"])


@checked
def forecast(board: BoardLike, *, start: Starts | None = None, **options: Unpack[Problem]) -> float:
    """A guess at the positions of one start, up to symmetry.

    >>> pegs.forecast("triangle")
    1544.0
    """
    request = Request("forecast", locals())
    if request.has_several_starts():
        raise InputError("forecast takes one start, such as 'd4' or 'd4,d5'")
    return float(request.result(Result)["results"][0]["forecast"])


@checked
def pairs(board: BoardLike, *, shortest: bool = False, **options: Unpack[Common]) -> Rows[Pair]:
    """A row for each vacancy and last hole that have a solution; with `shortest`, also their fewest moves.

    >>> pegs.pairs("triangle:4", shortest=True)[0]
    Pair(start='a2', finish='b2', solutions=14, fewest_moves=5)
    """
    return Request("pairs", locals()).result(_pairs)


def _pairs(report: Fields, shape: Shape) -> Rows[Pair]:
    return Rows(
        Pair({"start": start, "finish": finish, **pair}, shape)
        for start, by_finish in report["pairs"].items()
        for finish, pair in by_finish.items()
    )
