"""From Python's, NumPy's and pandas' values to the text of a request's options."""

import json
import math
import os
import re
from collections.abc import Iterable, Mapping, Sequence, Sized
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt

from .errors import InputError

# A path stands for the file's contents here, and for its name in every other option.
GAMES = ("moves", "known")
CONTENTS = ("board", "goal", *GAMES)
OUTPUTS = ("svg", "html", "save_trace", "table")
SWITCHES = ("symmetry", "presize", "prefetch")


class Start(list[str]):
    """The empty holes of one start. A plain list of holes would mean a start for each."""

    def __init__(self, empty: Iterable[str] = (), holes: int = 0) -> None:
        super().__init__(empty)
        self.holes = holes  # Of the board.

    def copy(self) -> "Start":
        return Start(self, self.holes)

    def text(self) -> str:
        """As the keyword `start` takes it: "d4,d5", or the position if no hole is empty."""
        return ",".join(self) or "x" * self.holes


def plain(value: Any) -> Any:
    """The same in Python's own types. A missing value is None."""
    if isinstance(value, Start):
        return value
    if isinstance(value, np.generic) or hasattr(value, "__array__"):
        value = np.asarray(value, dtype=object).tolist() if np.ndim(value) else np.asarray(value).item()
    if isinstance(value, list | tuple | range):
        return [plain(item) for item in value]
    is_missing = type(value).__name__ == "NAType" or (isinstance(value, float) and math.isnan(value))
    return None if is_missing else value


def has_labelled_cells(value: Any) -> bool:
    """Whether it is a frame, or a row of one, whose labels may give the holes in another order."""
    if not hasattr(value, "iloc"):
        return False
    return bool(value.ndim == 2 or 2 * sum(item in (0, 1) for item in plain(value)) > max(len(value), 2))


def in_reading_order(positions: Any, holes: Sequence[str]) -> Any:
    """A frame's columns, or the entries of one of its rows, put in order by their labels if those allow."""
    is_frame = hasattr(positions, "columns")
    if not hasattr(positions, "iloc"):
        return positions
    if not is_frame and all(isinstance(item, Sized) and len(item) > 1 for item in positions.dropna()):
        return positions  # A column of whole positions, whose labels are not holes.
    labels = [str(label).strip().lower() for label in (positions.columns if is_frame else positions.index)]
    names = [re.sub(r".*[_ .]", "", label) for label in labels]  # As in hole_a1.
    numbers = [re.sub(r".*\D", "", label) for label in labels]  # As in h0.
    orders = [(names, list(holes))]
    orders += [(numbers, [str(first + at) for at in range(len(holes))]) for first in (0, 1)]
    for titles, order in orders:
        if all(titles.count(name) == 1 for name in order):
            if order[0] == "0" and str(len(holes)) in titles:
                raise InputError(
                    "the labels number more columns than the board has holes; name the holes instead"
                )
            places = [titles.index(name) for name in order]
            return positions.iloc[:, places] if is_frame else positions.iloc[places]
    if 2 * len(set(holes) & set(names)) > len(holes):
        odd = next(name for name in holes if names.count(name) != 1)
        raise InputError(f"the labels name holes, but {odd} is among them {names.count(odd)} times")
    if is_frame and len(holes) > 1 and ("position" in labels or len(labels) == 1):
        return positions.iloc[:, labels.index("position") if "position" in labels else 0]
    return positions


def cells_of(positions: Any, holes: Sequence[str]) -> npt.NDArray[np.uint8]:
    """A one for each peg, with the holes along the last axis."""
    ordered = in_reading_order(positions, holes)
    try:
        cells = np.asarray(ordered)
        if cells.dtype.kind in "OT":
            cells = np.array(cells.tolist())
    except ValueError:
        raise InputError("the positions differ in length") from None
    if cells.shape == (0,):
        return np.zeros((0, len(holes)), np.uint8)
    empty, peg = 0, 1
    if cells.dtype.kind in "SU":
        text = cells.astype(str)
        shape = text.shape if text.itemsize == 4 and text.shape[-1:] == (len(holes),) else (*text.shape, -1)
        cells = np.ascontiguousarray(text).view(np.uint32).reshape(shape)
        empty, peg = ord("."), ord("x")
    if cells.dtype.kind == "O" or cells.shape[-1:] != (len(holes),) or not np.isin(cells, (empty, peg)).all():
        raise InputError(f"a position has {len(holes)} holes, each 'x' or '.', or each 1 or 0")
    pegs: npt.NDArray[np.uint8] = (cells == peg).astype(np.uint8)
    return pegs


def _diagram(rows: list[Any]) -> str:
    if all(isinstance(row, str) for row in rows) and any(len(row) != 1 for row in rows):
        return "\n".join(rows)
    grid = rows if all(isinstance(row, list) for row in rows) else [rows]
    return json.dumps(grid, ensure_ascii=False, default=str).replace("], [", "],\n[")


def _is_vector(value: Any, numbered: bool) -> bool:
    """Numbered holes may be [0, 1] too, but a list of starts has no need to repeat one."""
    is_bits = isinstance(value, list) and all(not isinstance(it, str | list) and it in (0, 1) for it in value)
    return is_bits and len(value) > (2 if numbered else 0)


def _is_hole(item: Any) -> bool:
    return not isinstance(item, list) and str(item).isalnum()


def _jump(item: Any) -> Any:
    """A list of bare holes is one move."""
    return "-".join(map(str, item)) if isinstance(item, list) and all(map(_is_hole, item)) else item


def _contents(path: os.PathLike[str], keywords: Mapping[str, Any]) -> bytes:
    """Also refuses to write over the file. The core cannot, since it is never given the name."""
    try:
        contents = Path(path).read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    for _, output in options_of({name: keywords.get(name) for name in OUTPUTS}):
        if os.path.isfile(output) and os.path.samefile(path, output):
            raise InputError(f"{os.fsdecode(output)} is a file that this call reads; choose another name")
    return contents


def _texts(name: str, value: Any, keywords: Mapping[str, Any]) -> list[bytes]:
    if value is None:
        return []
    if isinstance(value, Start):
        return [value.text().encode()]
    if name == "start" and _is_vector(value, keywords.get("numbers") is not None):
        return [bytes(b".x"[int(cell)] for cell in value)]
    if isinstance(value, bool):
        return [b"on" if value else b"off"] if name in SWITCHES else [b""] * value
    if isinstance(value, list):
        if name in ("board", "goal") and not (len(value) == 1 and isinstance(value[0], os.PathLike)):
            return [_diagram(value).encode()]
        items = [_jump(item) for item in value] if name in (*GAMES, "jumps") else value
        return [text for item in items for text in _texts(name, item, keywords)]
    if isinstance(value, os.PathLike) and name in CONTENTS:
        return [_contents(value, keywords)]
    if isinstance(value, float):
        return [f"{value:f}".rstrip("0").rstrip(".").encode()]
    return [os.fsencode(value if isinstance(value, os.PathLike | bytes) else str(value))]


def options_of(keywords: Mapping[str, Any]) -> list[tuple[str, bytes]]:
    options = []
    for name, given in keywords.items():
        is_frame = name in GAMES and hasattr(given, "columns")
        value = given.drop(columns="board", errors="ignore").to_csv(index=False) if is_frame else plain(given)
        if value is None and given is not None:
            raise InputError(f"'{name}' is {given}, a missing value; give None for the usual one")
        texts = _texts(name, value, keywords)
        if name in GAMES and isinstance(value, list) and not all(map(_is_hole, value)):
            texts = [b"\n".join(texts)]  # Each is a line.
        options += [(name, text) for text in texts]
    return options
