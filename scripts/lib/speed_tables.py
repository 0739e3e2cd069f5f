"""The recorded timings as tables."""

import json
from statistics import median

from .data import RESULTS, Record
from .markdown import describe_bytes, grouped, table
from .records import as_printed, describe_seconds, require_one_origin


def load(name: str) -> Record:
    record: Record = json.loads((RESULTS / f"{name}.json").read_text())
    return record


def times(prefix: str) -> dict[str, float]:
    runs = load("benchmarks")["seconds"].items()
    return {name.removeprefix(prefix): median(seconds) for name, seconds in runs if name.startswith(prefix)}


def machine() -> str:
    """Also checks that the figures which the manual gives for this machine were all measured on it."""
    profiles = {path.stem for path in RESULTS.glob("profile-*.json")} - {"profile-rivals"}
    require_one_origin(
        {f"results/{name}.json": load(name) for name in ("benchmarks", "spread", *sorted(profiles))}
    )
    return described(load("benchmarks"))


def described(record: Record) -> str:
    return (
        f"{record['cores']} cores of an {record['processor']} with the `{record['instruction_set']}` kernel; "
        f"commit `{record['commit']}`, built by {record['compiler']}.\n"
    )


def counts() -> str:
    rows = []
    for name, seconds in times("count/").items():
        method, board, threads = name.split("/")
        if method in ("solutions", "winning"):  # The comparison with other programs gives these.
            continue
        rows.append([board, method, threads.removeprefix("threads:"), describe_seconds(seconds)])
    return table(["board", "method or question", "threads", "time"], sorted(rows))


def answers() -> str:
    rows = [[name, describe_seconds(seconds)] for name, seconds in times("answer/").items()]
    return table(["question", "time"], rows)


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


def whole_count() -> str:
    rows = []
    for memo in load("profile-memos")["experiments"][0]["strategies"]:
        if "unfinished" in memo:
            rows.append([memo["label"], grouped(memo["unfinished"]["nodes_needed"]), "", "", "", ""])
            continue
        hit_rate = f"{int(memo['hits']) / int(memo['lookups']):.0%}"
        costs = [
            f"{memo['bytes_each']:.0f}",
            f"{memo['load_factor']:.1%}",
            describe_bytes(memo["peak_memory_bytes"]),
        ]
        rows.append([memo["label"], grouped(memo["nodes"]), hit_rate, *costs])
    return table(["memo", "nodes", "hit rate", "bytes an entry", "load", "peak memory"], rows)


def rivals() -> str:
    profile = load("profile-rivals")
    grown, presized = (experiment["strategies"] for experiment in profile["experiments"])

    def cells(memo: Record) -> list[str]:
        ratio = memo["ratio_to_best"]
        spread = "" if ratio["estimate"] == 1 else f" ({ratio['low']:.2f} to {ratio['high']:.2f})"
        return [f"{ratio['estimate']:.2f}{spread}", describe_bytes(memo["peak_memory_bytes"])]

    rows = [[one["label"], *cells(one), *cells(other)] for one, other in zip(grown, presized, strict=True)]
    titles = ["memo", "times as long, grown", "peak memory", "times as long, presized", "peak memory"]
    require_one_origin({"results/profile-rivals.json": profile})
    return table(titles, rows) + f"\n{grown[0]['runs']} runs each, on {described(profile)}"


def own_memo() -> str:
    rows = [
        [memo["label"], describe_seconds(median(run["wall_seconds"] for run in memo["samples"]))]
        for memo in load("profile-own")["experiments"][0]["strategies"]
    ]
    return table(["memo", "time"], rows)


def every_start() -> str:
    recorded = times("whole/rect:6x3/")
    starts, memos = (sorted({name.split("/")[part] for name in recorded}) for part in (0, 1))
    rows = [[memo, *(describe_seconds(recorded[f"{start}/{memo}"]) for start in starts)] for memo in memos]
    return table(["rect:6x3, from", *starts], rows)


def search_floor() -> str:
    runs = load("profile-search")["experiments"][0]["strategies"]
    (charted,) = (
        memo for memo in load("profile-memos")["experiments"][0]["strategies"] if memo["memo"] == "lock-free"
    )
    lookups, seconds = round(int(charted["lookups"]), -6), charted["search_seconds"]["median"]
    (miss,) = times("random_misses").values()
    floor = as_printed(lookups * as_printed(miss))
    rows = []
    for run in runs:
        twice = int(run["done_twice"]) / int(run["entries"])
        speed_up = min(run["threads"], 1 / run["largest_task"]) / (1 + twice)
        figures = [f"{twice:.1%}", grouped(run["tasks"]), f"{run['largest_task']:.2%}", f"{speed_up:.0f}"]
        rows.append([str(run["threads"]), *figures])
    titles = [
        "threads, on these two cores",
        "done twice",
        "tasks",
        "the largest",
        "speed-up that this allows",
    ]
    return (
        f"Two threads together make a random read every {describe_seconds(miss)}, and the search makes "
        f"{lookups / 1e6:.0f} million\nlook-ups. That gives a floor of {describe_seconds(floor)}. "
        f"The [search](memos.md#a-whole-count) takes {seconds / floor:.0f} times that.\n\n"
        + table(titles, rows)
    )


def race_rows(peer: str) -> list[list[str]]:
    return [
        [
            race["job"],
            describe_seconds(race["theirs"]),
            describe_seconds(race["ours"]),
            f"{as_printed(race['theirs']) / as_printed(race['ours']):.1f}",
        ]
        for race in load("comparisons")[peer]["races"]
    ]


def comparison(peer: str) -> str:
    about = load("comparisons")[peer]
    return (
        table(["job", "theirs", "Pegs", "times as fast"], race_rows(peer))
        + f"\nTheir commit `{about['commit']}`, on {about['machine']}.\n"
    )


def headline() -> str:
    """For the README: the races that a newcomer would ask about."""
    jobs = {
        "solutions": "count the solutions",
        "winning positions": "find the winning positions",
        "search, hash": "backtrack to one solution",
    }
    peers = load("comparisons")
    (machine_used,) = {about["machine"] for about in peers.values()}
    rows = [
        [jobs[job], f"[{peer.split('/')[0]}](https://github.com/{peer})", theirs, ours, ratio]
        for peer in peers
        for job, theirs, ours, ratio in race_rows(peer)
        if job in jobs
    ]
    titles = ["on the English board", "other program", "theirs", "Pegs", "times as fast"]
    return table(titles, rows) + f"\nMeasured on {machine_used}.\n"


def avx512() -> str:
    record = load("avx512")
    rows = [[f"`{race['job']}`", f"{race['ratio']:.1f}"] for race in record["races"]]
    return table(["`pegs count`", "times as fast as AVX2"], rows) + f"\nMeasured on {record['machine']}.\n"


def spread() -> str:
    rows = []
    runs = load("spread")["runs"]
    for how, answer in runs.items():
        ranks = answer.get("ranks", [answer])
        sent = sum(rank.get("bytes_sent", 0) for rank in ranks)
        waiting = max(rank.get("waiting_seconds", 0) for rank in ranks)
        rows.append(
            [
                how,
                f"{answer['seconds'] / runs['in memory']['seconds']:.1f}",
                describe_bytes(max(rank["peak_memory_bytes"] for rank in ranks)),
                describe_bytes(sent) if sent else "",
                f"{waiting / answer['seconds']:.0%}" if waiting else "",
            ]
        )
    return table(["how", "times as long", "memory of a process", "sent in all", "longest wait"], rows)
