"""What `check` costs on awkward typed files of the largest size: `python -m tools.benchmarks.typed`."""

import tempfile
from pathlib import Path

from game.storage.typed.toml_reading import SIZE_LIMIT
from tools.benchmarks.check import cost

HEAD = 'rules = "ashfall"\n'
FILES = {
    "Spaces before a value": ("name =", " ", "Pell\n"),
    "Spaces after a value": ("name = Pell", " ", "“\n"),
    "Spaces and no value": ("name", " ", "\n"),
    "A dotted key": ("a", ".a", " = 1\n"),
    "Nested lists": ("a = ", "[", "\n"),
    "Curly quotes": ("a = ", "“ ", "\n"),
    "Lines that each need mending": ("", "[[models]]\nname: Pell\n", ""),
    "Comments": ("", "# a # b\n", ""),
    "Too many models": ("", '[[models]]\nname = "Pell"\n', ""),
}
"""What each begins with, repeats and ends with."""


def main():
    print(f"{'':<32}{'seconds':>8}{'MB':>6}")
    for name, (start, repeated, end) in FILES.items():
        times = (SIZE_LIMIT - 200) // len(repeated.encode())
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder, "typed.toml")).write_text(HEAD + start + repeated * times + end, "utf-8")
            seconds, megabytes, status = cost(path)
        print(f"{name:<32}{seconds:8.1f}{megabytes:6.0f} { {0: '', 2: 'refused'}.get(status, 'failed') }")


if __name__ == "__main__":
    main()
