"""Which of a mission's objectives came into play in a game, for testing the mission."""

from collections.abc import Iterable

from game.engine.mission import Mission
from game.engine.sides import SEATS
from game.engine.text import plain, unique
from game.scenarios.mission.briefing import score_label, sentence
from game.scenarios.mission.markers import action_verb
from game.scenarios.mission.victory import MissionVictory
from game.skirmish.battle import AnyBattle


def objectives(mission: Mission) -> list[str]:
    """Its scores, actions, journeys and endings, as plain text. No two are alike."""
    names: list[str] = []
    for name in (
        *(plain(score_label(each)) for each in mission.scores),
        *(f"{each.name} ({each.marker})" for each in mission.actions),
        *(f"{each.name} moved" for each in mission.markers if each.travels),
        *(plain(sentence(each, mission)).rstrip(".") for each in mission.endings),
    ):
        names.append(unique(name, names))
    return names


def touched(battle: AnyBattle, verbs: Iterable[str]) -> list[bool]:
    """For each of `objectives`, at the end of a game in which orders with these verbs were given."""
    victory, verbs = battle.fixtures.victory, set(verbs)
    assert isinstance(victory, MissionVictory)
    mission = victory.mission
    return [
        *(any(victory.scored(n, battle, side) for side in SEATS) for n in range(len(mission.scores))),
        *(action_verb(n) in verbs for n in range(len(mission.actions))),
        *(
            any(each.moved for each in kind.all(battle).values())
            for kind in victory.kinds.values()
            if kind.travelling
        ),
        *(any(victory.progress(each, battle, side) >= 1 for side in SEATS) for each in mission.endings),
    ]
