"""Which kind of terrain an object is, with a warning wherever one seems meant and is not."""

from difflib import get_close_matches
from xml.etree.ElementTree import Element

from game.table.terrain import Kind
from game.tiled.objects import Spelled
from game.tiled.values import class_of, describe, shown

RELIC = "relic"
_NOT_TERRAIN = ("decoration", "note")
_WORDS = {
    word + ending: word
    for word in (*(kind.value for kind in Kind), RELIC, *_NOT_TERRAIN)
    for ending in ("", "es" if word.endswith("ch") else "s")
}


def _known(word: str) -> str:
    known = _WORDS.get(word.strip().lower(), "")
    return "" if known in _NOT_TERRAIN else known


def _hint(word: str) -> str:
    """Names the kind that a word resembles or contains, as in "wal" or "Stone walls"."""
    near = get_close_matches(word.strip().lower(), _WORDS, 1, 0.8) or word.lower().split()
    meant = next(filter(None, map(_known, near)), "")
    return f" Is {meant} meant?" if meant else ""


class Kinds:
    def __init__(self, warnings: list[str]) -> None:
        self._warnings = warnings
        self._unknown: dict[str, list[str]] = {}
        self._found = False
        self._classless = 0

    def of(self, spelled: Spelled, layer: Element, groups: tuple[Element, ...]) -> str:
        """A kind's name or "relic"; empty for anything else."""
        word = spelled.word or class_of(layer)
        kind = _known(word or layer.get("name", ""))
        who = describe(spelled.node)
        if kind:
            self._found = True
        elif word:
            if word.lower() not in _WORDS:
                self._unknown.setdefault(f"the class {shown(word)} is unknown.{_hint(word)}", []).append(who)
        elif spelled.shape not in ("text", "point"):
            self._classless += not spelled.tile
            if doubt := _doubt(spelled, layer, groups):
                self._unknown.setdefault(doubt, []).append(who)
        return kind

    def painted(self, layer: Element, tile_classes: set[str]) -> None:
        if any(map(_known, (*tile_classes, class_of(layer)))):
            self._warnings.append(
                f"{describe(layer)} is a tile layer, so only a picture. Terrain is objects."
            )

    def finish(self) -> None:
        for cause, objects in self._unknown.items():
            more = f" and {len(objects) - 3} more" if len(objects) > 3 else ""
            verb = "is" if len(objects) == 1 else "are"
            self._warnings.append(f"{', '.join(objects[:3])}{more} {verb} not terrain: {cause}")
        if self._classless and not self._found and not self._unknown:
            self._warnings.append("no shape has a class such as wall or cover, so the table is bare.")


def _doubt(spelled: Spelled, layer: Element, groups: tuple[Element, ...]) -> str:
    if hint := _hint(layer.get("name", "")):
        return f"no class is set, and the name of {describe(layer)} is no kind.{hint}"
    for group in groups:
        if _known(class_of(group) or group.get("name", "")):
            return f"no class is set, and {describe(group)} does not pass its own on."
    return "height_in is set, but no class." if "height_in" in spelled.properties else ""
