"""Counts stay exact in pandas and NumPy, and frames can be filtered, grouped and joined."""

import math
import statistics
import tempfile
import unittest
from pathlib import Path

import pandas as pd
import pegs

COUNTS = ["games", "solutions", "sequences", "games_ended", "positions", "multiplicity", "nodes"]


class Frames(unittest.TestCase):
    def test_sums_and_products_pass_64_bits(self):
        starts = pegs.count_starts("triangle:7")
        frame = starts.to_frame()
        self.assertEqual((frame.solutions * frame.multiplicity).sum(), 15829671888346455300)
        self.assertEqual(frame.solutions.to_numpy() @ frame.multiplicity.to_numpy(), 15829671888346455300)
        self.assertEqual(frame.groupby("board").games.sum()["triangle:7"], sum(one.games for one in starts))
        a2 = next(one for one in starts if one.start == ["a2"])
        levels = a2.to_frame()
        self.assertGreater(a2.games, 2**63)
        self.assertEqual(
            (levels.games_ended.sum(), levels.games_ended.cumsum().iloc[-1]), (a2.games, a2.games)
        )

    def test_counts_have_one_type_even_where_they_are_small(self):
        with tempfile.TemporaryDirectory() as folder:
            table = pegs.Table.build("triangle", Path(folder, "t"))
            exported = table.export("a1")
        self.assertEqual(table.solutions(["." + "x" * 14] * 5).prod(), 29760**5)
        levels = pegs.count("triangle")
        self.assertEqual(
            levels.to_frame().sequences.prod(), math.prod(it["sequences"] for it in levels.levels)
        )
        for result in (
            levels,
            exported,
            pegs.count("triangle", only="moves"),
            pegs.count("triangle", only="solutions"),
            pegs.count_starts("triangle", depth=2),
            pegs.pairs("triangle:4"),
            pegs.solve("triangle:4", start="all").results,
        ):
            frame, rounded = result.to_frame(), result.to_frame(floats=True)
            self.assertTrue("board" in frame and set(COUNTS) & set(frame))
            for name in set(COUNTS) & set(frame):
                self.assertEqual((frame[name].dtype, type(frame[name][0])), (object, int), name)
                self.assertEqual((rounded[name].dtype, rounded[name][0]), (float, frame[name][0]), name)

    def test_a_start_is_text(self):
        frame = pegs.count_starts("triangle").to_frame()
        self.assertEqual(frame[frame.start == "a2"].solutions.tolist(), [14880])
        by_start = frame.groupby("start").solutions.sum().to_dict()
        self.assertEqual(by_start, {"a1": 29760, "a2": 14880, "a3": 85258, "b3": 1550})
        starts = ["a1,a2", "x" * 15]
        self.assertEqual(pegs.count_starts("triangle", starts).to_frame().start.tolist(), starts)

    def test_the_board_tells_joined_frames_apart(self):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "row")
            path.write_text("xx.xx.")
            joined = pd.concat(pegs.count(it).to_frame() for it in ("triangle", "xx.x", ["xxx", "xx."], path))
        self.assertEqual(joined.board.unique().tolist(), ["triangle", "xx.x", "xxx\nxx.", str(path)])
        self.assertEqual(joined.groupby(["board", "start"]).games_ended.sum()["triangle", "a1"], 568630)
        game = pegs.solve("xx.x").to_frame()
        self.assertTrue(set(game.board) == {"xx.x"} and pegs.replay("xx.x", game).solved)

    def test_a_profile_has_its_times(self):
        profile = pegs.profile("triangle", workload="depth", depth=[3, 4], memo=["none", "hash"], repeat=3)
        frame = profile.to_frame()
        self.assertEqual(
            frame[["board", "start", "depth", "memo"]].to_numpy().tolist(),
            [["triangle", "a1", depth, memo] for depth in (3, 4) for memo in ("none", "hash")],
        )
        strategies = [one for experiment in profile for one in experiment.strategies]
        for name in ("wall_seconds", "processor_seconds"):
            medians = [statistics.median(run[name] for run in one["samples"]) for one in strategies]
            self.assertEqual(frame[name].tolist(), medians)
        self.assertEqual(
            frame.search_seconds.tolist(), [one["search_seconds"]["median"] for one in strategies]
        )
        self.assertEqual(profile[0].to_frame().wall_seconds.tolist(), frame.wall_seconds[:2].tolist())
