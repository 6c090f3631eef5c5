"""What a self-contained build runs."""

import multiprocessing
import sys

if __name__ == "__main__":
    multiprocessing.freeze_support()  # The AI's and `sim`'s processes start by running this same program.
    from game.cli import main

    sys.exit(main())
