"""What counts for the player's record, the medals that follow from it, and what to play next."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from game.ai import LEVELS
from game.engine.record import HUMAN, Record
from game.engine.scenario import Info
from game.scenarios import definition_for
from game.session.session import ai_seed_from
from game.storage.saves.progress import Game, Progress, Result, Standing, change_progress

MEDALS = dict(zip(LEVELS, ("Bronze", "Silver", "Gold"), strict=True))
_A_BAD_RUN = 2
"""After so many defeats in a row, an easier game is suggested."""


def game_of(record: Record, today: date) -> Game | None:
    """None unless one player has played all of it against one level.

    A lesson, and a game that was played on from a replay, do not have the dice that a game starts with.
    """
    level = next((each for each in record.players if each in LEVELS), None)
    whole = record.ai_seed == ai_seed_from(record.seed) and not record.reseated
    if not (record.outcome and level and HUMAN in record.players and whole):
        return None
    info, winner = definition_for(record.setup).info, record.outcome.winner
    result: Result = "drawn" if winner is None else "won" if record.players[winner] == HUMAN else "lost"
    helped = record.hinted or record.setup.rulings != info.system.default_rulings
    return Game(f"{info.id} {record.seed:x}", today, info.name, level, result, helped, record.daily)


def count_game(record: Record, today: date) -> str:
    """Only its first ending counts. Returns the medal, if it has earned a new one."""
    game, earned = game_of(record, today), list[str]()

    def add(progress: Progress) -> None:
        if game and all(each.id != game.id for each in progress.games):
            before = medal_for(progress, game.scenario)
            progress.games.append(game)
            earned.extend({medal_for(progress, game.scenario)} - {before})

    if game:
        change_progress(add)
    return "".join(earned)


def count_puzzle(id: str, solved: bool) -> None:
    """A hint counts as a wrong answer."""

    def note(progress: Progress) -> None:
        before = progress.puzzles.get(id)
        now: Standing = "tried" if not solved else "solved" if before else "at once"
        progress.puzzles[id] = now if before in (None, "tried") else before

    change_progress(note)


def is_solved(progress: Progress, id: str) -> bool:
    return progress.puzzles.get(id) in ("solved", "at once")


def results(progress: Progress) -> Counter[tuple[str, str, Result]]:
    """By scenario, level and result."""
    return Counter((game.scenario, game.level, game.result) for game in progress.games)


def _levels_beaten(progress: Progress, scenario: str) -> int:
    wins = (e for e in progress.games if e.scenario == scenario and e.result == "won" and not e.helped)
    return max((LEVELS.index(each.level) + 1 for each in wins if each.level in LEVELS), default=0)


def medal_for(progress: Progress, scenario: str) -> str:
    """For the hardest level that has been beaten there with no help."""
    return ("", *MEDALS.values())[_levels_beaten(progress, scenario)]


def daily_result(progress: Progress, day: date) -> Result | None:
    return next((game.result for game in progress.games if game.daily == day), None)


def streak(progress: Progress, today: date) -> int:
    """Of daily battles finished, up to today's or, while that is still to play, yesterday's."""
    played = {game.daily for game in progress.games}
    last, days = today if today in played else today - timedelta(1), 0
    while last - timedelta(days) in played:
        days += 1
    return days


class Suggestion(NamedTuple):
    info: Info
    level: str
    why: str


def suggestion(progress: Progress, infos: Sequence[Info]) -> Suggestion:
    """`infos` are the scenarios, in the order in which they are best learnt."""
    return next(_suggestions(progress, infos))


def _suggestions(progress: Progress, infos: Sequence[Info]) -> Iterator[Suggestion]:
    beaten = {info.name: _levels_beaten(progress, info.name) for info in infos}
    recent = [game for game in progress.games if not game.daily and game.level in LEVELS][-_A_BAD_RUN:]
    last = next((info for info in infos for game in recent[-1:] if info.name == game.scenario), None)
    if last is None:
        pass
    elif len(recent) == _A_BAD_RUN and all(game.result == "lost" for game in recent):
        if rank := LEVELS.index(recent[-1].level):
            yield Suggestion(last, LEVELS[rank - 1], "You have lost twice running, so try a step down.")
    elif recent[-1].result != "won" and beaten[last.name] <= LEVELS.index(recent[-1].level):
        yield Suggestion(last, recent[-1].level, "It got the better of you last time.")
    elif beaten[last.name] == 1:
        yield Suggestion(last, LEVELS[1], "You have its Bronze medal, so try the next level.")
    played = {game.scenario for game in progress.games}
    info = min(infos, key=lambda each: (beaten[each.name], each.name in played))
    if (rank := beaten[info.name]) == len(LEVELS):
        yield Suggestion(infos[len(progress.games) % len(infos)], LEVELS[-1], "You have every Gold medal.")
    # Whoever has beaten a level elsewhere need not begin at the foot again.
    level = LEVELS[max(rank, min(1, max(beaten.values()) - 1))]
    new = "You have not played it yet. " * (info.name not in played)
    yield Suggestion(info, level, f"{new}A win earns its {MEDALS[level]} medal.")
