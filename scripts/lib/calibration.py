"""Real races whose truth is known, to test `pegs profile` as an instrument on this machine."""

from collections import Counter
from itertools import combinations
from statistics import median

from .data import ROOT, Record, run_pegs
from .records import record_of_profile, strategies, verdicts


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
    for memos in (2, 9):
        print(identical(memos, races), flush=True)
    print(slowed(max(1, races // 5)), flush=True)
    print(compared(max(2, races // 10)))
