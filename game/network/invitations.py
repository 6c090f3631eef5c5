"""Where two machines meet, and the code by which they find each other there."""

import ipaddress
import re

from msgspec import Struct
from msgspec.structs import replace

from game.errors import UserError
from game.storage.names import shortened

PORT = 4470
"""Of a game on this network, unless it is taken. The relay has the next one."""
_ADDRESS = re.compile(r"([a-z0-9][a-z0-9.-]{0,252})(?::([0-9]{1,5}))?")
_CODE = re.compile(r"[0-9]{1,6}(-[a-z]{1,20}){2}")


class Route(Struct, frozen=True):
    mailbox: str = ""
    relay: str = ""
    """Those two are the servers, unless there is an `address`."""
    address: str = ""
    """Of a host that runs the servers itself, as NAME or NAME:PORT."""
    hosting: bool = False
    code: str = ""
    """A guest's, for the first meeting."""
    secret: bytes = b""
    """Only the two machines know it. Every later meeting is by a code that is made from it."""

    @property
    def servers(self) -> tuple[str, str]:
        if not self.address:
            return self.mailbox, self.relay
        name, port = split_address(self.address)
        return f"ws://{name}:{port or PORT}/v1", f"tcp:{name}:{(port or PORT) + 1}"

    def at(self, address: str) -> "Route":
        """With the host at an address that was typed."""
        split_address(address)
        return replace(self, address=address.strip().lower())

    def as_it_is_now(self) -> "Route":
        """A host may have been given another address since it last played."""
        if not (self.hosting and self.address):
            return self
        (name, port), own = split_address(self.address), own_addresses()
        moved = name.replace(".", "").isdigit() and not name.startswith("127.") and name not in own
        return replace(self, address=f"{own[0]}:{port}") if moved and own else self

    def invitation(self, code: str) -> str:
        return f"{code}@{self.address.removesuffix(f':{PORT}')}" if self.address else code


def split_address(address: str) -> tuple[str, int]:
    """The port is 0 if none is given."""
    match = _ADDRESS.fullmatch(address.strip().lower())
    if not match or int(match[2] or 0) > 65534:
        raise UserError(f"{shortened(address)} is not an address, such as 192.168.1.20 or 192.168.1.20:4470.")
    return match[1], int(match[2] or 0)


def invited_by(invitation: str, mailbox: str, relay: str) -> Route:
    """It may be typed as it was read aloud, with spaces and capitals."""
    words, _, address = re.sub(r"\s+at\s+", "@", invitation.lower()).partition("@")
    if not _CODE.fullmatch(code := "-".join(re.findall(r"[^\W_]+", words))):
        raise UserError(f"{shortened(invitation)} is not an invitation, which is a number and two words.")
    if address := address.strip().rstrip(".\"'”"):
        split_address(address)
    return Route(mailbox, relay, address, code=code)


def own_addresses() -> list[str]:
    """This machine's, with the likeliest on a home network first."""
    import ifaddr

    found = (
        ipaddress.ip_address(each.ip)
        for card in ifaddr.get_adapters()
        for each in card.ips
        if isinstance(each.ip, str)
    )
    ranked = sorted(
        found, key=lambda ip: (ip.is_loopback, ip.is_link_local, not ip.is_private, -ip.packed[0])
    )
    return [str(ip) for ip in ranked]
