"""The catalogue as tables, with each entry held against the published figures."""

import re
import textwrap
from collections.abc import Callable
from typing import Any

from .catalogue import boards, family, has_every_start, solvable_pairs
from .data import RESULTS, Record, command_of, read_lines
from .markdown import describe_bytes, describe_seconds, grouped, table

COLUMNS = ("games", "solutions", "positions")
TRIANGLE_SOURCES = "OEIS A056746 to A056748"


def figure_at(entry: Record, path: str) -> object:
    """Follows the kinds of path that a published count uses. None if the entry does not have the figure."""
    head, *rest = path.split(".")[2:]
    figure = entry["figures"].get(head)
    if head == "levels":
        return [level.get(rest[1]) for level in figure] if rest[0] == "*" else None
    return figure[rest[0]] if rest else figure


def literature(entry: Record) -> str:
    board = "triangle" if entry["board"] == "triangle:5" else entry["board"]
    notes: dict[str, None] = {}
    for claim in read_lines(RESULTS / "published.jsonl"):
        if command_of(claim).removesuffix(" --only solutions") != f"count {board} --start {entry['start']}":
            continue
        ours = figure_at(entry, claim["field"])
        if ours is None:
            continue
        if (ours[: len(claim["value"])] if isinstance(ours, list) else ours) != claim["value"]:
            raise SystemExit(f"{command_of(entry)} disagrees with {claim['source']}")
        source = f"[{claim['source']}]({claim['url']})"
        misprint = f"its games differ: {grouped(claim['printed'])} there" if "printed" in claim else None
        notes[misprint or f"matches {source}"] = None
    if re.fullmatch("triangle:[456]", entry["board"]):
        notes[f"its sums match {TRIANGLE_SOURCES}"] = None
    return "; ".join(notes) or "not found"


def count_cells(entry: Record) -> list[str]:
    counts = [grouped(entry["figures"][name]) if name in entry["figures"] else "" for name in COLUMNS]
    return [entry["start"], str(entry["multiplicity"]), *counts]


def run_cells(entry: Record) -> list[str]:
    command = f"`pegs {command_of(entry)}`" + (" on disk" if entry.get("on_disk") else "")
    confirmed = "yes" if "confirmed" in entry else "**no**"
    return [command, describe_bytes(entry["peak_memory_bytes"]), confirmed, literature(entry)]


def catalogue() -> str:
    sections = []
    for board, entries in boards().items():
        counts = table(["start", "like it", *COLUMNS], list(map(count_cells, entries)))
        runs = table(["command", "memory", "confirmed", "literature"], list(map(run_cells, entries)))
        sections.append(f"### {board}\n\n{counts}\n{runs}")
    return "\n".join(sections)


def triangle_sums() -> str:
    """By reversal, the solutions that end in the top corner are as many as those that start there."""
    rows = []
    for board in filter(has_every_start, (f"triangle:{side}" for side in range(4, 9))):
        anywhere = top = returning = 0
        for entry in boards()[board]:
            start, figures = entry["start"], entry["figures"]
            anywhere += entry["multiplicity"] * int(figures["solutions"])
            top += int(figures["solutions"]) if start == "a1" else 0
            returning += entry["multiplicity"] * int(figures["solutions_by_finish"].get(start, 0))
        rows.append([board.removeprefix("triangle:"), grouped(anywhere), grouped(top), grouped(returning)])
    return table(["side", "anywhere (A056746)", "top corner (A056747)", "the start (A056748)"], rows)


def english_starts() -> str:
    rows = [
        [entry["start"], *(grouped(entry["figures"][name]) for name in ("games", "solutions"))]
        for entry in boards()["english"]
    ]
    return table(["English board, from", "games", "solutions"], rows)


def english_levels() -> str:
    centre = next(entry for entry in boards()["english"] if entry["start"] == "d4")
    names = ["positions", "sequences", "games_ended"]
    levels = enumerate(centre["figures"]["levels"])
    rows = [[str(jumps)] + [grouped(level[name]) for name in names] for jumps, level in levels]
    return table(["jumps", "positions", "sequences (A350561)", "games ended"], rows)


def by_board(name: str, having: str) -> dict[str, list[Record]]:
    """The entries of a file whose command line has these words."""
    groups: dict[str, list[Record]] = {}
    for entry in read_lines(RESULTS / name):
        if having in command_of(entry):
            groups.setdefault(entry["request"]["board"], []).append(entry)
    return dict(sorted(groups.items()))


def by_start(flag: str, title: str, describe: Callable[[Any], str]) -> str:
    """A row for each board, with the answer from each start to the question that has this flag."""
    rows = [
        [board, "; ".join(f"{entry['request']['start']}: {describe(entry['figures'])}" for entry in entries)]
        for board, entries in by_board("questions.jsonl", flag).items()
    ]
    return table(["board", title], rows)


def chances() -> str:
    title = "random play wins one game in"
    return by_start("--only chance", title, lambda figures: grouped(round(1 / figures["chance"])))


def longest_finishes() -> str:
    return by_start("--longest-finish", "most jumps in the last move, from each start", str)


def pairs() -> str:
    """From the counts by finish. Where `pegs pairs` was run too, it must agree."""
    asked = by_board("questions.jsonl", "pairs")
    counts = {board: len(solvable_pairs(board)) for board in boards() if has_every_start(board)}
    for board, entries in asked.items():
        if entries[0]["up_to_symmetry"] != counts[board]:
            raise SystemExit(f"the pairs of {board} disagree with its counts")
    rows = [[board, str(count)] for board, count in counts.items() if count > 0]
    return table(["board", "solvable pairs, up to symmetry"], rows)


def forecasts() -> str:
    rows = []
    for board, entries in by_board("forecasts.jsonl", "forecast").items():
        ratios = [entry["times_the_count"] for entry in entries]
        rows.append([board, str(len(ratios)), f"{min(ratios):.2f}", f"{max(ratios):.2f}"])
    return table(["board", "starts", "forecast ÷ count, least", "most"], rows)


def moves_of(entry: Record) -> str:
    least, found = entry["moves_at_least"], entry["moves"]
    return str(found) if least == found else f"{least} to {found}"


def fewest_moves() -> str:
    ours = {command_of(entry): entry for entry in read_lines(RESULTS / "shortest.jsonl")}
    rows = []
    for board in filter(has_every_start, boards()):
        finishes: dict[str, list[str]] = {}
        for start, finish in solvable_pairs(board):
            images = sorted(family(board, start, finish))
            alike = (
                ours.get(f"solve {board} --start {one} --finish {other} --shortest") for one, other in images
            )
            if entry := next(filter(None, alike), None):
                finishes.setdefault(start, []).append(f"{finish}: {moves_of(entry)}")
        rows += [[board, start, "; ".join(cells)] for start, cells in finishes.items()]
    return table(["board", "from", "fewest moves to each finish"], rows)


def record_game() -> str:
    """The 9×9 centre game, with the jumps of each move joined."""
    entry = by_board("shortest.jsonl", "solve")["rect:9x9"][0]
    moves: list[list[str]] = []
    for start, end in (jump.split("-") for jump in entry["solution"].split()):
        if not moves or moves[-1][-1] != start:
            moves.append([start])
        moves[-1].append(end)
    text = textwrap.fill(", ".join(map("-".join, moves)), 110, break_on_hyphens=False)
    return f"```text\n{text}\n```\n"


def fewest_published() -> str:
    """A published figure that took long to find, beside ours. A proof that disagrees is an error."""
    ours = {command_of(entry): entry for entry in read_lines(RESULTS / "shortest.jsonl")}
    rows = []
    for claim in read_lines(RESULTS / "published.jsonl") + read_lines(RESULTS / "best-known.jsonl"):
        entry = ours.get(command_of(claim))
        if entry is None:
            continue
        proved = "field" in claim
        if entry["moves_at_least"] > claim["value"] or (proved and entry["moves"] < claim["value"]):
            raise SystemExit(f"{command_of(entry)} disagrees with {claim['source']}")
        source = f"[{claim['source']}]({claim['url']})" if "url" in claim else claim["source"]
        problem = command_of(claim).removeprefix("solve ").removesuffix(" --shortest")
        theirs = f"{claim['value']}{'' if proved else ', best known'}"
        rows.append(
            [f"`{problem}`", theirs, moves_of(entry), describe_seconds(entry["processor_seconds"]), source]
        )
    return table(["problem", "published", "Pegs", "processor time", "source"], rows)
