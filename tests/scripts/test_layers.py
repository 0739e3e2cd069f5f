import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "scripts"))

from lib.layers import faults  # noqa: E402


class Layers(unittest.TestCase):
    def test_a_cycle_through_three_folders_is_found(self):
        sources = {
            "a/a.cpp": '#include "a/b/b.h"',
            "a/b/b.h": '#include "c/c.h"',
            "c/c.h": '#include "c/d.h"',
        }
        self.assertEqual(faults(sources), [])
        self.assertIn("include each other", faults(sources | {"c/d.h": '#include "a/a.h"'})[0])

    def test_the_program_may_not_go_round_the_library(self):
        self.assertEqual(
            faults({"app/main.cpp": '#include <pegs/request.h>\n#include "engine/messages/messages.h"'}), []
        )
        self.assertIn("engine/board.h", faults({"app/main.cpp": '#include "engine/board.h"'})[0])
