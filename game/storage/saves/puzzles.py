"""The puzzles that a player has kept from their own games."""

from pathlib import Path

from msgspec.structs import replace

from game.engine.referee import Position
from game.errors import UserError
from game.puzzles.aims import NAMING
from game.puzzles.posing import can_pose
from game.puzzles.puzzle import Puzzle
from game.puzzles.tree import Task
from game.skirmish.rules import battle_of
from game.storage.map_references import reference_to, source_of, with_maps
from game.storage.names import LONGEST_NAME, shortened, tidy_name
from game.storage.saves.envelope import Envelope
from game.storage.saves.migrations import Steps
from game.storage.saves.save_checks import check_setup, resumed
from game.storage.saves.sealed_documents import SealedKind

STEPS: Steps = []
"""As for saves: the first turns format 1 into format 2, in place. Only ever append."""
ENVELOPE = Envelope("puzzle", "puzzle", lambda: STEPS)
MOST_ORDERS = 24
MOST_ACTIVATIONS = 2


class _Puzzles(SealedKind[Puzzle]):
    noun, folder_name = "puzzle", "puzzles"

    def check(self, puzzle: Puzzle) -> None:
        if not tidy_name(puzzle.name):
            raise UserError("it has no name")
        if len(puzzle.name) > LONGEST_NAME:
            raise UserError(
                f"the name {shortened(puzzle.name)} is over the limit of {LONGEST_NAME} characters"
            )
        if not 1 <= puzzle.aim.activations <= MOST_ACTIVATIONS:
            raise UserError(
                f"it gives {puzzle.aim.activations:,} activations, and a puzzle has 1 or {MOST_ACTIVATIONS}"
            )
        if not (1 <= len(puzzle.line) <= MOST_ORDERS and len(puzzle.tempting) <= MOST_ORDERS):
            raise UserError(f"a line must have 1 to {MOST_ORDERS} orders")
        check_setup(puzzle.setup)

    def read(self, path: Path) -> Puzzle:
        """Enough to list it. `playable` puts it to the rules."""
        puzzle = super().read(path)
        return replace(puzzle, name=tidy_name(puzzle.name), setup=with_maps(puzzle.setup, source_of))

    def encode(self, value: Puzzle, path: Path, model: Path | None) -> bytes:
        return super().encode(replace(value, setup=with_maps(value.setup, reference_to)), path, model)

    def name_of(self, value: Puzzle) -> str:
        return value.name

    def renamed(self, value: Puzzle, name: str) -> Puzzle:
        return replace(value, name=name)


PUZZLES = _Puzzles(ENVELOPE, Puzzle)


def playable(puzzle: Puzzle) -> Puzzle:
    """With its state typed, once today's rules are seen to allow its position and its best line."""
    try:
        now = resumed(puzzle.setup, Position(puzzle.state))
        battle, aim = battle_of(now), puzzle.aim
        if not can_pose(battle):
            raise UserError("it does not begin with the choice of a model")
        if aim.kind in NAMING and not (aim.model in battle.state.models and battle[aim.model].at):
            raise UserError("its aim names no model on the table")
        if aim.model and (
            aim.kind not in NAMING or (battle[aim.model].side == now.state.side) == aim.attacks
        ):
            raise UserError("its aim names the wrong model")
        root = Task(battle, aim).root()
        if not (root.is_players and root.followed(puzzle.line) and root.chance(puzzle.line)):
            raise UserError("its best line does not meet its aim under today's rules")
    except UserError as error:
        raise UserError(f"“{puzzle.name}” cannot be played: {str(error).rstrip('.')}.") from error
    return replace(puzzle, setup=now.scenario.setup, state=now.state)
