"""Benchmark records: Google Benchmark's JSON, cut down to each benchmark's times and counters. Also the
verdict on two records, and the races that test such verdicts."""

import json
import math
import re
from bisect import bisect
from collections import Counter
from functools import cache
from itertools import accumulate, combinations
from pathlib import Path
from statistics import fmean, median, variance

from .data import ROOT, Record, run_pegs

SECONDS = {"ns": 1e-9, "us": 1e-6, "ms": 1e-3, "s": 1.0}
RISK = 0.04  # That any interval of a comparison is wrong, as in bench/profile/experiment.h.
DRIFT = 1.2  # What a machine's speed may change by between two sittings. The runs of neither can show it.
MACHINE = ("processor", "cores", "instruction_set")
ORIGIN = (*MACHINE, "compiler", "commit")
COUNTERS = ("nodes", "bytes")


def record_of(report: Record) -> Record:
    """From Google Benchmark's own JSON. A benchmark that was skipped is left out."""
    times: dict[str, list[float]] = {}
    counters = {}
    for run in report["benchmarks"]:
        if run["run_type"] != "iteration" or run.get("error_occurred") or run.get("skipped"):
            continue
        parts = run["name"].split("/")
        name = "/".join(part for part in parts if not part.startswith(("iterations:", "real_", "manual_")))
        times.setdefault(name, []).append(float(f"{run['real_time'] * SECONDS[run['time_unit']]:.4g}"))
        if own := {counter: round(run[counter], 4) for counter in COUNTERS if counter in run}:
            counters[name] = own
    return {"cores": report["context"]["num_cpus"], "seconds": times, "counters": counters}


def record_of_profile(profile: Record) -> Record:
    """From the JSON of `pegs profile`: the set-up and the search of each run together."""
    times = {}
    for experiment in profile["experiments"]:
        start = ",".join(experiment.get("start") or profile["start"])
        place = f"{profile['board']['name']} from {start}: {experiment['title']}"
        for memo in experiment["strategies"]:
            name = f"{place}: {memo.get('name', memo['memo'])}"
            name += f" of {memo['cache_bytes']} bytes" if "cache_bytes" in memo else ""
            name += f", threads: {memo['threads']}"
            if "samples" in memo:
                times[name] = [run["wall_seconds"] for run in memo["samples"]]
            elif "search_seconds" in memo:  # Earlier releases kept only the medians.
                times[name] = [memo["set_up_seconds"]["median"] + memo["search_seconds"]["median"]]
    busy = any(experiment.get("machine_was_busy") for experiment in profile["experiments"])
    return {name: profile[name] for name in MACHINE if name in profile} | {"seconds": times, "busy": busy}


def strategies(profile: Record) -> list[Record]:
    """Those of its first experiment."""
    found: list[Record] = profile["experiments"][0]["strategies"]
    return found


def read_record(path: Path) -> Record:
    """Any of the three kinds of file. Exits with a message if it is none."""
    try:
        found = json.loads(path.read_bytes())
        record: Record = record_of(found) if "benchmarks" in found else found
        if "experiments" in found:
            record = record_of_profile(found)
        if not record["seconds"] or not all(min(times) > 0 for times in record["seconds"].values()):
            raise ValueError
    except OSError as error:
        raise SystemExit(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, LookupError, TypeError, AttributeError):
        raise SystemExit(f"{path} has no times from scripts/bench, a profile or Google Benchmark") from None
    return record


def origin_of(record: Record) -> Record:
    """The machine and the build that a record comes from."""
    return {name: record.get(name) for name in ORIGIN}


def require_one_origin(records: dict[str, Record]) -> None:
    """Exits with a message unless these records, by name, all come from one machine and one clean commit."""
    first = next(iter(records))
    for name, record in records.items():
        for field, value in origin_of(record).items():
            if value is None:
                raise SystemExit(f"{name} does not give its {field}")
            if value != records[first][field]:
                raise SystemExit(f"{name} has the {field} {value}, and {first} has {records[first][field]}")
        if not re.fullmatch("[0-9a-f]+", record["commit"]):
            raise SystemExit(f"{name} is not from a clean commit, but from {record['commit']}")


@cache
def student_t(freedom: int, risk: float) -> float:
    """The t that is passed, either way, with this chance. If t = √freedom cot θ, θ has the density below."""
    steps = 50_000
    step = math.pi / 2 / steps
    tails = list(accumulate(math.sin((index + 0.5) * step) ** (freedom - 1) for index in range(steps)))
    return math.sqrt(freedom) / math.tan(max(1, bisect(tails, risk * tails[-1])) * step)


def interval(times: list[float], others: list[float], risk: float) -> tuple[float, float]:
    """Welch's interval for the ratio of the geometric means. Runs from two sittings cannot be paired."""
    sides = [[math.log(seconds) for seconds in side] for side in (times, others)]
    parts = [max(variance(logs) / len(logs), 1e-12) for logs in sides]
    freedom = sum(parts) ** 2 / sum(
        part**2 / (len(logs) - 1) for part, logs in zip(parts, sides, strict=True)
    )
    gap = fmean(sides[0]) - fmean(sides[1])
    reach = min(100, student_t(int(freedom + 1e-6), risk) * math.sqrt(sum(parts)))
    return math.exp(gap - reach), math.exp(gap + reach)


def judge(before: list[float], after: list[float], risk: float) -> str:
    if min(len(before), len(after)) < 2:
        return "too few runs to tell"
    low, high = interval(after, before, risk)
    word = f"within {DRIFT - 1:.0%}" if low >= 1 / DRIFT and high <= DRIFT else "undecided"
    word = "faster" if high < 1 / DRIFT else "SLOWER" if low > DRIFT else word
    return f"{word} ({low:.3g} to {high:.3g} times as long)"


def verdicts(before: Record, after: Record) -> dict[str, str]:
    """For each benchmark that both records have. They share the risk, so that they hold together."""
    shared = sorted(before["seconds"].keys() & after["seconds"].keys())
    if before.get("busy") or after.get("busy"):
        return dict.fromkeys(shared, "undecided (the machine was busy during a profile)")
    return {
        name: judge(before["seconds"][name], after["seconds"][name], RISK / len(shared)) for name in shared
    }


def profiles(program: str, words: str, count: int) -> list[Record]:
    return [run_pegs(ROOT / "build" / program, words.split()) for _ in range(count)]


def identical(memos: int, count: int) -> str:
    words = f"profile english --workload first --time-limit 1s --memo {','.join(['hash'] * memos)}"
    races = [{memo["standing"] for memo in strategies(one)} for one in profiles("pegs", words, count)]
    losers, tied = sum("slower" in race for race in races), races.count({"best", "tied"})
    return f"{memos} identical memos, {count} races: {losers} had a false loser, and in {tied} all were tied."


def slowed(count: int) -> str:
    words = "triangle:6 --workload depth --depth 9 --threads 1 --time-limit 2s --memo plain,slow-stores"
    races = profiles("pegs-twins", words, count)
    ratios = [strategies(race)[1]["ratio_to_best"] for race in races]
    found = sum(strategies(race)[1]["standing"] == "slower" for race in races)
    placed = sum("slow-stores lost most in stores" in race["experiments"][0]["verdict"] for race in races)
    middle = median(ratio["estimate"] for ratio in ratios)
    held = sum(ratio["low"] <= 1.5 <= ratio["high"] for ratio in ratios)
    return (
        f"A memo slowed by half, {count} races: slower in {found}, and in its stores in {placed}. "
        f"The median ratio was {middle:.2f}, and {held} intervals held 1.5."
    )


def compared(count: int) -> str:
    words = (
        "profile english --workload depth --depth 11 --time-limit 2s --memo hash,lock-free,bitfield-ranked"
    )
    pairs = combinations(map(record_of_profile, profiles("pegs", words, count)), 2)
    rows = Counter(verdict.split(" (")[0] for pair in pairs for verdict in verdicts(*pair).values())
    return (
        f"--compare on each pair of {count} profiles of one binary: {rows['faster'] + rows['SLOWER']} of "
        f"{rows.total()} rows were called faster or slower, and {rows['undecided']} undecided."
    )


def calibrate(races: int) -> None:
    """Real races whose truth is known, to test `pegs profile` as an instrument on this machine."""
    for memos in (2, 9):
        print(identical(memos, races), flush=True)
    print(slowed(max(1, races // 5)), flush=True)
    print(compared(max(2, races // 10)))
