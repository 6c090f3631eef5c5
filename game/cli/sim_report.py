"""What a run of games comes to."""

import math
from collections import Counter
from statistics import fmean, median
from typing import Any, NamedTuple

from rich.console import Console
from rich.table import Table

from game.cli.game_options import Terms
from game.engine.mission import Mission
from game.engine.text import count
from game.session.self_play import Played, objectives_met, wins_by_role

_Z = 1.96


class Game(NamedTuple):
    played: Played
    swap_players: int
    swap_warbands: int


def interval(wins: int, games: int) -> list[float] | None:
    """Wilson's 95% interval for a share."""
    if not games:
        return None
    middle = (wins + _Z**2 / 2) / (games + _Z**2)
    half = _Z * math.sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return [round(max(0.0, middle - half), 4), round(min(1.0, middle + half), 4)]


def summary(terms: Terms, players: tuple[str, str], seed: int, games: list[Game]) -> dict[str, Any]:
    played = [game.played for game in games]
    won = [(game.played.winner, game) for game in games if game.played.winner is not None]

    def counts(winners: list[int]) -> list[int]:
        return [winners.count(0), winners.count(1)]

    wins = counts([seat ^ game.swap_players for seat, game in won])
    return {
        "scenario": terms.scenario,
        "seed": seed,
        "games": len(games),
        "players": list(players),
        "warbands": [warband.name for warband in terms.warbands],
        "wins": wins,
        "win_interval": interval(wins[0], len(won)),
        "wins_by_warband": counts([seat ^ game.swap_warbands for seat, game in won]),
        "wins_by_seat": counts([seat for seat, _ in won]),
        "wins_by_order": counts(
            [seat ^ game.played.first for seat, game in won if game.played.first is not None]
        ),
        "draws": len(games) - len(won),
        "endings": dict(sorted(Counter(game.ending for game in played).items())),
        "objectives": objectives_met(played),
        "mean_rounds": round(fmean(game.rounds for game in played), 2),
        "decision_ms": [
            _timing([ms for game in games for ms in game.played.times[player ^ game.swap_players]])
            for player in (0, 1)
        ],
    } | (_of_mission(terms.mission, played) if terms.mission else {})


def _of_mission(mission: Mission, games: list[Played]) -> dict[str, Any]:
    return {
        "wins_by_role": wins_by_role(mission, games),
        "games_with_an_objective": sum(any(game.objectives.values()) for game in games),
    }


def _timing(times: list[float]) -> dict[str, float]:
    times = sorted(times) or [0.0]
    p95 = times[math.ceil(0.95 * len(times)) - 1]
    return {"median": round(median(times), 1), "p95": round(p95, 1), "max": round(times[-1], 1)}


def print_summary(results: dict[str, Any], round_word: str) -> None:
    console = Console(markup=False, emoji=False, highlight=False)
    games, mean = count(results["games"], "game"), results["mean_rounds"]
    length = f"{mean:g} {round_word}{'' if mean == 1 else 's'}"
    console.print(f"{results['scenario']}: {games}, {results['draws']} drawn, {length} on average")
    table = Table("By", "", "Wins", "Of decided games", "95% interval")
    rows = [
        ("player", results["players"], results["wins"]),
        ("warband", results["warbands"], results["wins_by_warband"]),
        ("seat", ("Blue", "Orange"), results["wins_by_seat"]),
        ("order", ("activates first", "activates second"), results["wins_by_order"]),
    ]
    if roles := results.get("wins_by_role"):
        rows.append(("role", list(roles), list(roles.values())))
    for heading, names, counts in rows:
        decided = sum(counts)
        for label, name, wins in zip((heading, ""), names, counts, strict=True):
            bounds = interval(wins, decided)
            shares = (f"{wins / decided:.0%}", "{:.0%} to {:.0%}".format(*bounds)) if bounds else ("–", "–")
            table.add_row(label, name, str(wins), *shares)
        table.add_section()
    console.print(table)
    console.print("Endings:", ", ".join(f"{ending} {n}" for ending, n in results["endings"].items()))
    for name, games in results["objectives"].items():
        console.print(f"{name}: in {count(games, 'game')}")
    for player, ms in zip(results["players"], results["decision_ms"], strict=True):
        console.print("{} decides in {median} ms (95th percentile {p95}, longest {max})".format(player, **ms))
