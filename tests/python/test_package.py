"""The module as a scientific package: its examples, its types, and NumPy's and pandas' values."""

import contextlib
import doctest
import inspect
import json
import os
import pickle
import pydoc
import subprocess
import sys
import tempfile
import unittest
import xml.dom.minidom
from pathlib import Path

import numpy as np
import pandas as pd
import pegs

ROOT = Path(__file__).resolve().parents[2]
TABLE = pegs.Table(ROOT / "tests/fixtures/table-format-1/triangle.table")
FUNCTIONS = [getattr(pegs, name) for name in pegs.__all__ if name.islower()]


@contextlib.contextmanager
def in_scratch_folder():
    before = os.getcwd()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        try:
            yield
        finally:
            os.chdir(before)


class Examples(unittest.TestCase):
    def test_every_function_has_one_that_runs(self):
        for function in [*FUNCTIONS, pegs.Table]:
            test = doctest.DocTestParser().get_doctest(
                function.__doc__, {"pegs": pegs}, function.__name__, "", 0
            )
            with in_scratch_folder():
                failed, attempted = doctest.DocTestRunner().run(test)
            self.assertEqual((failed, attempted > 0), (0, True), function.__name__)

    def test_the_manuals_runs(self):
        with in_scratch_folder():
            failed, attempted = doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False)
        self.assertEqual((failed, attempted > 10), (0, True))


class Keywords(unittest.TestCase):
    def test_they_are_the_commands_options(self):
        only_text = {"json", "csv", "markdown", "levels", "by_finish", "boards", "by_level", "trace"}
        only_programs = {"one_line", "or_first_hole", "report"}
        for command in (
            "count",
            "forecast",
            "solve",
            "replay",
            "pairs",
            "hints",
            "puzzle",
            "profile",
            "verify",
        ):
            keywords = set(inspect.signature(getattr(pegs, command)).parameters)
            with self.assertRaisesRegex(pegs.InputError, "choose from") as refusal:
                pegs._requests.Request(command, {"no_such_option": 1}).reports()
            options = set(str(refusal.exception).split("choose from ")[1].split(", "))
            self.assertEqual(options - only_text - only_programs, keywords - {"progress"}, command)

    def test_a_bad_one_is_refused_here_and_by_mypy(self):
        self.assertRaisesRegex(pegs.InputError, "did you mean 'finish'", pegs.count, "english", finsh="d4")
        with self.assertRaises(pegs.InputError) as refusal:
            pegs.count("english", colour=1)
        self.assertIn("finish", str(refusal.exception))
        self.assertNotRegex(str(refusal.exception), "one_line|json|or_first_hole")
        program = "import pegs\nn: int = pegs.count('english', finish='d4').games\n"
        program += "pegs.count('english', finsh='d4')"
        with in_scratch_folder():
            checked = subprocess.run(
                [sys.executable, "-m", "mypy", "-c", program], capture_output=True, text=True, check=False
            )
        self.assertRegex(checked.stdout, '(?s):3: error: Unexpected keyword argument "finsh".*Found 1 error')

    def test_help_names_each_with_its_type(self):
        for function in (pegs.count, pegs.solve, TABLE.sample, pegs.Table.build):
            shown = pydoc.render_doc(function)
            self.assertIn("threads: int | None = None", shown)
            self.assertNotIn("**", shown)

    def test_a_function_for_one_start_refuses_several(self):
        for function in (pegs.count, pegs.forecast):
            for start in ("ALL", ["a1", "b3"], 1 - np.eye(15, dtype=int)):
                self.assertRaisesRegex(pegs.InputError, "takes one start", function, "triangle", start=start)

    def test_a_file_that_is_read_is_never_written(self):
        with in_scratch_folder():
            board, jumps = Path("board"), Path("jumps")
            board.write_text("xx.x")
            jumps.write_text("a1-c1 d1-b1")
            os.link(board, "hard")
            os.symlink(jumps, "soft")
            for call in (
                lambda: pegs.solve(board, svg="hard"),
                lambda: pegs.solve("xx.x", goal=board, svg=board),
                lambda: pegs.solve(board, shortest=True, known=[jumps], svg="soft"),
                lambda: pegs.replay(board, jumps, svg="./jumps"),
                lambda: pegs.profile(board, html=board),
                lambda: pegs.Table.build(board, board),
            ):
                self.assertRaisesRegex(pegs.InputError, "this call reads", call)
            self.assertEqual((board.read_text(), jumps.read_text()), ("xx.x", "a1-c1 d1-b1"))

    def test_a_files_name_gets_a_hint(self):
        with in_scratch_folder():
            Path("board.txt").write_text("xx.x")
            self.assertRaisesRegex(pegs.InputError, r"Path\('board.txt'\)", pegs.count, "board.txt")


class Values(unittest.TestCase):
    def test_a_start_that_pegs_returned_means_that_start(self):
        start = pegs.puzzle("triangle", pegs=5, seed=1)
        solution = pegs.solve("triangle", start=start)
        self.assertEqual((solution.start, len(solution.jumps)), (start, 4))
        for again in (solution["start"], pickle.loads(pickle.dumps(start))):
            self.assertEqual(pegs.count("triangle", start=again).start, start)
        self.assertEqual(len(pegs.solve("triangle", start=list(start))["results"]), 10)
        full = pegs.count("triangle", start="x" * 15).start
        self.assertEqual(pegs.count("triangle", start=full).games, 1)

    def test_boards_and_starts_of_any_type(self):
        grid = [[0, 1, 1, 1], [1, 1, 1, 1], [1, 1, 1, 1]]
        rows = [".xxx", "xxxx", "xxxx"]
        for board in (
            rows,
            np.array(rows),
            grid,
            np.array(grid),
            np.array(grid, bool),
            np.array(grid, float),
            pd.DataFrame(grid, dtype="Int64"),
            [list(row) for row in rows],
            pegs.board(rows),
        ):
            self.assertEqual(pegs.count(board).solutions, 852, board)
        self.assertEqual(len(pegs.board(np.array([[np.nan, 1, 0], [1, 1, 1]])).holes), 5)
        vector = [1] * 4 + [0] + [1] * 10
        labelled = pd.Series(vector, index=TABLE.holes, dtype="Int64").sort_index()
        for start in (vector, np.array(vector, bool), "xxxx.xxxxxxxxxx", np.str_("b3"), labelled):
            self.assertEqual(pegs.count("triangle", start=start).solutions, 1550)
        self.assertEqual(pegs.count(pegs.board("triangle", start="b3")).solutions, 1550)
        self.assertEqual(pegs.count(TABLE.board, start="b3").solutions, 1550)
        self.assertEqual(len(pegs.count_starts("triangle", [0, 1], numbers=0)), 2)
        self.assertEqual(pegs.solve("triangle", shortest=np.True_, threads=np.int64(1)).moves, 10)

    def test_labels_and_lines_keep_their_meaning(self):
        goal = pd.Series({hole: int(hole == "c5") for hole in sorted(TABLE.holes)})
        self.assertEqual(pegs.count("triangle", goal=goal).solutions, 16128)
        solution = pegs.solve("triangle")
        for moves in (solution.to_frame()[["to", "from"]], solution.to_frame(), [solution.jumps]):
            self.assertTrue(pegs.replay("triangle", moves).solved)
        self.assertEqual(pegs.replay("english", ["d2-d4 # first", "b3-d3"]).jumps, ["d2-d4", "b3-d3"])
        self.assertEqual(pegs.replay("english", [("d2", "d4")]).jumps, ["d2-d4"])
        frame = pd.DataFrame([[1] * 3 + [0] + [1] * 11], columns=TABLE.holes)
        self.assertEqual(TABLE.solutions(frame.sort_index(axis=1).add_prefix("hole_")).tolist(), [85258])
        self.assertEqual(TABLE.solutions(frame.set_axis(range(15), axis=1).iloc[0, ::-1]), 85258)
        self.assertEqual(pegs.count("triangle", start=frame.assign(label=57).iloc[0]).solutions, 85258)
        starts = pegs.count_starts("triangle").to_frame()["start"]
        self.assertEqual(len(pegs.count_starts("triangle", starts)), 4)
        self.assertIsInstance(pegs.count("triangle").start.copy(), pegs.Start)
        self.assertEqual(pegs.count("frogs", start=pegs.count("frogs").start).solutions, 2)
        self.assertRaises(pegs.InputError, pegs.count, "triangle", start=np.nan)

    def test_a_frames_columns_count_by_name(self):
        frame = pd.DataFrame([[1] * 3 + [0] + [1] * 11], columns=TABLE.holes)
        backward = frame.set_axis(range(15), axis=1).iloc[:, ::-1]
        for same in (
            frame,
            frame.sort_index(axis=1),
            frame.assign(note="a"),
            frame.astype("Int64"),
            frame.astype(bool),
            backward,
        ):
            self.assertEqual(TABLE.solutions(same).tolist(), [85258])
        self.assertEqual(TABLE.solutions(frame.iloc[0].sort_index()), 85258)
        self.assertRaisesRegex(pegs.InputError, "e5", TABLE.solutions, frame.rename(columns={"e5": "other"}))
        self.assertRaises(pegs.InputError, TABLE.solutions, frame.astype("Int64").assign(a1=pd.NA))
        for kind in (np.dtypes.StringDType(), object, "S"):
            self.assertEqual(TABLE.solutions(np.array(["xxx.xxxxxxxxxxx"], dtype=kind)).tolist(), [85258])

    def test_a_column_of_positions_keeps_its_order_whatever_its_labels(self):
        vectors = 1 - np.eye(15, dtype=int)
        words = ["".join(".x"[cell] for cell in vector) for vector in vectors]
        for positions in (words, vectors.tolist()):
            for labels in (TABLE.holes[::-1], range(14, -1, -1)):
                counts = TABLE.solutions(pd.Series(positions, index=labels))
                self.assertEqual(counts.tolist(), TABLE.solutions(vectors).tolist())


class Results(unittest.TestCase):
    def test_they_are_dictionaries_with_types(self):
        counts = pegs.count("triangle", numbers=1)
        self.assertEqual(json.loads(json.dumps(counts))["games"], counts.games)
        self.assertEqual(pickle.loads(pickle.dumps(counts)), dict(counts))
        self.assertEqual(counts.solutions_by_finish[1], 6816)
        self.assertFalse(hasattr(counts, "chance"))
        self.assertEqual(set(counts) - set(dir(counts)), set())
        self.assertEqual(counts.threads, counts["threads"])
        self.assertEqual(counts.to_frame()["jumps"].tolist(), list(range(14)))
        self.assertEqual(pegs.pairs("triangle:4").to_frame()["solutions"].sum(), 6 * 14)
        self.assertEqual(pegs.replay("triangle", "Game 7\na3-a1")["left_out"][0]["text"], "Game 7")
        self.assertEqual(pegs.boards()[6]["usual_size"], "5")
        self.assertEqual(pickle.loads(pickle.dumps(TABLE)).holes, TABLE.holes)
        self.assertIn("15 holes", repr(TABLE))

    def test_they_draw_themselves(self):
        for shown in (
            TABLE.board,
            pegs.solve("triangle", start=4, numbers=0),
            pegs.solve("frogs"),
            pegs.solve("french"),
        ):
            self.assertEqual(xml.dom.minidom.parseString(shown._repr_svg_()).documentElement.tagName, "svg")

    def test_a_limit_keeps_what_finished(self):
        small = "xx.x" + "." * 33
        with self.assertRaises(pegs.LimitError) as limit:
            pegs.count_starts("french", ["c1", small], memory="30M", threads=1)
        self.assertEqual((limit.exception.limit, limit.exception.unfinished), ("memory", [["c1"]]))
        self.assertEqual(limit.exception.finished, pegs.count_starts("french", [small], threads=1))

    def test_the_interpreter_exits_while_a_daemon_thread_counts(self):
        program = """if True:
            import threading, pegs
            busy = threading.Event()
            long = lambda: pegs.count("triangle:6", memo="none", progress=lambda *_: busy.set())
            def many():
                while True:
                    pegs.count("triangle")
            for work in (long, many):
                threading.Thread(target=work, daemon=True).start()
            busy.wait()"""
        for _ in range(5):
            ended = subprocess.run(
                [sys.executable, "-c", program], capture_output=True, text=True, check=False
            )
            self.assertEqual((ended.returncode, ended.stderr), (0, ""))


class Fronts(unittest.TestCase):
    """tests/library/fronts_test.cpp holds the program and the typed header to the same cases."""

    def test_it_gives_the_same_answers_and_refusals(self):
        for line in (ROOT / "tests/library/fronts.jsonl").read_text().splitlines():
            case = json.loads(line)
            function = (
                pegs.count_starts if case["options"].get("start") == "all" else getattr(pegs, case["command"])
            )
            keywords = {name: value or True for name, value in case["options"].items()}
            if "refusal" in case:
                self.assertRaisesRegex(pegs.InputError, case["refusal"], function, **keywords)
                continue
            found = function(**keywords)
            for key in case["python"]:
                found = found[key]
            self.assertEqual(str(found)[:12], case["answer"][:12], line)
