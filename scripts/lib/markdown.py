"""Tables, and the marked places in the manual that they go in."""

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


def filled(page: str, makers: Mapping[str, Callable[[], str]]) -> str:
    return PLACE.sub(lambda place: f"{place[1]}\n{makers[place[2]]()}\n{place[3]}", page)
