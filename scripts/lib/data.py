"""The data files in results/, and the program that makes them."""

import fcntl
import json
import os
import subprocess
from pathlib import Path
from typing import Any

Record = dict[str, Any]

ROOT = Path(__file__).resolve().parents[2]
RESULTS = ROOT / "results"
LIMIT_REACHED = 3  # An exit code.


def read_lines(path: Path) -> list[Record]:
    return [json.loads(line) for line in path.read_text().splitlines()] if path.exists() else []


def write_whole(path: Path, text: str) -> None:
    """Replaces the file in one step, so that an interrupted run loses nothing."""
    draft = path.with_name(path.name + ".draft")
    draft.write_text(text)
    draft.replace(path)


def record(path: Path, entry: Record, key: str = "request") -> None:
    """Adds an entry, or replaces the one with its key. Jobs that run side by side take turns."""
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        fcntl.flock(folder, fcntl.LOCK_EX)
        entries = {json.dumps(one[key], sort_keys=True): one for one in [*read_lines(path), entry]}
        write_whole(path, "".join(json.dumps(one, separators=(",", ":")) + "\n" for one in entries.values()))
    finally:
        os.close(folder)


def request_of(words: list[str]) -> dict[str, str]:
    """The request that a command line makes, given that each flag is followed by its value."""
    names = (flag.removeprefix("--").replace("-", "_") for flag in words[2::2])
    return {"command": words[0], "board": words[1], **dict(zip(names, words[3::2], strict=True))}


def command_of(record: Record) -> str:
    """A record's request as a command line, without the program's name."""
    return " ".join(
        value if name in ("command", "board") else f"--{name.replace('_', '-')} {value}".rstrip()
        for name, value in record["request"].items()
    )


def run_pegs(program: Path, words: list[str]) -> Record:
    done = subprocess.run([program, *words, "--json"], stdout=subprocess.PIPE, text=True, check=True)
    answer: Record = json.loads(done.stdout)
    return answer
