import os
import signal
import tempfile
import threading
import time
import unittest
from pathlib import Path

import numpy as np
import pegs

FIXTURE = Path(__file__).resolve().parents[1] / "fixtures/table-format-1/triangle.table"


class Questions(unittest.TestCase):
    def test_it_is_the_installed_one_and_counts_the_english_board(self):
        self.assertNotIn(Path(__file__).resolve().parents[2], Path(pegs.__file__).resolve().parents)
        result = pegs.count("english")
        self.assertEqual(result["games"], 577_116_156_815_309_849_672)
        self.assertEqual(result["solutions_by_finish"]["d4"], 40_861_647_040_079_968)
        self.assertEqual([level["sequences"] for level in result["levels"][:4]], [1, 4, 12, 60])

    def test_every_question(self):
        self.assertEqual(round(1 / pegs.count("triangle", only="chance")["chance"]), 146)
        self.assertEqual(pegs.count("triangle", only="moves")["solutions_by_moves"][10], 1900)
        self.assertEqual(pegs.count("triangle", numbers=1, start=1, symmetry=False)["start"], ["1"])
        self.assertEqual(sum(one["multiplicity"] for one in pegs.count_starts("triangle")), 15)
        self.assertEqual(pegs.solve("french", fewest_pegs=True)["fewest_pegs"], 2)
        shortest = pegs.solve("triangle", shortest=True)
        self.assertEqual(pegs.replay("triangle", shortest["jumps"])["moves"], 10)
        self.assertEqual(len(pegs.solutions("triangle", start="b3")), 1550)
        self.assertIn({"start": "a2", "finish": "b2", "solutions": 14}, pegs.pairs("triangle:4"))
        self.assertEqual(pegs.hints("triangle", ["a3-a1"])["solutions"], 14880)
        self.assertEqual(len(pegs.profile("triangle", workload="depth", depth=range(3, 6), memo="hash")), 3)
        (race,) = pegs.profile(
            "triangle", workload="count", memo="hash", prefetch=False, save_trace=os.devnull
        )
        self.assertEqual([race.strategies[0][name] for name in ("standing", "prefetches")], ["best", False])
        self.assertEqual(race.trace["stores"], race.strategies[0]["entries"])
        self.assertEqual({figure["verdict"] for figure in pegs.verify("triangle:4", full=True)}, {"ok"})
        self.assertEqual(pegs.forecast("triangle"), 1544)
        start = ",".join(pegs.puzzle("english", 9))
        self.assertEqual(len(pegs.solve("english", start=start)["jumps"]), 8)
        self.assertIn("english", [board["name"] for board in pegs.boards()])

    def test_a_board_is_text_or_a_path(self):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "row").write_text("xx.x\n", encoding="utf-16")
            self.assertEqual(pegs.count(Path(folder, "row"))["solutions"], 1)
        self.assertEqual(pegs.count("xx.x", goal="..xx")["solutions"], 1)

    def test_errors_are_its_own(self):
        self.assertRaisesRegex(pegs.InputError, "no hole z9", pegs.count, "english", start="z9")
        self.assertRaisesRegex(pegs.InputError, "'depth'", pegs.count, "english", dept=3)
        self.assertRaises(pegs.InputError, pegs.count, "english", start="all")
        self.assertRaises(pegs.InputError, pegs.count, Path("no such file"))
        self.assertRaisesRegex(pegs.LimitError, "'memory'", pegs.count, "french", memory="20M")

    def test_other_threads_run_and_ctrl_c_stops_it(self):
        # A shell starts a background command with SIGINT ignored.
        self.addCleanup(
            signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.default_int_handler)
        )
        started = threading.Event()
        thread = threading.Thread(target=lambda: started.wait() and os.kill(os.getpid(), signal.SIGINT))
        thread.start()
        began = time.monotonic()
        with self.assertRaises(KeyboardInterrupt):
            pegs.count("triangle:6", memo="none", time_limit=60, progress=lambda *_: started.set())
        thread.join()
        self.assertLess(time.monotonic() - began, 60, "the count ran to its time limit")


class Tables(unittest.TestCase):
    def test_it_answers_an_array(self):
        table = pegs.Table(FIXTURE)
        counts = table.solutions(1 - np.eye(15, dtype=int))
        self.assertEqual((counts.dtype, counts[0], counts.sum()), (object, 29760, 438984))
        self.assertEqual(table.solutions(["." + "x" * 14, "x" * 15]).tolist(), [29760, 0])
        self.assertEqual(table.winning_jumps("." + "x" * 14), ["a3-a1", "c3-a1"])
        for bad in (np.ones((2, 14)), ["x" * 15, "x"], "o" * 15, np.full(15, 2)):
            self.assertRaises(pegs.InputError, table.solutions, bad)

    def test_it_is_built_sampled_and_exported(self):
        with tempfile.TemporaryDirectory() as folder:
            table = pegs.Table.build("triangle", Path(folder, "t"), finish="a1")
            self.assertTrue(pegs.replay("triangle", table.sample("a1")[0], finish="a1")["solved"])
            self.assertTrue(table.solutions(table.sample(pegs=6, limit=5, seed=1)).all())
            self.assertEqual(table.export("a1")[0]["solutions"], 6816)
