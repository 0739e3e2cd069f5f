import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from shutil import which

SCRIPT = Path(__file__).resolve().parents[2] / "scripts/packages"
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
        self.assertRegex(both.stderr, "apt-get install .*recommends nodejs npm")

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
