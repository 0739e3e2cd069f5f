"""From a function's keywords to a request, and from its reports to results."""

import difflib
import functools
import inspect
import os
import warnings
from collections.abc import Callable, Mapping
from typing import Any, ParamSpec, TypeVar

from . import _core
from ._jobs import SPAWN, completed, was_forked_after_a_job
from ._values import CONTENTS, Start, cells_of, options_of, plain
from .errors import Error, InputError, LimitError

Fields = dict[str, Any]
Options = list[tuple[str, bytes]]
Parameters = ParamSpec("Parameters")
Returned = TypeVar("Returned")

SHAPE = ("board", "lattice", "numbers", "peg", "empty", "off")


class Shape(Options):
    """The options that give a board, with which a result can draw itself."""

    name = ""  # For a frame: the board's name, its file's, or else its text.


def checked(function: Callable[Parameters, Returned]) -> Callable[Parameters, Returned]:
    """Makes a bad keyword an InputError that suggests the right one."""
    known = [name for name in inspect.signature(function).parameters if name not in ("self", "cls")]

    @functools.wraps(function)
    def call(*arguments: Parameters.args, **keywords: Parameters.kwargs) -> Returned:
        for name in keywords:
            if name not in known:
                close = difflib.get_close_matches(name, known, 1)
                advice = f"did you mean '{close[0]}'?" if close else "choose from " + ", ".join(known)
                raise InputError(f"{function.__name__}() has no keyword '{name}'; {advice}")
        return function(*arguments, **keywords)

    return call


def _with_starts(fields: Any, holes: int) -> Any:
    """A report's `start` is always one start."""
    if isinstance(fields, list) and fields and isinstance(fields[0], dict):
        for item in fields:
            _with_starts(item, holes)
    elif isinstance(fields, dict):
        if isinstance(fields.get("start"), list):
            fields["start"] = _start(fields["start"], holes)
        for name in ("results", "experiments", "boards"):
            _with_starts(fields.get(name), holes)
    return fields


def _start(empty: list[str], holes: int) -> Start:
    start = Start(empty)
    start.holes = holes
    return start


def has_labelled_cells(value: Any) -> bool:
    """Whether it is a frame, or a row of one, whose labels may give the holes in another order."""
    if not hasattr(value, "iloc"):
        return False
    return bool(value.ndim == 2 or 2 * sum(item in (0, 1) for item in plain(value)) > max(len(value), 2))


def reports(command: str, options: Options, progress: Any = None) -> list[Fields]:
    """The fields of each report. At a limit, the error's `finished` has any that came first."""
    if command == "profile" and was_forked_after_a_job():
        raise Error(f"a process that was forked after a call of Pegs cannot time threads; {SPAWN}")
    job = completed(lambda: _core.start_request(command, options), progress)
    found = [_with_starts(one, one.get("board", {}).get("holes", 0)) for one in job.reports()]
    try:
        job.result()
    except LimitError as error:
        if found and "unfinished" in found[0]:
            error.finished = found[0]
            error.unfinished = [_start(empty, found[0]["board"]["holes"]) for empty in found[0]["unfinished"]]
        raise
    for note in job.notes():
        warnings.warn(note, stacklevel=5)
    return found


def ask(command: str, keywords: Mapping[str, Any]) -> tuple[list[Fields], Shape]:
    given = dict(keywords)
    progress = given.pop("progress", None)
    if own := getattr(given.get("board"), "options", None):
        given |= {name: value for name, value in own.items() if name == "board" or given.get(name) is None}
        if "start" not in _core.options()[command]:
            given.pop("start", None)
    for name in ("start", "goal") if "board" in given else ():
        value = given.get(name)
        if not has_labelled_cells(value) or (name == "goal" and getattr(value, "ndim", 0) == 2):
            continue
        board = {key: given.get(key) for key in SHAPE if key != "numbers"}
        game = ask("game", board | {"or_first_hole": True})[0][0]
        given[name] = cells_of(value, [hole["name"] for hole in game["holes"]])
    options = options_of(given)
    shape = Shape(pair for pair in options if pair[0] in SHAPE)
    is_file = isinstance(given.get("board"), os.PathLike)
    shape.name = (
        os.fsdecode(given["board"]) if is_file else dict(shape).get("board", b"").decode(errors="replace")
    )
    try:
        return reports(command, options, progress), shape
    except LimitError as error:
        error._shape = shape
        raise
    except InputError as error:
        for name in CONTENTS:
            if isinstance(text := given.get(name), str) and os.path.isfile(text):
                raise InputError(
                    f"{error}. To read the file of that name, give pathlib.Path({text!r})"
                ) from None
        raise
