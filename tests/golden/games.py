"""Golden games: the orders of whole games, and what came of each, without the log's wording.

`python -m tests.golden.games` records those that are missing. With `--ai` it lists instead each kept game in
which today's AI would give another order. That is no test, since the AI's play is free to change.
"""

import gzip
import json
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import msgspec

from game.campaign import steward
from game.campaign.standings import verdict
from game.engine.orders import Order
from game.engine.referee import ADVANCE
from game.engine.scenario import Setup
from game.engine.substance import substance
from game.scenarios import SCENARIOS
from game.session import Session
from game.session.campaigner import Campaigner
from game.session.setups import new_setup, table_named
from game.session.thinker import think
from game.storage.typed.warbands import ready_made
from tests.campaign.games import new, play_battle

FOLDER = Path(__file__).with_name("kept")
CAMPAIGN = "campaign"
SEATS = (
    *[("random", "random")] * 3,
    ("normal", "random"),
    ("normal", "normal"),
    ("easy", "brawler"),
    ("hard", "normal"),
)
"""By seed."""
NAMES = [f"{scenario}-{seed}" for scenario in SCENARIOS for seed in range(len(SEATS))]


def plain_data(value):
    """As JSON would hold it. The last digits of a length may differ between machines."""
    return json.loads(msgspec.json.encode(value), parse_float=lambda text: round(float(text), 6))


def told(record):
    """All that a game is held to. Each step lists only the facts that the one before did not."""
    steps, before = [], []
    for entry, picture in zip(record.history, record.pictures(), strict=True):
        facts = substance(entry.events, picture)
        steps.append([fact for fact in facts if fact not in before])
        before = substance((), picture)
    result = record.outcome.winner, record.outcome.ending, record.outcome.rounds
    return plain_data(
        {"steps": steps, "result": result, "rolls": record.rolls, "state": record.position.state}
    )


def kept(record):
    orders = [entry.order for entry in record.history if entry.order != ADVANCE]
    terms = {"setup": record.setup, "players": record.players, "seed": record.seed, "orders": orders}
    return {**terms, "told": told(record)}


def ledger(campaign):
    lines = [
        (n.battle, n.side, n.fighter, n.dice, n.crowns, n.relics, n.experience) for n in campaign.chronicle
    ]
    return plain_data([campaign.retinues, campaign.battles, campaign.rolls, lines])


def read(name):
    return json.loads(gzip.decompress((FOLDER / f"{name}.json.gz").read_bytes()))


def begun(game):
    return Session.start(msgspec.convert(game["setup"], Setup), tuple(game["players"]), game["seed"])


def orders_of(game):
    return msgspec.convert(game["orders"], list[Order])


def replayed(game, session):
    for order in orders_of(game):
        session.give(order)
    return session.record


def new_campaign(rulings=None):
    campaign = new(players=("normal", "easy"), length=3)
    campaign.rulings |= rulings or {}
    return Campaigner.start(campaign)


def _play_game(name):
    scenario, seed = name[:-2], int(name[-1])
    info = SCENARIOS[scenario].info
    maps, bands = (*info.maps, "scatter"), list(ready_made(info.system).values())
    table = table_named(info, maps[seed % len(maps)], seed)
    session = Session.start(
        new_setup(info, table, (bands[seed % len(bands)], bands[seed // 2])), SEATS[seed], seed
    )
    while session.decider:
        session.give(*think(session, session.decider))
    return kept(session.record)


def _play_campaign():
    with TemporaryDirectory() as home, patch.dict(os.environ, BASE_CONTACT_HOME=home):
        campaigner, battles, decisions, choose = new_campaign(), [], [], steward.choose

        def noted(step):
            decisions.append(choose(step))
            return decisions[-1]

        while not verdict(campaigner.campaign):
            campaigner.arrange()
            with patch.object(steward, "choose", noted):
                campaigner.settle(record := play_battle(campaigner, pictures=True))
            battles.append(kept(record))
        return {"battles": battles, "decisions": decisions, "ledger": ledger(campaigner.campaign)}


def _record(name):
    if not (path := FOLDER / f"{name}.json.gz").exists():
        game = _play_campaign() if name == CAMPAIGN else _play_game(name)
        path.write_bytes(gzip.compress(msgspec.json.encode(game), mtime=0))
        print("wrote", path.name, flush=True)


def _compare_ai(name):
    for game in read(name).get("battles") or [read(name)]:
        session = begun(game)
        for number, order in enumerate(orders_of(game)):
            if plain_data(today := think(session, session.decider).order) != plain_data(order):
                print(f"{name}, order {number}: {session.decider} gives {today}, not {order}", flush=True)
                break
            session.give(order)


if __name__ == "__main__":
    chosen = [name for name in (*NAMES, CAMPAIGN) if all(w in name for w in sys.argv[1:] if w != "--ai")]
    with ProcessPoolExecutor() as pool:
        list(pool.map(_compare_ai if "--ai" in sys.argv else _record, chosen))
    print(len(chosen), "games")
