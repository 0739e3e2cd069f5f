"""The recorded timings as tables."""

import json
from statistics import median

from .data import RESULTS, Record
from .markdown import describe_bytes, grouped, table
from .records import describe_seconds


def load(name: str) -> Record:
    record: Record = json.loads((RESULTS / f"{name}.json").read_text())
    return record


def times(prefix: str) -> dict[str, float]:
    runs = load("benchmarks")["seconds"].items()
    return {name.removeprefix(prefix): median(seconds) for name, seconds in runs if name.startswith(prefix)}


def machine() -> str:
    record = load("benchmarks")
    return (
        f"{record['cores']} cores of an {record['processor']}, {record['compiler']}, `{record['commit']}`.\n"
    )


def counts() -> str:
    rows = []
    for name, seconds in times("count/").items():
        method, board, threads = name.split("/")
        rows.append([board, method, threads.removeprefix("threads:"), describe_seconds(seconds)])
    return table(["board", "method or question", "threads", "time"], sorted(rows))


def primitives() -> str:
    sizes = sorted({int(name.split("/")[1]) for name in times("probe/")})
    rows = [
        [memo]
        + [
            " / ".join(f"{times(f'{action}/')[f'{memo}/{size}'] * 1e9:.0f}" for action in ("insert", "probe"))
            for size in sizes
        ]
        for memo in dict.fromkeys(name.split("/")[0] for name in times("probe/"))
    ]
    return table(["ns to insert / probe", *(f"{grouped(size)} entries" for size in sizes)], rows)


def memo_work() -> str:
    rows = [
        [
            experiment["workload"],
            memo["label"],
            grouped(memo["nodes"]),
            describe_bytes(memo["peak_memory_bytes"]),
        ]
        + [grouped(memo["page_faults"])]
        for experiment in load("profile-memos")["experiments"]
        for memo in experiment["strategies"]
        if "left_out" not in memo
    ]
    return table(["workload", "memo", "nodes", "peak memory", "page faults"], rows)


def comparison(peer: str) -> str:
    rows = [
        [
            race["job"],
            describe_seconds(race["theirs"]),
            describe_seconds(race["ours"]),
            f"{race['ratio']:.1f}",
        ]
        for race in load("comparisons")[peer]["races"]
    ]
    return table(["job", "theirs", "Pegs", "times as fast"], rows)
