"""Benchmark records: Google Benchmark's JSON, cut down to each benchmark's times and counters."""

import json
from pathlib import Path
from statistics import median

from .data import Record

SECONDS = {"ns": 1e-9, "us": 1e-6, "ms": 1e-3, "s": 1.0}
NOISE = 0.03  # A smaller change is never reported, however steady the runs were.
FEWEST_RUNS = 3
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


def read_record(path: Path) -> Record:
    """Either kind of file. Exits with a message if it is neither."""
    try:
        found = json.loads(path.read_bytes())
        record: Record = record_of(found) if "benchmarks" in found else found
        if not record["seconds"] or not all(median(times) > 0 for times in record["seconds"].values()):
            raise ValueError
    except OSError as error:
        raise SystemExit(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, LookupError, TypeError, AttributeError):
        raise SystemExit(f"{path} has no times from scripts/bench or from Google Benchmark's JSON") from None
    return record


def judge(before: list[float], after: list[float]) -> str:
    """A difference is beyond the noise if every run of one side beats every run of the other."""
    if min(len(before), len(after)) < FEWEST_RUNS:
        return "too few runs to tell"
    if abs(median(after) / median(before) - 1) < NOISE:
        return "within the noise"
    if max(after) < min(before):
        return "faster"
    return "SLOWER" if min(after) > max(before) else "within the noise"


def describe_seconds(seconds: float) -> str:
    if seconds >= 100:
        return f"{seconds / 60:.1f} min"
    for unit, scale in (("s", 1.0), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= 0.9995 * scale:
            return f"{seconds / scale:.3g} {unit}"
    return f"{seconds * 1e9:.3g} ns"
