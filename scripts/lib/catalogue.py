"""The catalogue's entries, and its pairs of a start and a finish up to symmetry."""

from itertools import permutations, product

from .data import RESULTS, Record, read_lines

SQUARE_SIDES = {"english": 7, "french": 7, "diamond": 9, "rect:6x6": 6}


def boards() -> dict[str, list[Record]]:
    files = [read_lines(path) for path in sorted((RESULTS / "catalogue").glob("*.jsonl"))]
    return {entries[0]["board"]: entries for entries in files}


def has_every_start(board: str) -> bool:
    entries = boards()[board]
    levels = entries[0]["figures"].get("levels")
    return levels is not None and levels[0]["pegs"] + 1 == sum(entry["multiplicity"] for entry in entries)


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


def solvable_pairs(board: str) -> list[tuple[str, str]]:
    """One of each symmetric family, from the starts that the catalogue has counted."""
    first: dict[frozenset[tuple[str, str]], tuple[str, str]] = {}
    for entry in boards()[board]:
        for finish in entry["figures"]["solutions_by_finish"]:
            first.setdefault(family(board, entry["start"], finish), (entry["start"], finish))
    return list(first.values())
