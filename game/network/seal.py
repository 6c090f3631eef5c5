"""One side's private values for one game, and the checks on the other side's."""

import hashlib
from functools import cached_property
from itertools import accumulate

import msgspec
from nacl.exceptions import CryptoError
from nacl.signing import SigningKey, VerifyKey

from game.network.messages import MOST_ENTRIES, Dishonest, Player, Pledge


def digest(*parts: bytes) -> bytes:
    return hashlib.sha256(b"".join(parts)).digest()


def seed_from(*shares: bytes) -> int:
    """For dice. Any reader of JSON keeps a number of this size exact."""
    return int.from_bytes(digest(*shares)[:6])


class Seal:
    """All of it follows from `seed`, which never leaves this machine."""

    def __init__(self, seed: bytes) -> None:
        self._seed, self._key = seed, SigningKey(digest(seed, b"key"))
        self.salt = digest(seed, b"salt")
        self.stand_in = digest(seed, b"stand-in")
        """Draws a card for the other side, which this machine plays with until the true one is shown."""

    @cached_property
    def chain(self) -> list[bytes]:
        """Each link is the hash of the next, so to show one binds the next and tells nothing of it."""
        links = accumulate(
            range(MOST_ENTRIES // 2), lambda link, _: digest(link), initial=digest(self._seed, b"dice")
        )
        return list(links)[::-1]

    def pledge(self, player: Player, hints: bool) -> Pledge:
        return Pledge(bytes(self._key.verify_key), self.chain[0], digest(self.salt), player, hints)

    def signed(self, value: msgspec.Struct) -> bytes:
        return bytes(self._key.sign(msgspec.json.encode(value)))


def verified(signed: bytes, pledge: Pledge) -> bytes:
    try:
        return VerifyKey(pledge.key).verify(signed)
    except CryptoError as error:
        raise Dishonest("an entry is altered, or is not signed by the side whose turn it was") from error
