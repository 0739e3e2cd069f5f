"""The recorded timings as tables."""

import json
from statistics import geometric_mean, median

from .data import RESULTS, Record
from .markdown import as_printed, describe_bytes, describe_seconds, grouped, table
from .records import origin_of, require_one_origin, strategies

SWITCHES = ("symmetry", "presize", "prefetch")
RACE_FIGURES = {
    "ns a look-up": "look_up_nanoseconds",
    "ns a store": "store_nanoseconds",
    "bytes an entry": "bytes_each",
}


def load(name: str) -> Record:
    record: Record = json.loads((RESULTS / f"{name}.json").read_text())
    return record


def times(prefix: str) -> dict[str, float]:
    runs = load("benchmarks")["seconds"].items()
    return {name.removeprefix(prefix): median(seconds) for name, seconds in runs if name.startswith(prefix)}


def machine() -> str:
    """Also checks that the figures which the manual gives for this machine were all measured on it."""
    profiles = {path.stem for path in RESULTS.glob("profile-*.json")} - {"profile-rivals"}
    names = ["benchmarks", "spread", "methods", *sorted(profiles)]
    require_one_origin({f"results/{name}.json": load(name) for name in names})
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
    inserts, probes = times("insert/"), times("probe/")
    cells = {name: f"{inserts[name] * 1e9:.0f} / {probes[name] * 1e9:.0f}" for name in probes}
    sizes = sorted({int(name.split("/")[1]) for name in cells})
    memos = dict.fromkeys(name.split("/")[0] for name in cells)
    rows = [[memo, *(cells[f"{memo}/{size}"] for size in sizes)] for memo in memos]
    return table(["ns to insert / probe", *(f"{grouped(size)} entries" for size in sizes)], rows)


def race_cells(memo: Record) -> dict[str, str]:
    """A strategy's row. One that finished has every column, in order."""
    if "left_out" in memo:
        stop = memo.get("unfinished", {})
        guess = f"{describe_seconds(stop['estimated_seconds'])} (est.)" if "estimated_seconds" in stop else ""
        nodes = grouped(stop["nodes_needed"]) if "nodes_needed" in stop else ""
        return {"time": guess, "standing": memo["left_out"].split(":")[0], "nodes": nodes}
    ratio = memo["ratio_to_best"]
    ends = f" ({ratio['low']:.2f} to {ratio['high']:.2f})" if ratio["estimate"] > 1 and "low" in ratio else ""
    return {
        "time": describe_seconds(mean_seconds(memo)),
        "times as long": f"{ratio['estimate']:.2f}{ends}",
        "standing": memo.get("standing", ""),
        "runs": str(memo["runs"]),
        "prefetches": {True: "yes", False: "no", None: ""}[memo.get("prefetches")],
        "nodes": grouped(memo["nodes"]),
        **{title: f"{memo[name]:.0f}" if name in memo else "" for title, name in RACE_FIGURES.items()},
        "peak memory": describe_bytes(memo["peak_memory_bytes"]),
    }


def setting_cells(experiment: Record) -> dict[str, str]:
    switches = {name: "on" if experiment.get(name) else "off" for name in SWITCHES}
    return {"from": ",".join(experiment["start"]), "depth": str(experiment.get("depth", "")), **switches}


def profile_table(name: str) -> str:
    """A recorded profile, with a row for each strategy of each experiment, and the settings that vary."""
    profile = load(name)
    settings = [setting_cells(experiment) for experiment in profile["experiments"]]
    varying = [title for title in settings[0] if len({one[title] for one in settings}) > 1]
    rows = [
        {title: setting[title] for title in varying} | {"memo": memo["label"]} | race_cells(memo)
        for experiment, setting in zip(profile["experiments"], settings, strict=True)
        for memo in experiment["strategies"]
    ]
    titles = [title for title in max(rows, key=len) if any(row.get(title) for row in rows)]
    text = table(titles, [[row.get(title, "") for title in titles] for row in rows])
    require_one_origin({f"results/{name}.json": profile})
    return text if origin_of(profile) == origin_of(load("benchmarks")) else f"{text}\nOn {described(profile)}"


def mean_seconds(memo: Record) -> float:
    return geometric_mean(run["wall_seconds"] for run in memo["samples"])


def own_memo() -> str:
    memos = strategies(load("profile-own"))
    return table(["memo", "time"], [[memo["label"], describe_seconds(mean_seconds(memo))] for memo in memos])


def every_start() -> str:
    tables = []
    for title, prefix in (
        ("english, 10 jumps from", "depth/english/"),
        ("rect:6x3, every game from", "whole/rect:6x3/"),
    ):
        if recorded := times(prefix):
            starts, memos = (sorted({name.split("/")[part] for name in recorded}) for part in (0, 1))
            rows = [
                [memo, *(describe_seconds(recorded[f"{start}/{memo}"]) for start in starts)] for memo in memos
            ]
            tables.append(table([title, *starts], rows))
    return "\n".join(tables)


def search_floor() -> str:
    (charted,) = (memo for memo in strategies(load("profile-memos")) if memo["memo"] == "lock-free")
    lookups, seconds = round(int(charted["lookups"]), -6), charted["search_seconds"]["median"]
    (miss,) = times("random_misses").values()
    floor = as_printed(lookups * as_printed(miss))
    rows = []
    for run in strategies(load("profile-search")):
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


def race_times(race: Record) -> list[str]:
    theirs, ours = race["theirs"], race["ours"]
    return [describe_seconds(theirs), describe_seconds(ours), f"{as_printed(theirs) / as_printed(ours):.1f}"]


def comparison(peer: str) -> str:
    about = load("comparisons")[peer]
    rows = [[race["job"], *race_times(race)] for race in about["races"]]
    origin = f"Their commit `{about['commit']}`, on {about['machine']}."
    return table(["job", "theirs", "Pegs", "times as fast"], rows) + f"\n{origin}\n"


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
        [jobs[race["job"]], f"[{peer.split('/')[0]}](https://github.com/{peer})", *race_times(race)]
        for peer, about in peers.items()
        for race in about["races"]
        if race["job"] in jobs
    ]
    titles = ["on the English board", "other program", "theirs", "Pegs", "times as fast"]
    return table(titles, rows) + f"\nMeasured on {machine_used}.\n"


def methods() -> str:
    names = {"auto": "block sweep", "dfs": "depth-first search"}
    rows = [
        [
            names[method],
            describe_seconds(median(run["seconds"] for run in runs)),
            describe_bytes(max(run["peak_memory_bytes"] for run in runs)),
        ]
        for method, runs in load("methods")["runs"].items()
    ]
    return table(["every game from the seven English starts", "time", "peak memory"], rows)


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
