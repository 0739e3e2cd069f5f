"""What Pegs raises when it has no answer."""


class Error(Exception):
    """The base of the others."""


class InputError(Error, ValueError):
    """A board, a hole, an option or a file makes no sense."""


class LimitError(Error):
    """Memory, disk or time ran out, or plainly would."""


class FaultError(Error):
    """One of Pegs' own cross-checks failed: a bug or faulty hardware."""
