"""What a self-contained build holds, and what it hands on to other programs."""

import os
import runpy
import shutil
import subprocess
import sys
from importlib.metadata import distribution
from pathlib import Path

import pytest

from game.ui.lettering.typeface import supplied_font
from game.ui.licences import requirements

PACKAGING = Path(__file__).parent.parent / "packaging"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it is about Linux's libraries")


def gather(files):
    return runpy.run_path(str(PACKAGING / "notices.py"))["gather"](files)


def files_of(package):
    return [file.locate() for file in package.files]


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Makes a package with these files, and gives their paths."""

    def package(licence, files):
        (info := tmp_path / "gadget-1.dist-info").mkdir()
        (info / "METADATA").write_text(f"Name: gadget\nVersion: 1\nLicense-Expression: {licence}\n")
        (info / "RECORD").write_text("".join(f"{name},,\n" for name in files))
        for name, text in files.items():
            (tmp_path / name).write_text(text)
        monkeypatch.syspath_prepend(tmp_path)
        return [tmp_path / name for name in files]

    return package


def test_every_package_that_the_game_needs_has_a_notice_for_each_of_its_libraries():
    files = [file for package in requirements() for file in files_of(package)]
    # The build leaves out pygame's font, and its MIDI, which alone links to ALSA.
    files = [file for file in files if not file.name.startswith(("freesansbold", "libasound"))]
    notices = gather([*files, os.__file__, supplied_font(True), PACKAGING / "entry.py"])
    assert notices.keys() == {"Python", "Noto Sans", *(package.name for package in requirements())}
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in notices["pygame-ce"]
    assert "Sam Lantinga" in notices["pygame-ce"]
    assert "PYTHON SOFTWARE FOUNDATION LICENSE" in notices["Python"]


@pytest.mark.parametrize(
    ("licence", "files", "fault"),
    [
        ("MIT", {"gadget.py": ""}, "gadget.py has no licence notice"),
        ("MIT", {"LICENSE": "Do as you like.", "libcog-1a2b.so.1": ""}, "libcog-1a2b.so.1 has no licence"),
        ("MIT", {"LICENSE": "Do as you like.", "cog.dll": ""}, "cog.dll has no licence"),
        ("MIT", {"LICENSE": "It has readline.", "libreadline.so.8": ""}, "so.8 is under the GPL"),
        ("GPL-3.0-only", {"LICENSE": "Share alike.", "gadget.py": ""}, "gadget.py is under the GPL"),
    ],
)
def test_a_part_with_no_notice_or_under_the_gpl_stops_the_build(install, licence, files, fault):
    with pytest.raises(SystemExit, match=fault):
        gather(install(licence, files))


def test_a_new_package_brings_its_own_notice(install):
    files = install("LGPL-3.0-only", {"COPYING": "Gadget and Cog are free.", "libcog.so.1": ""})
    assert gather(files) == {"gadget": "=== COPYING ===\n\nGadget and Cog are free.\n\n"}


def test_a_file_from_nowhere_and_pygames_font_stop_the_build(tmp_path):
    font = distribution("pygame-ce").locate_file("pygame/freesansbold.ttf")
    with pytest.raises(SystemExit) as stop:
        gather([tmp_path / "libstray.so.1", font])
    assert "libstray.so.1 has no licence notice" in stop.value.code
    assert "freesansbold.ttf is under the GPL" in stop.value.code


@pytest.mark.skipif(not shutil.which("dpkg-query"), reason="needs Debian's list of packages")
def test_a_library_of_the_system_has_the_systems_notice():
    notices = gather(Path("/usr/lib").glob("*/libz.so.1"))
    assert "Mark Adler" in notices["zlib1g"]


@on_linux
@pytest.mark.parametrize("players_own", [None, "/opt/mine"])
def test_the_browser_gets_the_players_library_path_and_not_the_builds(players_own, tmp_path):
    (browser := tmp_path / "browser").write_text('#!/bin/sh\necho "${LD_LIBRARY_PATH-unset} $1"\n')
    browser.chmod(0o755)
    program = f"""
import pathlib, runpy, game.cli, game.ui.window
game.cli.main = lambda: game.ui.window.browse(pathlib.Path("/report.html"))
runpy.run_path({str(PACKAGING / "entry.py")!r}, run_name="__main__")
"""
    env = {**os.environ, "BROWSER": str(browser), "LD_LIBRARY_PATH": f"{tmp_path}:"}
    env["LD_LIBRARY_PATH"] += os.environ.get("LD_LIBRARY_PATH", "")
    env |= {"LD_LIBRARY_PATH_ORIG": players_own} if players_own else {}
    done = subprocess.run(
        [sys.executable, "-c", program], env=env, capture_output=True, text=True, check=True
    )
    assert done.stdout.splitlines()[-1] == f"{players_own or 'unset'} file:///report.html"
