"""Tables, their figures, and the marked places in the manual that they go in."""

import re
from collections.abc import Callable, Mapping

PLACE = re.compile(r"(<!-- generated: ([\w-]+) -->\n).*?(<!-- end -->)", re.DOTALL)


def table(titles: list[str], rows: list[list[str]]) -> str:
    """A column is aligned right if its first cell that is not empty starts with a digit."""
    rules = ["---:" if "".join(cells)[:1].isdigit() else "---" for cells in zip(*rows, strict=True)]
    return "".join("| " + " | ".join(cells) + " |\n" for cells in (titles, rules, *rows))


def grouped(count: str | int) -> str:
    return f"{int(count):,}"


def describe_bytes(count: float) -> str:
    return f"{count / 2**30:.1f} GiB" if count >= 2**30 else f"{count / 2**20:.0f} MiB"


def as_printed(seconds: float) -> float:
    """Rounded as `describe_seconds` rounds under 100 s, so that a ratio agrees with the times beside it."""
    return float(f"{seconds:.3g}")


def describe_seconds(seconds: float) -> str:
    if (years := seconds / 31_557_600) >= 2:
        return f"{float(f'{years:.2g}'):,.0f} years"
    if seconds >= 7200:
        return f"{seconds / 3600:,.0f} h"
    if seconds >= 100:
        return f"{seconds / 60:.1f} min"
    seconds = as_printed(seconds)
    for unit, scale in (("s", 1.0), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= scale:
            return f"{seconds / scale:.3g} {unit}"
    return f"{seconds * 1e9:.3g} ns"


def filled(page: str, makers: Mapping[str, Callable[[], str]]) -> str:
    return PLACE.sub(lambda place: f"{place[1]}\n{makers[place[2]]()}\n{place[3]}", page)
