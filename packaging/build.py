"""Makes a self-contained build for this system in dist/. It needs the `build` extra."""

import io
import os
import platform
import shutil
import tempfile
from importlib.metadata import version
from pathlib import Path

import pygame
import PyInstaller.__main__
from PIL import Image

from game.ui import theme
from game.ui.window import emblem

HERE = Path(__file__).parent
DIST = HERE.parent / "dist"
ICON_SIZE = 512


def write_icon(path: Path) -> None:
    """PyInstaller turns it into the system's own kind."""
    picture = io.BytesIO()
    pygame.image.save(emblem(ICON_SIZE, theme.PALETTES["standard"]), picture, "icon.png")
    Image.open(picture).save(path)


def main() -> None:
    system = {"Darwin": "macos"}.get(platform.system(), platform.system().lower())
    with tempfile.TemporaryDirectory() as work:
        write_icon(icon := Path(work) / "base-contact.png")
        os.environ["BASE_CONTACT_ICON"] = str(icon)
        spec = str(HERE / "base-contact.spec")
        PyInstaller.__main__.run(
            [spec, "--noconfirm", "--log-level=WARN", f"--workpath={work}", f"--distpath={DIST}"]
        )
        folder = "Base Contact.app" if system == "macos" else "Base Contact"
        if system == "linux":  # Its programs cannot hold an icon.
            shutil.copy(icon, DIST / folder)
    name = f"base-contact-{version('base-contact')}-{system}-{platform.machine().lower()}"
    # A zip would lose the links and permissions that macOS and Linux need.
    archive = Path(
        shutil.make_archive(str(DIST / name), "zip" if system == "windows" else "gztar", DIST, folder)
    )
    print(f"{archive}: {archive.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
