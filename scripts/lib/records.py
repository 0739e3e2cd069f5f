"""Benchmark records: Google Benchmark's JSON, cut down to each benchmark's times and counters."""

import json
import math
import re
from pathlib import Path
from statistics import fmean, median, stdev

from .data import Record

SECONDS = {"ns": 1e-9, "us": 1e-6, "ms": 1e-3, "s": 1.0}
NOISE = 0.03  # A smaller change is never reported, however steady the runs were.
FEWEST_RUNS = 3
MACHINE = ("processor", "cores", "instruction_set")
ORIGIN = (*MACHINE, "compiler", "commit")
# The 99th percentile of Student's t, by degrees of freedom, as in library/profile/ranking.cpp.
STUDENT_T = {1: 31.821, 2: 6.965, 3: 4.541, 4: 3.747, 5: 3.365, 6: 3.143, 7: 2.998, 8: 2.896, 10: 2.764}
STUDENT_T |= {14: 2.624, 20: 2.528, 40: 2.423}
COUNTERS = ("nodes", "hit_rate", "peak_memory_bytes")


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
    return {name: profile[name] for name in MACHINE if name in profile} | {
        "seconds": times,
        "is_profile": True,
    }


def read_record(path: Path) -> Record:
    """Any of the three kinds of file. Exits with a message if it is none."""
    try:
        found = json.loads(path.read_bytes())
        record: Record = record_of(found) if "benchmarks" in found else found
        if "experiments" in found:
            record = record_of_profile(found)
        if not record["seconds"] or not all(median(times) > 0 for times in record["seconds"].values()):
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


def judge(before: list[float], after: list[float]) -> str:
    """A difference is beyond the noise if every run of one side beats every run of the other."""
    if min(len(before), len(after)) < FEWEST_RUNS:
        return "too few runs to tell"
    if abs(median(after) / median(before) - 1) < NOISE:
        return "within the noise"
    if max(after) < min(before):
        return "faster"
    return "SLOWER" if min(after) > max(before) else "within the noise"


def interval(times: list[float], others: list[float]) -> tuple[float, float] | None:
    """The 98% interval that `pegs profile` gives for the ratio of the first times to the second."""
    logs = [math.log(one / other) for one, other in zip(times, others, strict=False)]
    if len(logs) < 2:
        return None
    student_t = STUDENT_T[max(freedom for freedom in STUDENT_T if freedom < len(logs))]
    reach = student_t * stdev(logs) / math.sqrt(len(logs))
    return math.exp(fmean(logs) - reach), math.exp(fmean(logs) + reach)


def judge_by_interval(before: list[float], after: list[float]) -> str:
    if (ends := interval(after, before)) is None:
        return "too few runs to tell"
    word = "faster" if ends[1] < 1 else "SLOWER" if ends[0] > 1 else "a tie"
    return f"{word} ({ends[0]:.2f} to {ends[1]:.2f} times as long)"


def as_printed(seconds: float) -> float:
    """Rounded as `describe_seconds` rounds under 100 s, so that a ratio agrees with the times beside it."""
    return float(f"{seconds:.3g}")


def describe_seconds(seconds: float) -> str:
    if seconds >= 100:
        return f"{seconds / 60:.1f} min"
    seconds = as_printed(seconds)
    for unit, scale in (("s", 1.0), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= scale:
            return f"{seconds / scale:.3g} {unit}"
    return f"{seconds * 1e9:.3g} ns"
