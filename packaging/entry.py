"""What a self-contained build runs."""

import multiprocessing
import os
import sys


def restore_library_path() -> None:
    """The browser, fc-list and every other program must load the system's libraries, and not the build's."""
    os.environ.pop("LD_LIBRARY_PATH", None)  # This process has already read it.
    if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = original
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # The game's own processes then set it for themselves.


if __name__ == "__main__":
    if sys.platform == "linux":
        restore_library_path()
    multiprocessing.freeze_support()  # The AI's and `sim`'s processes start by running this same program.
    from game.cli import main

    sys.exit(main())
