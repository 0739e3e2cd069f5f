"""From rows of fields to a pandas frame. NumPy's integers wrap silently, so a count stays Python's `int`
even where it would fit: its sum, or its product with another, may not."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from ._values import Start

if TYPE_CHECKING:
    import pandas

# These are at most a few thousand. Every other whole number is taken for a count.
SMALL = {
    *(
        "jumps",
        "moves",
        "fewest_moves",
        "moves_at_least",
        "longest_finish",
        "longest_finish_at_most",
        "depth",
    ),
    *("pegs", "fewest_pegs", "most_pegs", "pegs_at_least", "pegs_at_most", "holes", "start", "finish"),
    *("threads", "runs"),
}


def _is_table(value: Any) -> bool:
    return isinstance(value[0] if isinstance(value, list) and value else value, dict)


def _dtype(name: str, values: list[Any], floats: bool) -> str | None:
    if not all(type(value) is int for value in values if value is not None):
        return None
    if name in SMALL:
        return "Int64" if None in values else "int64"
    return "float64" if floats else "object"


def frame_of(rows: Iterable[Mapping[str, Any]], floats: bool) -> "pandas.DataFrame":
    """A start becomes text. The fields that are tables themselves are left out."""
    import pandas

    rows = list(rows)
    columns = {}
    for name in dict.fromkeys(name for row in rows for name in row):
        values = [value.text() if isinstance(value := row.get(name), Start) else value for row in rows]
        if not any(map(_is_table, values)):
            columns[name] = pandas.Series(values, dtype=_dtype(name, values, floats))
    return pandas.DataFrame(columns)
