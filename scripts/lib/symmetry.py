"""The symmetries of the catalogue's boards, on the names of holes."""

from itertools import permutations, product

SQUARE_SIDES = {"english": 7, "french": 7, "diamond": 9, "rect:6x6": 6}


def images(board: str, hole: str) -> list[str]:
    """The hole under each symmetry, always in the same order."""
    column, row = ord(hole[0]) - ord("a"), int(hole[1:]) - 1
    if board.startswith("triangle:"):  # Its symmetries permute a hole's distances from the three edges.
        last = int(board.removeprefix("triangle:")) - 1
        cells = [(left, last - below) for left, _, below in permutations((column, row - column, last - row))]
    else:
        last = SQUARE_SIDES[board] - 1
        mirrored = list(product((column, last - column), (row, last - row)))
        cells = mirrored + [(down, across) for across, down in mirrored]
    return [f"{chr(ord('a') + across)}{down + 1}" for across, down in cells]


def family(board: str, start: str, finish: str) -> frozenset[tuple[str, str]]:
    return frozenset(zip(images(board, start), images(board, finish), strict=True))
