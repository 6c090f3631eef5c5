"""A kind of document that the game writes in an envelope, and that nobody types."""

from abc import abstractmethod
from pathlib import Path
from typing import TypeVar

import msgspec

from game.errors import UserError
from game.storage.documents import DocumentKind
from game.storage.files import read_file
from game.storage.saves.envelope import Envelope, parsed

T = TypeVar("T")
SIZE_LIMIT = 4 * 2**20


class SealedKind(DocumentKind[T]):
    """The envelope holds the document under the kind's `noun`."""

    suffix = ".json"

    def __init__(self, envelope: Envelope, kind: type[T]) -> None:
        self._envelope, self._file = envelope, msgspec.defstruct("File", [(self.noun, kind)])

    @abstractmethod
    def check(self, value: T) -> None:
        """A fault is a UserError whose text is a clause."""

    def read(self, path: Path) -> T:
        data = read_file(path, SIZE_LIMIT)
        try:
            file = parsed(msgspec.json.encode(self._envelope.opened(data)), self._file)
            value: T = getattr(file, self.noun)
            self.check(value)
        except UserError as error:
            raise type(error)(f"{path.name} cannot be opened: {error}.") from error
        return value

    def encode(self, value: T, path: Path, model: Path | None) -> bytes:
        """What could not be read again is not written."""
        try:
            self.check(value)
            if len(data := self._envelope.sealed(value)) > SIZE_LIMIT:
                raise UserError(f"it is over the limit of {SIZE_LIMIT >> 20} MB")
        except UserError as error:
            raise UserError(f"This {self.noun} cannot be saved: {error}.") from error
        return data
