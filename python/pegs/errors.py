"""What Pegs raises when it has no answer."""

from typing import Any


class Error(Exception):
    """The base of the others."""


class InputError(Error, ValueError):
    """A board, a hole, an option or a file makes no sense."""


class LimitError(Error):
    """Memory, disk or time ran out, or plainly would.

    `limit` is "memory", "disk", "time", "nodes" or "size". After `count_starts` and `pairs`, `finished` is
    what the function would have returned for the starts that finished, and `unfinished` lists the others.
    """

    limit: str | None = None
    finished: Any = None
    unfinished: Any = None


class FaultError(Error):
    """One of Pegs' own cross-checks failed: a bug or faulty hardware."""
