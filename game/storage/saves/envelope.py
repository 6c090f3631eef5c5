"""What saves, campaigns and layouts are all wrapped in: a kind, a format and a checksum.

A fault is a UserError whose text is a clause.
"""

import hashlib
from collections.abc import Callable
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from game.errors import UserError
from game.parsing import decode_text
from game.storage.saves.migrations import Document, Steps, check_format, migrate
from game.storage.saves.save_checks import check_values, complaint

T = TypeVar("T")

EDITED = "it has been edited or damaged since it was saved"


class _Label(Struct):
    kind: Any = None
    format: Any = None


class Envelope:
    """`body` is the key whose value the checksum covers. `steps` gives the migrations."""

    def __init__(self, noun: str, body: str, steps: Callable[[], Steps]) -> None:
        self.kind, self._body, self._steps = f"base-contact {noun}", body, steps
        self._foreign = f"it is not a Base Contact {noun}"
        self._seal: type[Any] = msgspec.defstruct("Seal", [(body, msgspec.Raw), ("checksum", object, None)])

    @property
    def format(self) -> int:
        return len(self._steps()) + 1

    def sealed(self, body: object, **notes: object) -> bytes:
        """The checksum does not cover the notes."""
        data = msgspec.json.encode(body)
        head = {"kind": self.kind, "format": self.format, "checksum": checksum(data), **notes}
        return msgspec.json.encode({**head, self._body: msgspec.Raw(data)}) + b"\n"

    def opened(self, data: bytes) -> Document:
        """Checked against its checksum, bounded, and brought up to date."""
        data = as_utf8(data)
        self.format_of(data)
        document, seal = parsed(data, dict[str, Any]), parsed(data, self._seal)
        # The bytes as written come first, since a later JSON library may spell a number in another way.
        # Encoding afresh lets through a file that has only been indented.
        if seal.checksum != checksum(bytes(getattr(seal, self._body))) and seal.checksum != checksum(
            msgspec.json.encode(document.get(self._body))
        ):
            raise UserError(f"{EDITED} (the checksum does not match)")
        check_values(document)
        try:
            migrate(document, self._steps())
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            raise UserError(f"it cannot be brought up to date ({type(error).__name__}: {error})") from error
        return document

    def format_of(self, data: bytes) -> int:
        if not data.strip():
            raise UserError("it is empty")
        if self.kind.encode() not in data:
            begun = f'{{"kind":"{self.kind}'.encode().startswith(data)
            raise UserError("it is cut short" if begun else self._foreign)
        label = parsed(data, _Label)
        if label.kind != self.kind:
            raise UserError(self._foreign)
        return check_format(label.format, self._steps())


def as_utf8(data: bytes) -> bytes:
    """An editor may have saved it in another encoding. If that is misread, the checksum shows it."""
    return decode_text(data)[0].encode()


def checksum(body_json: bytes) -> str:
    """It shows damage and edits. It is no lock: anyone can work it out again."""
    return hashlib.sha256(body_json).hexdigest()[:16]


def parsed(data: bytes, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(data, type=kind)
    except msgspec.MsgspecError as error:
        cut = "truncated" in str(error)
        raise UserError("it is cut short" if cut else f"it is damaged: {complaint(error)}") from error
    except (RecursionError, UnicodeError) as error:
        raise UserError("it is damaged: it cannot be read as JSON") from error
