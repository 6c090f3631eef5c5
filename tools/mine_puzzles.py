"""Mines the supplied puzzles from self-play: `python -m tools.mine_puzzles FOLDER --games 100`.

What each game yields is kept in FOLDER, so a run can be stopped and taken up again. It then picks from all
that is there, and writes the game's supplied.json. docs/puzzles.md has the method.
"""

import argparse
import math
import time
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from game.assets import SUPPLIED_PUZZLES
from game.engine.text import percent, plain
from game.errors import UserError
from game.puzzles.words import line_text
from game.session.attempt import Attempt
from game.session.puzzle_book import Supplied
from game.session.self_play import collect_seldom
from tools.puzzle_mining import Find, family_of, idlers, mine, pattern_of, roomiest

SHARES = {"ashfall": 10, "retinue": 22, "trench": 14, "files": 14}
TO_LEARN = {"ashfall": 0, "files": 0.6, "retinue": 1.2, "trench": 1.4}
"""What the rules themselves add to a puzzle's difficulty."""
RIVALS, MOST_OF_ONE_AIM = 3, 20
SIMPLE_AIMS = {"carry": 3, "escape": 2}
"""The most of each. They only show a newcomer how a puzzle works."""
JUDGING_SECONDS = 0.2
SAMENESS = {"theme": 0.55, "aim": 0.5, "scenario": 0.25, "game": 1.2, "orders": 0.9, "model": 6, "family": 0}
"""What a puzzle loses for each that is already picked and shares that with it."""


class Candidate(NamedTuple):
    find: Find
    traits: dict[str, object]
    difficulty: float
    merit: float
    told: str


def supplied(find):
    state = msgspec.json.decode(find.state)
    # To leave a model idle tempts nobody, so such a rival is not the one that the best line is set against.
    rivals = tuple(sorted(find.rivals[:RIVALS], key=idlers))
    return Supplied(find.pairing, state, find.aim, find.line, rivals, round(find.chances[0], 6))


def with_room(stored):
    return replace(stored, line=roomiest(Attempt(stored.puzzle("roomy"))._root, stored.line))


def candidate(find):
    """None if today's rules give it other chances, if it is slow to judge, or if a model has only to wait."""
    try:
        Attempt(supplied(find).puzzle("warm"))
        started = time.process_time()
        attempt = Attempt(supplied(find).puzzle("timed"))
    except UserError:
        return None
    best, aim, family = attempt.best, find.aim, family_of(find.pairing.info)
    deeds = [step for step in best.steps if step.is_worth_telling]
    slow = time.process_time() - started > JUDGING_SECONDS
    if slow or idlers(find.line) or not deeds or not math.isclose(best.chance, find.chances[0]):
        return None
    tempting, choices = find.chances[1] / find.chances[0], len(attempt.now.prompt.models)
    depth = 0.5 * len(deeds) + 1.5 * (aim.activations - 1) + 1.2 * (aim.until != "activation")
    width = 0.35 * math.log2(1 / find.share) + 0.5 * math.log2(choices)
    traits = {
        "family": family,
        "theme": attempt.reason.theme,
        "aim": aim.kind,
        "scenario": find.pairing.scenario,
        "game": find.game,
        "orders": (family, aim.attacks, *(step.order.verb for step in deeds)),
        "model": (find.game, find.line[0].model),
    }
    theme, _, why = attempt.reason
    told = f"{attempt.aim} {line_text(best.steps)}: {percent(best.chance)}. {theme}. {why}"
    merit = 2 * (tempting > 0) + 0.6 * depth + 0.5 * width + find.chances[0]
    return Candidate(find, traits, depth + width + 2 * tempting + TO_LEARN[family], merit, plain(told))


def pick(candidates):
    """Each time the best that is least like those before it. Then the easiest come first."""
    picked, seen = [], Counter()

    def worth(each):
        family, aim = each.traits["family"], each.traits["aim"]
        room = (
            seen["aim", aim] < SIMPLE_AIMS.get(aim, MOST_OF_ONE_AIM),
            seen["family", family] < SHARES[family],
        )
        return *room, each.merit - sum(SAMENESS[key] * seen[key, value] for key, value in each.traits.items())

    while candidates and len(picked) < sum(SHARES.values()):
        picked.append(best := max(candidates, key=worth))
        candidates = [each for each in candidates if each is not best]
        seen.update(best.traits.items())
    return sorted(picked, key=lambda each: each.difficulty)


def finds_in(folder):
    paths = sorted(folder.glob("*.json"), key=lambda path: int(path.stem))
    return [find for path in paths for find in msgspec.json.decode(path.read_bytes(), type=list[Find])]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--games", type=int, default=0, help="mine games up to this number")
    parser.add_argument("--scenario", help="play only this one in the games that are still to mine")
    parser.add_argument("--aims", nargs="+", default=(), help="try only these kinds of aim in them")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    collect_seldom()
    for number in range(args.games):
        if not (path := args.folder / f"{number}.json").exists():
            patterns = Counter(
                pattern_of(family_of(e.pairing.info), e.aim, e.line) for e in finds_in(args.folder)
            )
            path.write_bytes(
                msgspec.json.encode(finds := list(mine(number, patterns, args.scenario, args.aims)))
            )
            print(f"Game {number}: {len(finds)} found", flush=True)
    finds = finds_in(args.folder)
    picked = pick(list(filter(None, map(candidate, finds))))
    lines = (msgspec.json.encode(with_room(supplied(each.find))) for each in picked)
    SUPPLIED_PUZZLES.write_bytes(b"[\n" + b",\n".join(lines) + b"\n]\n")
    for number, each in enumerate(picked, 1):
        print(f"{number}. {each.find.pairing.scenario}, {each.find.pairing.rules}: {each.told}")
    print(f"{len(picked)} picked of {len(finds)} found")


if __name__ == "__main__":
    main()
