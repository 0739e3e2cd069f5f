"""The commands that measure: the memo bench, and the check of published figures."""

from collections.abc import Sequence
from typing import Literal

from ._jobs import Progress
from ._requests import ask, checked
from ._types import BoardLike, FileName, Hole, Lattice, Size, Starts, Switch, Time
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
    lattice: Lattice | None = None,
    numbers: int | None = None,
    peg: str | None = None,
    empty: str | None = None,
    off: str | None = None,
    threads: int | str | Sequence[int] | None = None,
    memory: Size | None = None,
    time_limit: Time | None = None,
    progress: Progress | None = None,
) -> Rows[Experiment]:
    """The experiments that compare memo strategies. They all run in this process.

    With `save_trace` there is one experiment, and its `trace` describes the file.

    >>> pegs.profile("triangle", workload="count", memo=["none", "hash"], repeat=2)[0].answer
    '568,630 games and 29,760 solutions'
    """
    found, shape = ask("profile", locals())
    trace = {"trace": found[0]["trace"]} if "trace" in found[0] else {}
    return Rows(Experiment(one | trace, shape) for one in found[0]["experiments"])


@checked
def verify(
    board: FileName | None = None,
    *,
    full: bool = False,
    work_folder: FileName | None = None,
    unshared: bool = False,
    threads: int | None = None,
    memory: Size | None = None,
    time_limit: Time | None = None,
    progress: Progress | None = None,
) -> Rows[Result]:
    """Recomputes the published figures, or those of one board, or a file of JSON that the program wrote.

    >>> {figure["verdict"] for figure in pegs.verify("triangle:4", full=True)}
    {'ok'}
    """
    return Rows(Result(one) for one in ask("verify", locals())[0][0]["figures"])
