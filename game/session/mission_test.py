"""Testing a mission: the AI plays it against itself."""

from game.engine.mission import Mission
from game.missions.scenario import mission_definition
from game.session.batch import Batch
from game.session.dice_cup import fresh_seed
from game.session.self_play import Played, play_out
from game.session.setups import new_setup, table_named
from game.storage.typed.warbands import ready_made

GAMES = 20
PLAYER = "normal"


def start_test(mission: Mission) -> Batch[Played]:
    seed = fresh_seed()
    return Batch(_play, [(mission, seed, number) for number in range(GAMES)])


def _play(mission: Mission, seed: int, number: int) -> Played:
    """Each pair of games has one table and one pair of ready-made warbands, which change seats."""
    info, pair = mission_definition(mission).info, number // 2
    bands = list(ready_made(info.system).values())
    blue, orange = (bands[(pair + (side ^ number % 2)) % len(bands)] for side in (0, 1))
    table = table_named(info, info.maps[pair % len(info.maps)], seed + pair)
    return play_out(new_setup(info, table, (blue, orange)), (PLAYER, PLAYER), seed + number)[0]
