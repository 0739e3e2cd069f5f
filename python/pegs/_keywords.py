"""The keywords that many functions share, and their types. The C++ table of options checks their values."""

import functools
import inspect
import os
import sys
from collections.abc import Callable, Sequence
from typing import Any, Literal, ParamSpec, TypedDict, TypeVar, get_args

import numpy.typing as npt

from . import _core
from ._jobs import Progress
from .errors import InputError
from .results import Board

if sys.version_info >= (3, 11):
    from typing import Unpack as Unpack
else:
    from typing_extensions import Unpack as Unpack

FileName = str | os.PathLike[str]
BoardLike = FileName | Board | Sequence[Any] | npt.ArrayLike
Hole = str | int
Starts = Hole | Sequence[Any] | npt.ArrayLike
Switch = bool | Literal["on", "off"]
Size = int | str  # Bytes, or such as "8G".
Time = float | str  # Seconds, or such as "2h".
Parameters = ParamSpec("Parameters")
Returned = TypeVar("Returned")


class Reading(TypedDict, total=False):
    lattice: Literal["square", "triangular", "diagonal"] | None
    numbers: int | None
    peg: str | None
    empty: str | None
    off: str | None


class Limits(TypedDict, total=False):
    threads: int | None
    memory: Size | None
    time_limit: Time | None
    progress: Progress | None


class Common(Reading, Limits):
    """Those of every long job on a board."""


class Problem(Common, total=False):
    finish: Hole | None
    jumps: Sequence[str] | None


class Searching(Problem, total=False):
    goal: BoardLike | None
    memo: str | None
    cache_size: Size | None
    symmetry: Switch | None
    work_folder: FileName | None
    unshared: bool | None


def checked(function: Callable[Parameters, Returned]) -> Callable[Parameters, Returned]:
    """For a function that ends with `**options: Unpack[...]`. Names each of those in its signature, for
    `help` and for completion, and makes any other keyword an InputError that suggests the right one."""
    signature = inspect.signature(function)
    *parameters, options = signature.parameters.values()
    for name, kind in get_args(options.annotation)[0].__annotations__.items():
        parameters.append(inspect.Parameter(name, options.KEYWORD_ONLY, default=None, annotation=kind))
    known = [parameter.name for parameter in parameters if parameter.name not in ("self", "cls")]

    @functools.wraps(function)
    def call(*arguments: Parameters.args, **keywords: Parameters.kwargs) -> Returned:
        for name in keywords:
            if name not in known:
                advice = _core.suggest_or_list(name, known)
                raise InputError(f"{function.__name__}() has no keyword '{name}'; {advice}")
        return function(*arguments, **keywords)

    vars(call)["__signature__"] = signature.replace(parameters=parameters)
    return call
