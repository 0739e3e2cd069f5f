"""The questions about a game: boards, solutions, hints and new puzzles."""

from collections.abc import Sequence
from typing import Any, Literal

from ._jobs import Progress
from ._keywords import BoardLike, Common, FileName, Hole, Problem, Reading, Searching, Starts, Unpack, checked
from ._requests import Request
from ._values import Start
from .errors import LimitError
from .results import Board, Hints, Replay, Result, Rows, Solution


@checked
def board(board: BoardLike, *, start: Starts | None = None, **options: Unpack[Reading]) -> Board:
    """A board with a start, to look at or to pass on.

    >>> pegs.board([[1, 1, 0, 1]])
    Board(4 holes on the square lattice, start=['c1'])
    """
    shown = Request("game", locals()).result(Board)
    if start is not None or "start" in getattr(board, "options", ()):
        shown.options["start"] = shown.start
    return shown


def boards() -> Rows[Result]:
    """Those that have names.

    >>> pegs.boards()[0]["name"]
    'english'
    """
    return Rows(Result(one) for one in Request("boards", {}).result(Result)["boards"])


@checked
def solve(
    board: BoardLike,
    *,
    start: Starts | None = None,
    shortest: bool = False,
    fewest_pegs: bool = False,
    most_pegs: bool = False,
    longest_finish: bool = False,
    known: FileName | Sequence[Any] | None = None,
    coordinates: int | None = None,
    prove_only: bool = False,
    seed: int | None = None,
    svg: FileName | None = None,
    all: bool = False,
    limit: int | None = None,
    plain: bool = False,
    order: Literal["reading", "compass"] | None = None,
    max_nodes: int | None = None,
    **options: Unpack[Searching],
) -> Solution:
    """A solution or a proof that there is none. At a limit, `outcome` is "unknown".

    >>> pegs.solve("triangle", start="c5", shortest=True)
    Solution(start=['c5'], outcome='solved', moves=9)
    >>> pegs.solve("french").proof
    'position class'
    >>> pegs.solve("english", most_pegs=True).most_pegs
    26
    """
    request = Request("solve", locals())
    solution = request.result(Solution)
    if "results" in solution:
        solution["results"] = Rows(Solution(one, request.shape) for one in solution["results"])
    return solution


@checked
def solutions(
    board: BoardLike,
    limit: int | None = None,
    *,
    start: Starts | None = None,
    goal: BoardLike | None = None,
    shortest: bool = False,
    max_nodes: int | None = None,
    **options: Unpack[Problem],
) -> list[list[str]]:
    """The jumps of every solution, or of the first `limit`. With `shortest`, only those of the fewest moves.

    >>> pegs.solutions("xx.x")
    [['a1-c1', 'd1-b1']]
    """
    report = Request("solve", locals() | {"all": True}).result(Result)
    listed: list[list[str]] = report["solution_list"]
    if report["outcome"] == "unknown":
        error = LimitError(report["reason"])
        error.limit, error.finished = report["limit"], listed
        raise error
    return listed


@checked
def replay(
    board: BoardLike,
    moves: FileName | Sequence[Any],
    *,
    start: Starts | None = None,
    goal: BoardLike | None = None,
    finish: Hole | None = None,
    jumps: Sequence[str] | None = None,
    coordinates: int | None = None,
    svg: FileName | None = None,
    progress: Progress | None = None,
    **options: Unpack[Reading],
) -> Replay:
    """Checks a list of jumps, which is text, a list or a path.

    >>> pegs.replay("english", "d2-d4 b3-d3")
    Replay(legal=True, solved=False, moves=2)
    """
    return Request("replay", locals()).result(Replay)


@checked
def hints(
    board: BoardLike,
    jumps: Sequence[str] = (),
    *,
    start: Starts | None = None,
    finish: Hole | None = None,
    **options: Unpack[Common],
) -> Hints:
    """The solutions that remain after each legal jump, once `jumps` have been played.

    >>> pegs.hints("triangle")
    Hints(solutions=29760, solutions_by_jump={'a3-a1': 14880, 'c3-a1': 14880})
    """
    return Request("hints", locals()).result(Hints)


@checked
def puzzle(
    board: BoardLike,
    pegs: int,
    *,
    seed: int | None = None,
    start: Starts | None = None,
    **options: Unpack[Problem],
) -> Start:
    """The empty holes of a new start of so many pegs that can be solved.

    >>> start = pegs.puzzle("triangle", 5, seed=1)
    >>> len(pegs.solve("triangle", start=start).jumps)
    4
    """
    found: Start = Request("puzzle", locals()).result(Result)["start"]
    return found
