"""Finds the licence notice of every file that goes into a build, and stops the build if one has none."""

import re
import shutil
import subprocess
import sys
from collections.abc import Iterable
from functools import cache
from importlib.metadata import Distribution, distributions
from pathlib import Path

from game.assets import FONTS
from game.ui.licences import font_notice, joined, notice_of, python_notice

ROOT = Path(__file__).resolve().parent.parent
KEPT = ROOT / "packaging" / "licences"

_UNDER_THE_GPL = re.compile(r"(lib)?(readline|gdbm|jbig|x26[45]|freesansbold)\b.*(?<!\.py)$")
_LIBRARY = re.compile(r".*\.(dll|dylib)|lib.*\.so[.\d]*", re.IGNORECASE)
_KNOWN_AS = {
    "z|zlib.*": "zlib",
    "webp.*|sharpyuv": "webp",
    "brotli.*": "brotli",
    "vorbis.*": "vorbis",
    "png.*": "png",
    "openjp2": "openjpeg",
    "geos.*": "geos",
    "scipy_openblas.*": "openblas",
    "gcc_s": "gcc",
    "python.*": "python",
    "ssl|crypto": "openssl",
    "sqlite3": "sqlite",
}
"""What notices call the libraries whose files are named otherwise."""
_MICROSOFT = re.compile(r"(vcruntime|msvcp|ucrtbase|api-ms-win).*\.dll", re.IGNORECASE)
"""Python's own licence on Windows gives the terms for these, whichever package brings them."""


def gather(sources: Iterable[str | Path]) -> dict[str, str]:
    """The notices for these files, by the name of the part."""
    notices: dict[str, str] = {}
    faults = []
    for file in sorted({Path(source) for source in sources}):
        package = _owners().get(file.resolve())
        if _UNDER_THE_GPL.match(file.name) or (package and _is_gpl(package)):
            faults.append(f"{file} is under the GPL. Leave it out in base-contact.spec.")
        elif part := _part_of(file, package):
            name, notice = part
            notices[name] = notice
            if not notice:
                faults.append(f"{file} has no licence notice. Put one in {KEPT / name}.")
    if faults:
        raise SystemExit("\n".join(faults))
    return notices


def _part_of(file: Path, package: Distribution | None) -> tuple[str, str] | None:
    """Its name, and its notice or "". The game's own files belong to no part."""
    real = file.resolve()
    if real.parent == FONTS:
        return "Noto Sans", font_notice()
    if package and _name(package) == "base-contact":
        return None
    if _MICROSOFT.match(file.name):
        return "Python", _with_kept("Python")
    if package:
        name, notice = _name(package), _with_kept(_name(package), package)
    elif real.is_relative_to(ROOT) and "site-packages" not in real.parts:
        return None
    elif _LIBRARY.fullmatch(file.name) and (installed := _system_package(real)):
        return installed
    elif real.is_relative_to(Path(sys.base_prefix).resolve()) and "site-packages" not in real.parts:
        name, notice = "Python", _with_kept("Python")
    else:
        return file.name, _kept(file.name)
    # A library inside a package is somebody else's work, so the package's notice must name it.
    if _LIBRARY.fullmatch(file.name) and _library_name(file) not in notice.lower():
        return name, ""
    return name, notice


@cache
def _owners() -> dict[Path, Distribution]:
    return {Path(file.locate()).resolve(): each for each in distributions() for file in each.files or ()}


@cache
def _name(package: Distribution) -> str:
    """To ask the package is to parse its metadata again."""
    return package.name


@cache
def _is_gpl(package: Distribution) -> bool:
    """Whether every licence that it declares is the GPL, with no exception and no other on offer."""
    fields = package.metadata
    declared = [text for name in ("License-Expression", "License") for text in fields.get_all(name, [])]
    if any(re.search("exception| OR ", text.partition("\n")[0]) for text in declared):
        return False
    declared += [text for text in fields.get_all("Classifier", []) if text.startswith("License ::")]
    return bool(declared) and all(re.search(r"\bA?GPL", text.partition("\n")[0]) for text in declared)


@cache
def _with_kept(name: str, package: Distribution | None = None) -> str:
    return (notice_of(package) if package else python_notice()) + _kept(name)


def _kept(name: str) -> str:
    return joined(sorted((KEPT / name).glob("*.txt")))


def _library_name(file: Path) -> str:
    name = re.split("[-.]", file.name.lower().removeprefix("lib"))[0]
    return next((known for names, known in _KNOWN_AS.items() if re.fullmatch(names, name)), name)


def _system_package(real: Path) -> tuple[str, str] | None:
    """Debian keeps a notice for each package, which may point to one of its common licences."""
    if not shutil.which("dpkg-query"):
        return None
    # Its list may have the file under /lib, which is now a link to /usr/lib.
    paths = [str(real), str(real).removeprefix("/usr")]
    answer = subprocess.run(["dpkg-query", "--search", *paths], capture_output=True, text=True).stdout
    if not (package := answer.partition(":")[0]):
        return None
    notice = joined([Path("/usr/share/doc", package, "copyright")])
    common = sorted(set(re.findall(r"/usr/share/common-licenses/[\w.-]*\w", notice)))
    return package, notice + joined(map(Path, common)) + _kept(package)
