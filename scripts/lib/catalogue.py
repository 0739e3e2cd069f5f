"""The catalogue's entries, its pairs of a start and a finish up to symmetry, and the questions about them."""

import json
import os
import subprocess
import sys
import time
from itertools import permutations, product
from pathlib import Path

from .data import LIMIT_REACHED, RESULTS, Record, read_lines, record, request_of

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


def measured(pegs: Path, words: list[str]) -> tuple[Record, Record]:
    """The answer, even at a limit, and what it cost."""
    print("pegs", *words, file=sys.stderr, flush=True)
    began = time.monotonic()
    with subprocess.Popen([pegs, *words, "--json"], stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        answer = json.load(process.stdout)
        _, status, usage = os.wait4(process.pid, 0)
    if "error" in answer or os.waitstatus_to_exitcode(status) not in (0, LIMIT_REACHED):
        sys.exit("that gave no answer")
    return answer, {
        "seconds": round(time.monotonic() - began, 3),
        "processor_seconds": round(usage.ru_utime + usage.ru_stime, 3),
        "peak_memory_bytes": usage.ru_maxrss * 1024,
    }


def recorded(name: str, request: Record) -> Record | None:
    return next((one for one in read_lines(RESULTS / name) if one["request"] == request), None)


def add_chances(pegs: Path, board: str, flags: list[str]) -> None:
    for entry in boards()[board]:
        words = ["count", board, "--start", entry["start"], "--only", "chance"]
        if entry["figures"]["solutions"] == "0" or recorded("questions.jsonl", request_of(words)):
            continue
        answer, costs = measured(pegs, [*words, *flags])
        figures = {"chance": answer["results"][0]["chance"]}
        record(RESULTS / "questions.jsonl", {"request": request_of(words), **costs, "figures": figures})


def add_forecasts(pegs: Path, board: str, flags: list[str]) -> None:
    for entry in boards()[board]:
        words = ["forecast", board, "--start", entry["start"]]
        forecast = measured(pegs, [*words, *flags])[0]["results"][0]["forecast"]
        ratio = forecast / int(entry["figures"]["positions_up_to_symmetry"])
        figures = {"request": request_of(words), "times_the_count": round(ratio, 2)}
        record(RESULTS / "forecasts.jsonl", figures)


def add_pairs(pegs: Path, board: str, flags: list[str]) -> None:
    """Keeps one start of each symmetric family."""
    request = request_of(["pairs", board])
    if recorded("questions.jsonl", request):
        return
    answer, costs = measured(pegs, ["pairs", board, *flags])
    starts = [entry["start"] for entry in boards()[board] if entry["start"] in answer["pairs"]]
    figures = {start: answer["pairs"][start] for start in starts}
    entry = {"request": request, **costs, "up_to_symmetry": answer["pairs_up_to_symmetry"]}
    record(RESULTS / "questions.jsonl", entry | {"field": "pairs", "figures": figures})


def add_longest_finishes(pegs: Path, board: str, flags: list[str]) -> None:
    """From the one start that the flags begin with, or else from each that the catalogue has counted."""
    if flags[:1] != ["--start"]:
        for entry in boards()[board]:
            add_longest_finishes(pegs, board, ["--start", entry["start"], *flags])
        return
    request = request_of(["solve", board, *flags[:2]]) | {"longest_finish": ""}
    if recorded("questions.jsonl", request):
        return
    answer, costs = measured(pegs, ["solve", board, *flags, "--longest-finish"])
    if answer["outcome"] != "solved":
        sys.exit("that was not proved")
    entry = {"request": request, **costs, "field": "longest_finish", "figures": answer["longest_finish"]}
    record(RESULTS / "questions.jsonl", entry | {"solution": " ".join(answer["jumps"])})


def add_fewest_moves(pegs: Path, board: str, flags: list[str]) -> None:
    """Tries again where there is no proof. Keeps the better solution, and the better bound with its cost."""
    if "--start" not in flags:
        for start, finish in solvable_pairs(board):
            add_fewest_moves(pegs, board, ["--start", start, "--finish", finish, *flags])
        return
    words = ["solve", board, *flags]
    problem = ("command", "board", "lattice", "start", "finish")
    asked = request_of(words)
    request = {name: asked[name] for name in problem if name in asked} | {"shortest": ""}
    before = recorded("shortest.jsonl", request)
    if before and before["moves"] == before["moves_at_least"]:
        return
    known = ["--known", before["solution"]] if before else []
    answer, costs = measured(pegs, [*words, *known, "--shortest"])
    best = answer.get("best_found", answer)
    entry = {"request": request, **costs, "moves": best["moves"], "moves_at_least": answer["moves_at_least"]}
    if before and before["moves_at_least"] >= answer["moves_at_least"] and answer["outcome"] != "solved":
        entry = before | {"moves": best["moves"]}
    record(RESULTS / "shortest.jsonl", entry | {"solution": " ".join(best["jumps"])})


def time_bound(pegs: Path, board: str, flags: list[str]) -> None:
    """Proves again the bound of a board's only problem, which is open, and records what that costs."""
    entries = [one for one in read_lines(RESULTS / "shortest.jsonl") if one["request"]["board"] == board]
    if len(entries) != 1 or entries[0]["moves"] == entries[0]["moves_at_least"]:
        sys.exit(f"{board} does not have just one problem, which is open")
    answer, costs = measured(pegs, ["verify", board, "--full", *flags])
    if any(figure["verdict"] != "ok" for figure in answer["figures"]):
        sys.exit("that was not proved")
    record(RESULTS / "shortest.jsonl", entries[0] | costs | {"commit": answer["commit"]})
