"""The commands that measure: the memo bench, and the check of published figures."""

from collections.abc import Sequence
from typing import Literal

from ._jobs import Progress
from ._keywords import BoardLike, FileName, Hole, Limits, Reading, Size, Starts, Switch, Time, Unpack, checked
from ._requests import Request
from .results import Experiment, Result, Rows


@checked
def profile(
    board: BoardLike,
    *,
    start: Starts | None = None,
    finish: Hole | None = None,
    jumps: Sequence[str] | None = None,
    workload: Literal["first", "proof", "depth", "count"] | None = None,
    memo: str | Sequence[str] | None = None,
    depth: int | str | Sequence[int] | None = None,
    symmetry: Switch | Sequence[Switch] | None = None,
    presize: Switch | Sequence[Switch] | None = None,
    prefetch: Switch | Sequence[Switch] | None = None,
    cache_size: Size | Sequence[Size] | None = None,
    order: Literal["reading", "compass"] | None = None,
    repeat: int | None = None,
    svg: FileName | None = None,
    html: FileName | None = None,
    save_trace: FileName | None = None,
    threads: int | str | Sequence[int] | None = None,
    memory: Size | None = None,
    time_limit: Time | None = None,
    progress: Progress | None = None,
    **options: Unpack[Reading],
) -> Rows[Experiment]:
    """The experiments that compare memo strategies. They all run in this process.

    With `save_trace` there is one experiment, and its `trace` describes the file.

    >>> pegs.profile("triangle", workload="count", memo=["none", "hash"], repeat=2)[0].answer
    '568,630 games and 29,760 solutions'
    """
    request = Request("profile", locals())
    report = request.result(Result)
    trace = {"trace": report["trace"]} if "trace" in report else {}
    return Rows(Experiment(one | trace, request.shape) for one in report["experiments"])


@checked
def verify(
    board: FileName | None = None,
    *,
    full: bool = False,
    work_folder: FileName | None = None,
    unshared: bool = False,
    **options: Unpack[Limits],
) -> Rows[Result]:
    """Recomputes the published figures, or those of one board, or a file of JSON that the program wrote.

    >>> {figure["verdict"] for figure in pegs.verify("triangle:4", full=True)}
    {'ok'}
    """
    return Rows(Result(one) for one in Request("verify", locals()).result(Result)["figures"])
