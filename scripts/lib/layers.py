"""Which folders include which. The arrows must point one way, and the program must use the library."""

import re
from collections.abc import Mapping
from graphlib import CycleError, TopologicalSorter
from posixpath import dirname

INCLUDE = re.compile(r'^#include "(.+)"', re.MULTILINE)
OPEN_TO_APP = ("app/", "cmake/", "engine/messages/")  # Beside the public headers, which are <pegs/…>.


def faults(sources: Mapping[str, str]) -> list[str]:
    """`sources` has each file's text, by its path from the root."""
    found = []
    uses: dict[str, set[str]] = {}
    for path, text in sources.items():
        for header in INCLUDE.findall(text):
            if path.startswith("app/") and not header.startswith(OPEN_TO_APP):
                found.append(f"{path} includes {header}, and not a public header")
            if dirname(header) != dirname(path):
                uses.setdefault(dirname(path), set()).add(dirname(header))
    try:
        TopologicalSorter(uses).prepare()
    except CycleError as cycle:
        found.append("these folders include each other: " + " <- ".join(cycle.args[1]))
    return found
