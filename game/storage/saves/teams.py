"""The free table's teams on disk."""

from pathlib import Path

from msgspec.structs import replace

from game.errors import UserError
from game.free_table.layout import MOST_COUNTERS, MOST_WOUNDS
from game.free_table.teams import MOST_IN_A_TEAM, Team
from game.storage.names import LONGEST_NAME, shortened, tidy_name
from game.storage.saves.envelope import Envelope
from game.storage.saves.migrations import Steps
from game.storage.saves.sealed_documents import SealedKind

STEPS: Steps = []
"""As for saves: the first turns format 1 into format 2, in place. Only ever append."""
ENVELOPE = Envelope("team", "team", lambda: STEPS)


class _Teams(SealedKind[Team]):
    noun, folder_name = "team", "teams"

    def check(self, team: Team) -> None:
        if not tidy_name(team.name):
            raise UserError("it has no name")
        if not 1 <= len(team.models) <= MOST_IN_A_TEAM:
            raise UserError(f"it has {len(team.models):,} models, and a team has 1 to {MOST_IN_A_TEAM}")
        if len(team.counters) > MOST_COUNTERS:
            raise UserError(f"it has {len(team.counters):,} counters, and the limit is {MOST_COUNTERS}")
        for name in (team.name, *(model.name for model in team.models)):
            if len(name) > LONGEST_NAME:
                raise UserError(f"the name {shortened(name)} is over the limit of {LONGEST_NAME} characters")
        for model in team.models:
            if not 1 <= model.wounds <= MOST_WOUNDS:
                raise UserError(
                    f"{shortened(model.name)} has {model.wounds:,} wounds, not 1 to {MOST_WOUNDS}"
                )
            if model.shape.form == "round" and model.shape.width != model.shape.length:
                raise UserError(f"{shortened(model.name)} has a round base with two sizes")

    def read(self, path: Path) -> Team:
        team = super().read(path)
        models = tuple(replace(model, name=tidy_name(model.name)) for model in team.models)
        return replace(team, name=tidy_name(team.name), models=models)

    def name_of(self, value: Team) -> str:
        return value.name

    def renamed(self, value: Team, name: str) -> Team:
        return replace(value, name=name)


TEAMS = _Teams(ENVELOPE, Team)
