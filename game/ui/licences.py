"""The licence notices of the parts that the game is made from."""

import re
import sys
import sysconfig
from collections.abc import Iterable
from contextlib import suppress
from importlib.metadata import Distribution, PackageNotFoundError, distribution
from pathlib import Path

from game.assets import FONTS, LICENCES

_NOTICE = re.compile(r"(licen[cs]e|copying|notice|lgpl)(?!.*\.(py[ci]?|html)$)", re.IGNORECASE)


def licences() -> dict[str, str]:
    """Each part's notice, by its name. A build holds those that were gathered when it was made."""
    if LICENCES.is_dir():
        found = {file.stem: file.read_text("utf-8") for file in LICENCES.glob("*.txt")}
    else:
        found = {package.name: notice_of(package) for package in requirements()}
        found |= {"Python": python_notice(), "Noto Sans": font_notice()}
    return {name: found[name] for name in sorted(found, key=str.casefold)}


def requirements() -> list[Distribution]:
    """The installed packages that the game needs, and those that they need."""
    found: dict[str, Distribution] = {}
    wanted = ["base-contact"]
    while wanted:
        with suppress(PackageNotFoundError):  # It is for another system, or this is a bare checkout.
            package = distribution(wanted.pop())
            if package.name not in found:
                found[package.name] = package
                needs = (need for need in package.requires or () if "extra" not in need.partition(";")[2])
                wanted += (re.split(r"[^\w.-]", need)[0] for need in needs)
    return [package for name, package in found.items() if name != "base-contact"]


def notice_of(package: Distribution) -> str:
    files = sorted(package.files or (), key=lambda file: (len(file.parts), file))
    return joined(Path(file.locate()) for file in files if _NOTICE.match(file.name))


def python_notice() -> str:
    return joined(Path(folder, "LICENSE.txt") for folder in (sysconfig.get_path("stdlib"), sys.base_prefix))


def font_notice() -> str:
    return joined([FONTS / "OFL.txt"])


def joined(files: Iterable[Path]) -> str:
    """Those that exist, each under its name."""
    texts = {file.read_text("utf-8", "replace").strip(): file.name for file in files if file.is_file()}
    return "".join(f"=== {name} ===\n\n{text}\n\n" for text, name in texts.items())
