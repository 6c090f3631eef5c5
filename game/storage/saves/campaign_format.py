"""A campaign as JSON, and back. docs/campaign.md describes the result."""

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from game.campaign.faults import first_fault
from game.campaign.roster import SYSTEM
from game.campaign.state import Campaign
from game.errors import UserError
from game.storage.map_references import reference_to, source_of, with_maps
from game.storage.saves.envelope import Envelope, parsed
from game.storage.saves.migrations import Steps
from game.storage.saves.save_checks import with_every_ruling

STEPS: Steps = []
"""As for saves: the first turns format 1 into format 2, in place. Only ever append."""

ENVELOPE = Envelope("campaign", "campaign", lambda: STEPS)
SIZE_LIMIT = 4 * 2**20


class _File(Struct):
    campaign: Campaign


def encode_campaign(campaign: Campaign) -> bytes:
    fixture = campaign.fixture and with_maps(campaign.fixture, reference_to)
    data = ENVELOPE.sealed(replace(campaign, fixture=fixture))
    if len(data) > SIZE_LIMIT:
        raise UserError(f"This campaign has outgrown the limit of {SIZE_LIMIT >> 20} MB.")
    return data


def decode_campaign(data: bytes) -> Campaign:
    """One that is known to go on. A fault is a UserError whose text is a clause."""
    campaign = parsed(msgspec.json.encode(ENVELOPE.opened(data)), _File).campaign
    campaign.rulings = with_every_ruling(SYSTEM, campaign.rulings)
    campaign.fixture = campaign.fixture and with_maps(campaign.fixture, source_of)
    if fault := first_fault(campaign):
        raise UserError(fault)
    return campaign
