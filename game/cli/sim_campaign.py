"""`base-contact sim campaign`: whole campaigns between AIs."""

import argparse
from pathlib import Path
from typing import Any

from game.campaign.roster import SYSTEM
from game.campaign.standings import LENGTH
from game.cli.game_options import names_from
from game.engine.record import Record
from game.engine.text import count, percent
from game.engine.warband import Number
from game.errors import UserError
from game.session.campaign_sim import CampaignTerms, PlayedCampaign, begun, measured, play_campaign
from game.storage.saves.save_files import write_save
from game.storage.typed.house_rules import read_house_rules
from game.storage.typed.warbands import open_warband

CAMPAIGN = "campaign"


def add_campaign_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("for a campaign")
    group.add_argument("--pace", choices=("saga", "classic"), help="default: saga")
    group.add_argument("--rivals", type=int, choices=(1, 3), help="of Blue's, in a saga (default: 1)")
    group.add_argument(
        "--battles", type=int, choices=range(1, LENGTH + 1), metavar="N", help=f"default: {LENGTH}"
    )


def refuse_campaign_options(args: argparse.Namespace) -> None:
    if args.pace or args.rivals or args.battles:
        raise UserError(f"--pace, --rivals and --battles are only for sim {CAMPAIGN}.")


def campaign_terms(args: argparse.Namespace, players: tuple[str, str]) -> CampaignTerms:
    if args.map or args.role or args.square:
        raise UserError(
            "A campaign draws its own tables and roles, so it takes no --map, --square or --role."
        )
    if args.rivals == 3 and args.pace == "classic":
        raise UserError("Only a saga has three rivals.")
    house_rules = dict[str, Number]()
    for name in args.rules or ():
        house_rules |= read_house_rules(Path(name), SYSTEM)
    rulings = {**SYSTEM.default_rulings, **house_rules}
    names = names_from(args.warbands, "--warbands") if args.warbands else ()
    warbands = tuple(open_warband(SYSTEM, name, rulings) for name in names)
    terms = CampaignTerms(
        players, warbands, house_rules, args.pace or "saga", args.rivals == 3, args.battles or LENGTH
    )
    begun(terms, args.seed or 0)  # refuses bad terms before any work starts
    return terms


def play_one(terms: CampaignTerms, seed: int, folder: Path | None, number: int) -> PlayedCampaign:
    def keep(battle: int, record: Record) -> None:
        assert folder
        write_save(folder / f"{CAMPAIGN}-{seed + number}-{battle}.json", record)

    return measured(play_campaign(terms, seed + number, keep if folder else None))


def print_campaigns(results: dict[str, Any]) -> None:
    (blue, orange), share = results["wins"], results["comeback_share"]
    print(f"{count(results['games'], 'campaign')} of {results['length']} battles, {results['pace']} pace")
    print(f"Blue ({results['players'][0]}) won {blue} and Orange ({results['players'][1]}) {orange}.")
    print(f"A retinue averaged {results['mean_advances']:g} advances and {results['mean_slain']:g} Slain.")
    print(f"A campaign had {results['mean_different_battles']:g} different battles.")
    if share is not None:
        told = f"{results['comebacks']} of {results['behind_after_four']} ({percent(share)})"
        print(f"The side that was behind after four battles won {told}.")
