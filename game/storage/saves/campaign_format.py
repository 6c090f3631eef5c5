"""A campaign as JSON, and back. docs/campaign.md describes the result."""

import re
from collections.abc import Callable

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from game.campaign.faults import first_fault
from game.campaign.roster import SYSTEM
from game.campaign.state import Campaign
from game.errors import UserError
from game.storage.map_references import reference_to, source_of, with_maps
from game.storage.saves.envelope import Envelope, parsed
from game.storage.saves.migrations import Document, Steps
from game.storage.saves.save_checks import with_every_ruling


def _paces_and_stories(document: Document) -> None:
    """Format 2 has a pace, and holds as data what format 1 told only in the chronicle's words."""
    campaign = document["campaign"]
    campaign.update(pace="classic", first_edition=True)
    fighters = {each["id"]: each for retinue in campaign["retinues"] for each in retinue["fighters"]}
    for line in campaign["chronicle"]:
        if line["title"] == "The price of the advance":
            fighters[line["fighter"]].setdefault("tolls", []).append(
                line["text"].removeprefix("−1 ").rstrip(".")
            )
        elif line["title"] == "Battle" and (felled := re.match(r"Felled (\d{0,2})", line["text"])):
            line["felled"] = [0] * int(felled[1] or 1)


STEPS: Steps = [_paces_and_stories]
"""As for saves: the first turns format 1 into format 2, in place. Only ever append."""

ENVELOPE = Envelope("campaign", "campaign", lambda: STEPS)
SIZE_LIMIT = 4 * 2**20


class _File(Struct):
    campaign: Campaign


def _with_maps(campaign: Campaign, change: Callable[[str], str]) -> Campaign:
    contracts = [with_maps(each, change) for each in campaign.contracts]
    return replace(
        campaign, fixture=campaign.fixture and with_maps(campaign.fixture, change), contracts=contracts
    )


def encode_campaign(campaign: Campaign) -> bytes:
    data = ENVELOPE.sealed(_with_maps(campaign, reference_to))
    if len(data) > SIZE_LIMIT:
        raise UserError(f"This campaign has outgrown the limit of {SIZE_LIMIT >> 20} MB.")
    return data


def decode_campaign(data: bytes) -> Campaign:
    """One that is known to go on. A fault is a UserError whose text is a clause."""
    campaign = parsed(msgspec.json.encode(ENVELOPE.opened(data)), _File).campaign
    campaign.rulings = with_every_ruling(SYSTEM, campaign.rulings)
    campaign = _with_maps(campaign, source_of)
    if fault := first_fault(campaign):
        raise UserError(fault)
    return campaign
