"""A game as JSON, and back. docs/formats.md describes the result."""

import hashlib
from datetime import UTC, datetime
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from game.engine.picture import Outcome, Picture
from game.engine.record import Record
from game.engine.scenario import Setup
from game.errors import UserError
from game.storage.migrations import Document, check_format, current_format, migrate
from game.storage.save_checks import check_history, check_scene, check_values, complaint
from game.storage.typed_files import decoded

T = TypeVar("T")

KIND = "base-contact save"
SIZE_LIMIT = 16 * 2**20
_FOREIGN = "it is not a Base Contact save"
_EDITED = "it has been edited or damaged since it was saved"


class Save(Struct):
    name: str
    saved: datetime
    picture: Picture
    record: Record


class _Scene(Struct):
    setup: Setup
    players: tuple[str, str]
    outcome: Outcome | None = None


class Preview(Struct):
    """What the list of saves shows. The history is skipped, which makes it quick to read."""

    name: str
    saved: datetime
    picture: Picture
    record: _Scene


class _Label(Struct):
    kind: Any = None
    format: Any = None


class _Seal(Struct):
    record: msgspec.Raw
    checksum: Any = None


def encode_save(record: Record, name: str, saved: datetime | None = None) -> bytes:
    game = msgspec.json.encode(record)
    document = {
        "kind": KIND,
        "format": current_format(),
        "name": name,
        "saved": saved or datetime.now(UTC).replace(microsecond=0),
        "checksum": checksum(game),
        "picture": record.picture_after(),
        "record": msgspec.Raw(game),
    }
    data = msgspec.json.encode(document) + b"\n"
    if len(data) > SIZE_LIMIT:
        raise UserError(f"This game has outgrown the limit of {SIZE_LIMIT >> 20} MB for a save.")
    return data


def checksum(record_json: bytes) -> str:
    """It shows damage and edits. It is no lock: anyone can work it out again."""
    return hashlib.sha256(record_json).hexdigest()[:16]


def decode_save(data: bytes) -> Save:
    """Good for a replay: the states are still untyped. A fault is a UserError whose text is a clause."""
    save = _parsed(msgspec.json.encode(_document(data)), Save)
    check_history(save.record)
    if save.picture != save.record.picture_after():
        raise UserError(f"{_EDITED} (its picture does not match its history)")
    return save


def decode_preview(data: bytes) -> Preview:
    data = _plain(data)
    if _format_of(data) != current_format():
        data = msgspec.json.encode(_document(data))
    preview = _parsed(data, Preview)
    check_values(msgspec.to_builtins(preview))
    check_scene(preview.record.setup, preview.record.players, preview.picture)
    if preview.record.outcome and preview.record.outcome.winner not in (None, 0, 1):
        raise UserError("its winner is an unknown side")
    return preview


def _document(data: bytes) -> Document:
    data = _plain(data)
    _format_of(data)
    document, seal = _parsed(data, dict[str, Any]), _parsed(data, _Seal)
    # The bytes as written come first, since a later JSON library may spell a number in another way.
    # Encoding afresh lets through a file that has only been indented.
    if seal.checksum != checksum(bytes(seal.record)) and seal.checksum != checksum(
        msgspec.json.encode(document.get("record"))
    ):
        raise UserError(f"{_EDITED} (the checksum does not match)")
    check_values(document)
    try:
        migrate(document)
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise UserError(f"it cannot be brought up to date ({type(error).__name__}: {error})") from error
    return document


def _plain(data: bytes) -> bytes:
    """As UTF-8 with no byte order mark, whatever an editor or a shell has made of it."""
    return data if data.startswith(b'{"') else decoded(data).encode()


def _format_of(data: bytes) -> int:
    if not data.strip():
        raise UserError("it is empty")
    if KIND.encode() not in data:
        raise UserError("it is cut short" if f'{{"kind":"{KIND}'.encode().startswith(data) else _FOREIGN)
    label = _parsed(data, _Label)
    if label.kind != KIND:
        raise UserError(_FOREIGN)
    return check_format(label.format)


def _parsed(data: bytes, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(data, type=kind)
    except msgspec.MsgspecError as error:
        cut = "truncated" in str(error)
        raise UserError("it is cut short" if cut else f"it is damaged: {complaint(error)}") from error
    except (RecursionError, UnicodeError) as error:
        raise UserError("it is damaged: it cannot be read as JSON") from error
