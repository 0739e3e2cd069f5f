"""From a function's keywords to a request, and from its reports to results."""

import os
import warnings
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from . import _core
from ._jobs import SPAWN, completed, was_forked_after_a_job
from ._values import CONTENTS, Start, cells_of, has_labelled_cells, options_of
from .errors import Error, InputError, LimitError

Fields = dict[str, Any]
Returned = TypeVar("Returned")

SHAPE = ("board", "lattice", "numbers", "peg", "empty", "off")


class Shape(list[tuple[str, bytes]]):
    """The options that give a board, with which a result can draw itself."""

    name = ""  # For a frame: the board's name, its file's, or else its text.


def _mark_starts(fields: Fields, holes: int) -> None:
    """A report's `start` is always one start."""
    if isinstance(fields.get("start"), list):
        fields["start"] = Start(fields["start"], holes)
    if "unfinished" in fields:
        fields["unfinished"] = [Start(empty, holes) for empty in fields["unfinished"]]
    for name in ("results", "experiments", "boards"):
        for inner in fields.get(name, ()):
            _mark_starts(inner, holes)


def _holes_of(given: Fields) -> list[str]:
    board = {name: given.get(name) for name in SHAPE if name != "numbers"}
    (game,) = Request("game", board | {"or_first_hole": True}).reports()
    return [hole["name"] for hole in game["holes"]]


class Request:
    """A command with its options. The keywords may be a function's `locals()`, with its `**options`."""

    def __init__(self, command: str, keywords: Mapping[str, Any]) -> None:
        given = dict(keywords)
        given |= given.pop("options", {})
        self.progress = given.pop("progress", None)
        for name, value in getattr(given.get("board"), "options", {}).items():  # Those of a Board.
            is_taken = name != "start" or "start" in given  # `pairs` takes no start.
            if name == "board" or (is_taken and given.get(name) is None):
                given[name] = value
        for name in ("start", "goal") if "board" in given else ():
            if has_labelled_cells(given.get(name)) and (name == "start" or given[name].ndim == 1):
                given[name] = cells_of(given[name], _holes_of(given))
        self.command, self.given, self.options = command, given, options_of(given)
        self.shape = Shape(pair for pair in self.options if pair[0] in SHAPE)
        self.shape.name = dict(self.shape).get("board", b"").decode(errors="replace")
        if isinstance(given.get("board"), os.PathLike):
            self.shape.name = os.fsdecode(given["board"])

    def has_several_starts(self) -> bool:
        starts = [text.lower() for name, text in self.options if name == "start"]
        return len(starts) > 1 or starts == [b"all"]

    def reports(self) -> list[Fields]:
        """The fields of each report. At a limit, the error's `finished` has any that came first."""
        if self.command == "profile" and was_forked_after_a_job():
            raise Error(f"a process that was forked after a call of Pegs cannot time threads; {SPAWN}")
        job = completed(lambda: _core.start_request(self.command, self.options), self.progress)
        found = job.reports()
        for report in found:
            _mark_starts(report, report.get("board", {}).get("holes", 0))
        try:
            notes = job.result()
        except LimitError as error:
            if found and "unfinished" in found[0]:
                error.finished, error.unfinished = found[0], found[0]["unfinished"]
            raise
        except InputError as error:
            for name in CONTENTS:
                if isinstance(text := self.given.get(name), str) and os.path.isfile(text):
                    advice = f"To read the file of that name, give pathlib.Path({text!r})"
                    raise InputError(f"{error}. {advice}") from None
            raise
        for note in notes:
            warnings.warn(note, stacklevel=5)
        return found

    def result(self, make: Callable[[Fields, Shape], Returned]) -> Returned:
        """What `make` gives for the only report. It also makes the `finished` of a LimitError."""
        try:
            return make(self.reports()[0], self.shape)
        except LimitError as error:
            error.finished = error.finished and make(error.finished, self.shape)
            raise
