"""Documents that are TOML files, and so may hold a player's comments and ways of spelling."""

import tomllib
from abc import abstractmethod
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

from game.errors import UserError
from game.storage.documents import DocumentKind
from game.storage.typed.toml_reading import SIZE_LIMIT, parse, read_lines
from game.storage.typed.toml_writing import Keys, rewritten, with_comments_of, written

T = TypeVar("T")


class TomlKind(DocumentKind[T]):
    suffix = ".toml"
    aliases: Mapping[str, str]
    """Other words for its keys."""

    @abstractmethod
    def keys_of(self, value: T, path: Path) -> Keys:
        """As a file at that path should have them."""

    @abstractmethod
    def keys_in(self, table: dict[str, Any], path: Path) -> Keys:
        """What a typed file means, in the same form. Raises a UserError if that is not clear."""

    def encode(self, value: T, path: Path, model: Path | None) -> bytes:
        keys = self.keys_of(value, path)
        data = (self._like(model, keys) if model else written(keys)).encode(errors="replace")
        if len(data) > SIZE_LIMIT:
            raise UserError(f"This {self.noun} has outgrown the limit of {SIZE_LIMIT >> 10} kB for a file.")
        return data

    def _like(self, model: Path, keys: Keys) -> str:
        lines = read_lines(model)
        try:
            text, table = parse(lines)
            before = self.keys_in(table, model)
            return rewritten(
                text, before, keys, lambda new: self.keys_in(tomllib.loads(new), model), self.aliases
            )
        except UserError:  # It has been spoilt since it was opened, so only its comments can be kept.
            return with_comments_of("\n".join(lines), written(keys))
