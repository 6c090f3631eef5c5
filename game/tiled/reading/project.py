"""The defaults that a Tiled project gives each class. Tiled shows them, but leaves them out of the map."""

import os
from pathlib import Path
from xml.etree.ElementTree import Element

from game.errors import UserError
from game.tiled.reading.files import Files
from game.tiled.reading.values import class_of, properties, property_name, shown


class Project:
    """The one beside a map, or else in the nearest folder above it."""

    def __init__(self, folder: Path, warnings: list[str]) -> None:
        self.files = Files(warnings)
        self._classes: dict[str, dict[str, str]] = {}
        beside = (
            sorted(each.glob("*.tiled-project")) for each in Path(os.path.abspath(folder / "_")).parents
        )
        if not (paths := next(filter(None, beside), None)):
            return
        name = shown(paths[0].name)
        if len(paths) > 1:
            warnings.append(f"there are {len(paths)} projects in one folder. Classes come from {name}.")
        try:
            project = self.files.read(paths[0], "project")
            self._add(project)
            if source := project.get("source"):
                self._add(self.files.linked(paths[0].parent, source, "objecttypes")[0])
        except UserError as error:
            warnings.append(f"class defaults may be missing, because of the project {name}: {error}")

    def _add(self, classes: Element) -> None:
        for node in classes.iterfind("objecttype"):
            defaults = {property_name(entry): entry.get("default", "").strip() for entry in node}
            word = node.get("name", "").strip().lower()
            self._classes.setdefault(word, {name: value for name, value in defaults.items() if value})

    def defaults(self, word: str) -> dict[str, str]:
        return self._classes.get(word.lower(), {})

    def properties(self, node: Element) -> dict[str, str]:
        """Its own, over those of its class."""
        return self.defaults(class_of(node)) | properties(node)
