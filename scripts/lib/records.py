"""Benchmark records: Google Benchmark's JSON, cut down to each benchmark's times in seconds."""

from statistics import median

from .data import Record

SECONDS = {"ns": 1e-9, "us": 1e-6, "ms": 1e-3, "s": 1.0}
NOISE = 0.03  # A smaller change is never reported, however steady the runs were.
FEWEST_RUNS = 3


def times_by_name(report: Record) -> dict[str, list[float]]:
    times: dict[str, list[float]] = {}
    for run in report["benchmarks"]:
        if run["run_type"] == "iteration":
            parts = run["name"].split("/")
            name = "/".join(
                part for part in parts if not part.startswith(("iterations:", "real_", "manual_"))
            )
            times.setdefault(name, []).append(float(f"{run['real_time'] * SECONDS[run['time_unit']]:.4g}"))
    return dict(sorted(times.items()))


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
