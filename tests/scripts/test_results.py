import json
import math
import random
import re
import subprocess
import sys
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "scripts"))

from lib.catalogue import boards, family, solvable_pairs  # noqa: E402
from lib.catalogue_tables import triangle_sums  # noqa: E402
from lib.data import RESULTS, read_lines, record  # noqa: E402
from lib.records import interval, judge, require_one_origin, student_t, verdicts  # noqa: E402
from lib.speed_tables import headline  # noqa: E402


class Recording(unittest.TestCase):
    def test_jobs_side_by_side_lose_nothing(self):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "results.jsonl")
            with ThreadPoolExecutor(8) as jobs:
                list(jobs.map(lambda number: record(path, {"request": number % 50}), range(100)))
            self.assertEqual(sorted(entry["request"] for entry in read_lines(path)), list(range(50)))


class Origins(unittest.TestCase):
    def test_records_of_two_machines_or_commits_are_not_mixed(self):
        one = {
            "processor": "P (model 1)",
            "cores": 2,
            "instruction_set": "avx2",
            "compiler": "C",
            "commit": "1a",
        }
        require_one_origin({"a": one, "b": one})
        for field, value in (("processor", "P (model 17)"), ("instruction_set", "avx512"), ("commit", "2b")):
            with self.assertRaisesRegex(SystemExit, f"b has the {field}"):
                require_one_origin({"a": one, "b": one | {field: value}})
        for change, message in (
            ({"commit": "1a-dirty"}, "clean commit"),
            ({"cores": None}, "give its cores"),
        ):
            with self.assertRaisesRegex(SystemExit, message):
                require_one_origin({"a": one | change})

    def test_a_printed_ratio_is_that_of_the_printed_times(self):
        rows = re.findall(r"([\d.]+) (m?s) \| ([\d.]+) (m?s) \| ([\d.]+) \|", headline())
        self.assertEqual(len(rows), 3)
        for theirs, their_unit, ours, our_unit, ratio in rows:
            scale = 1 if their_unit == our_unit else 1000
            self.assertEqual(f"{scale * float(theirs) / float(ours):.1f}", ratio)


class Comparison(unittest.TestCase):
    def test_only_a_gap_beyond_the_drift_counts(self):
        steady = [1.0, 1.01, 1.02]
        for factor, word in ((0.5, "faster"), (1.5, "SLOWER"), (1.1, "within 20%"), (1.2, "undecided")):
            self.assertRegex(judge(steady, [factor * seconds for seconds in steady], 0.04), f"^{word}")
        self.assertRegex(judge([1.0, 1.1, 1.4], [1.5, 1.6, 1.9], 0.04), "^undecided")
        self.assertEqual(judge([1.0], [2.0], 0.04), "too few runs to tell")

    def test_the_interval_is_welchs_and_pairs_nothing(self):
        for freedom, risk, tabled in ((1, 0.02, 31.821), (4, 0.05, 2.776), (30, 0.001, 3.646)):
            self.assertAlmostEqual(student_t(freedom, risk) / tabled, 1, delta=0.002)
        times = [math.exp(power) for power in (0.9, 1.0, 1.1)]
        for others in (
            [seconds / math.e for seconds in times],
            [seconds / math.e for seconds in times[::-1]],
        ):
            low, high = interval(times, others, 0.05)
            self.assertAlmostEqual(math.log(high), 1 + 2.776 * 0.1 * math.sqrt(2 / 3), delta=1e-3)
            self.assertAlmostEqual(low * high, math.e**2)

    def test_ten_simulated_sittings_of_one_binary_agree_and_a_slower_binary_does_not(self):
        noise = random.Random(1)

        def sitting(factor):
            speed = factor * noise.lognormvariate(0, 0.06)
            return {
                "seconds": {
                    memo: [speed * noise.lognormvariate(0, 0.05) for _ in range(10)] for memo in "abcd"
                }
            }

        same = [sitting(1) for _ in range(10)]
        pairs = [" ".join(verdicts(*pair).values()) for pair in combinations(same, 2)]
        self.assertLessEqual(sum("faster" in pair or "SLOWER" in pair for pair in pairs), len(pairs) // 20)
        for before in same:
            self.assertIn("SLOWER", verdicts(before, sitting(2))["a"])
        self.assertIn("undecided", verdicts(same[0], sitting(2) | {"busy": True})["a"])

    def compare(self, first, second):
        with tempfile.TemporaryDirectory() as folder:
            for name, text in (("a", first), ("b", second)):
                if text is not None:
                    Path(folder, name).write_text(text)
            command = [Path(sys.path[0], "bench"), "--compare", "a", "b"]
            return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)

    def test_it_compares_profiles(self):
        def profile(processor, times):
            samples = [{"wall_seconds": seconds} for seconds in times]
            memo = {"label": "hash", "memo": "hash", "threads": 2, "samples": samples}
            experiment = {"title": "Counting", "start": ["d4"], "strategies": [memo]}
            return json.dumps({"board": {"name": "b"}, "processor": processor, "experiments": [experiment]})

        first = profile("one", [1.0, 1.1, 1.2])
        slower = self.compare(first, profile("other", [2.0, 2.2, 2.4, 2.2])).stdout
        self.assertIn("different machines: processor one, not other", slower)
        self.assertIn("SLOWER (", slower)
        tied = self.compare(first, profile("one", [1.1, 1.9, 2.2])).stdout
        self.assertIn("undecided", tied)
        self.assertNotIn("machines", tied)

    def test_it_takes_the_suites_own_json(self):
        run = {"name": "first/hash/iterations:1", "run_type": "iteration", "real_time": 2, "time_unit": "ms"}
        suite = json.dumps({"context": {"num_cpus": 2}, "benchmarks": [run] * 3})
        record = json.dumps({"seconds": {"first/hash": [0.004] * 3}})
        self.assertRegex(self.compare(record, suite).stdout, "first/hash +4 ms +2 ms +-50%  faster")
        for foreign in (
            None,
            "",
            "[]",
            "7",
            '{"benchmarks": 1}',
            '{"seconds": 0.2}',
            '{"seconds": {"a": []}}',
        ):
            refusal = self.compare(suite, foreign)
            self.assertEqual(refusal.returncode, 1)
            self.assertRegex(refusal.stderr, "^(cannot read b|b has no times)")


class Catalogue(unittest.TestCase):
    def test_a_solution_backward_is_a_solution(self):
        pairs = 0
        for entries in boards().values():
            finishes = {entry["start"]: entry["figures"].get("solutions_by_finish", {}) for entry in entries}
            for start, by_finish in finishes.items():
                for finish in by_finish.keys() & finishes.keys() - {start}:
                    self.assertEqual(by_finish[finish], finishes[finish][start])
                    pairs += 1
        self.assertGreater(pairs, 5)

    def test_every_solution_on_a_triangle_is_found_backward(self):
        for side in range(4, 9):
            solutions = {
                pair: count
                for entry in boards()[f"triangle:{side}"]
                for finish, count in entry["figures"]["solutions_by_finish"].items()
                for pair in family(f"triangle:{side}", entry["start"], finish)
            }
            self.assertTrue(solutions)
            self.assertEqual(solutions, {(last, first): count for (first, last), count in solutions.items()})

    def test_every_solvable_pair_has_its_fewest_moves(self):
        requests = [entry["request"] for entry in read_lines(RESULTS / "shortest.jsonl")]
        solved = {(one["board"], one["start"], one.get("finish")) for one in requests if "lattice" not in one}
        triangles = {
            f"triangle:{side}": pairs for side, pairs in enumerate((1, 12, 29, 27, 80), 4)
        }  # OEIS A130516
        for board, published in {"english": 21, "french": 10, "rect:6x6": 21, **triangles}.items():
            self.assertEqual(len(solvable_pairs(board)), published)
            self.assertLessEqual({(board, *pair) for pair in solvable_pairs(board)}, solved)

    def test_the_sums_of_side_six_are_those_of_the_oeis(self):
        self.assertIn("| 6 | 2,194,477,729,800 | 43,419,942,138 | 397,962,490,212 |", triangle_sums())
