import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path
from shutil import copy, which

ROOT = Path(__file__).resolve().parents[2]
SCRIPT = ROOT / "scripts/packages"
FAKES = {"apt-get": 'echo "apt-get $*"', "dpkg": "echo amd64", "dpkg-query": "exit 1", "sudo": '"$@"'}


def install(system, *groups, present=()):
    """Runs the script on a system that has no package, and whose apt-get only says what it was asked."""
    name, version = system.split()
    with tempfile.TemporaryDirectory() as folder:
        release = Path(folder, "os-release")
        release.write_text(f'VERSION_ID="{version}"\nID={name}\nID_LIKE=debian\n')
        for program, line in (FAKES | dict.fromkeys(present, "true")).items():
            Path(folder, program).write_text(f"#!/bin/sh\n{line}\n")
            Path(folder, program).chmod(0o755)
        for program in ("bash", "cut", "env", "echo", "grep", "sed", "sort", "xargs"):
            os.symlink(which(program), Path(folder, program))
        environment = {"PATH": folder, "PEGS_OS_RELEASE": str(release)}
        return subprocess.run([SCRIPT, *groups], env=environment, capture_output=True, text=True, check=False)


class Packages(unittest.TestCase):
    def test_they_are_installed_only_where_they_are_known(self):
        for system in ("debian 12", "debian 13", "ubuntu 24.04"):
            self.assertRegex(install(system, "build").stderr, "apt-get install .* libtbb-dev")
        other = install("linuxmint 22", "build")
        self.assertEqual(other.returncode, 0)
        self.assertIn("libtbb-dev", other.stderr)
        self.assertNotIn("apt-get", other.stderr)

    def test_ubuntu_needs_both_browsers(self):
        self.assertIn("need firefox", install("ubuntu 24.04", "page", present=["chromium"]).stderr)
        both = install("ubuntu 24.04", "page", present=["chromium", "firefox"])
        self.assertRegex(both.stderr, "apt-get install .*recommends imagemagick .* nodejs npm libmagickcore")

    def test_it_stops_at_once_with_the_way_forward(self):
        for system, group, way in (
            ("ubuntu 22.04", "build", "conda-forge"),
            ("ubuntu 24.04", "page", "snap install"),
            ("debian 13", "lint", "Debian 12"),
        ):
            stopped = install(system, group)
            self.assertEqual(stopped.returncode, 1)
            self.assertIn(way, stopped.stderr)
            self.assertNotIn("apt-get", stopped.stderr)


class FirstRun(unittest.TestCase):
    def test_whatever_the_readme_calls_pegs_can_serve_after_its_first_command(self):
        readme = (ROOT / "README.md").read_text()
        first = re.search(r"^scripts/run .*", readme, re.MULTILINE)[0]
        programs = re.findall(r"`(\S+)`", re.search(r"`pegs` stands for (.*)", readme)[1])
        self.assertTrue(programs)
        # Each program that this build makes needs the helper to serve, as the real one does.
        build = """for target; do
            echo '[ "$1" != serve ] || [ -x build/pegs-serve ]' >build/$target; chmod +x build/$target
        done"""
        for program in programs:
            with tempfile.TemporaryDirectory() as clone:
                Path(clone, "scripts").mkdir()
                copy(ROOT / "scripts/run", Path(clone, "scripts"))
                Path(clone, "scripts/build").write_text(f"#!/bin/sh\n{build}\n")
                Path(clone, "scripts/build").chmod(0o755)
                for command in (first, f"{program} serve"):
                    subprocess.run(["bash", "-c", command], cwd=clone, capture_output=True, check=True)
