"""A forked worker gives the right answer or a clear error. Each case has an interpreter of its own."""

import subprocess
import sys
import unittest
from pathlib import Path

TABLE = Path(__file__).resolve().parents[1] / "fixtures/table-format-1/triangle.table"

# The child leaves as any program does, so its objects are destroyed. The alarm ends one that hangs.
PRELUDE = f"""if True:
    import os, signal, sys, threading, pegs
    PATH = {str(TABLE)!r}
    def in_child(work):
        if os.fork() == 0:
            signal.alarm(300)
            try:
                print(work())
            except pegs.Error as error:
                print(error)
            sys.exit()
        assert os.wait()[1] == 0
    def count():
        counts = pegs.count("triangle", threads=2)
        return counts.games, counts["threads"]
"""


class Forks(unittest.TestCase):
    def lines_of(self, program):
        command = [sys.executable, "-W", "ignore::DeprecationWarning", "-u", "-c", PRELUDE + program]
        ended = subprocess.run(command, capture_output=True, text=True, check=False)
        self.assertEqual((ended.returncode, ended.stderr), (0, ""))
        return ended.stdout.splitlines()

    def test_before_any_call_it_has_every_thread(self):
        self.assertEqual(self.lines_of("    in_child(count)"), ["(568630, 2)"])

    def test_after_a_call_it_has_one(self):
        lines = self.lines_of("""
    table, many = pegs.Table(PATH), ["." + "x" * 14] * 10_000
    for work in (
        count,
        lambda: table.solutions(many).sum(),
        lambda: pegs.Table(PATH).solutions(many).sum(),
        lambda: pegs.solve("triangle", shortest=True).moves,
        lambda: pegs.profile("triangle"),
    ):
        pegs.count("triangle:6", threads=2)
        in_child(work)""")
        self.assertEqual(lines[:4], ["(568630, 1)", "297600000", "297600000", "10"])
        self.assertRegex(lines[4], "forked after a call.*spawn")

    def test_during_a_call_it_is_refused(self):
        lines = self.lines_of("""
    busy = threading.Event()
    endless = lambda: pegs.count("triangle:6", memo="none", threads=2, progress=lambda *_: busy.set())
    threading.Thread(target=endless, daemon=True).start()
    busy.wait()
    in_child(count)
    print(count())""")
        self.assertRegex(lines[0], "forked while a call of Pegs was running.*spawn")
        self.assertEqual(lines[1], "(568630, 2)")
