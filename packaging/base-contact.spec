# PyInstaller's recipe. build.py runs it.
import os
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

sys.path.insert(0, SPECPATH)
from notices import gather

from game.ui.licences import requirements

NAME, VERSION, ICON = "Base Contact", version("base-contact"), os.environ["BASE_CONTACT_ICON"]
ROOT = Path(SPECPATH).parent

# As in the wheel. The painter's source is the key to its cache of pictures.
own = [path for path in (ROOT / "game").rglob("*.*") if path.suffix not in (".py", ".pyc")]
own += (ROOT / "game/ui/art").rglob("*.py")
datas = [(path, path.parent.relative_to(ROOT)) for path in own]
datas += [(ROOT / folder, Path("game/_data", folder)) for folder in ("maps", "sprites", "docs/rules")]
datas += [(ROOT / "docs/*.md", "game/_data/docs")]
datas += [(ROOT / "README.md", "manual"), (ROOT / "docs/*.md", "manual/docs")]
datas += [(ROOT / "docs" / folder, Path("manual/docs", folder)) for folder in ("rules", "images")]
for package in ("chardet", "autobahn", "wormhole_mailbox_server", "wormhole_transit_relay"):
    datas += collect_data_files(package)
for package in ("base-contact", "pygame-ce", "pymunk", "shapely", "msgspec"):
    datas += copy_metadata(package)

# These are only imported if they are there. Python's readline is under the GPL.
unwanted = {"readline", "tkinter", "matplotlib", "scipy", "sklearn", "pytest", "mypy", "setuptools"}
found = Analysis(
    [str(ROOT / "packaging/entry.py")],
    pathex=[str(ROOT)],
    datas=[(str(source), str(place)) for source, place in datas],
    hiddenimports=["_cffi_backend", *collect_submodules("chardet"), *collect_submodules("game.cli")],
    excludes=sorted(unwanted - {package.name for package in requirements()}),
)
# pygame's default font is under the GPL, and the game never uses it.
found.datas = [entry for entry in found.datas if Path(entry[0]).name != "freesansbold.ttf"]

# A namespace package has no file, and base_library.zip is made of Python's own modules.
bundled = (*found.scripts, *found.pure, *found.binaries, *found.datas)
sources = [path for name, path, kind in bundled if kind != "SYMLINK" and path != "-" and name != "base_library.zip"]
for part, notice in gather(sources).items():
    (file := Path(workpath, f"{part}.txt")).write_text(notice, "utf-8")
    found.datas.append((f"manual/licences/{file.name}", str(file), "DATA"))
code = PYZ(found.pure)


def stamp():
    from PyInstaller.utils.win32 import versioninfo as windows

    numbers = (*map(int, VERSION.split(".")), 0)
    words = {"ProductName": NAME, "FileDescription": NAME, "ProductVersion": VERSION, "FileVersion": VERSION}
    table = windows.StringTable("040904B0", [windows.StringStruct(*pair) for pair in words.items()])
    language = windows.VarFileInfo([windows.VarStruct("Translation", [0x409, 1200])])
    return windows.VSVersionInfo(windows.FixedFileInfo(numbers, numbers), [windows.StringFileInfo([table]), language])


def program(name, console):
    extras = {"icon": ICON} if sys.platform != "linux" else {}
    extras |= {"version": stamp()} if sys.platform == "win32" else {}
    return EXE(code, found.scripts, exclude_binaries=True, name=name, console=console, **extras)


# On Windows a program has either a console or none, so the commands get a twin.
programs = [program(NAME, console=False), *([program("base-contact", True)] if sys.platform == "win32" else [])]
folder = COLLECT(*programs, found.binaries, found.datas, name=NAME)
if sys.platform == "darwin":
    BUNDLE(folder, name=f"{NAME}.app", icon=ICON, version=VERSION, bundle_identifier="games.base-contact")
