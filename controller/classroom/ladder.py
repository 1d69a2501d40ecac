"""All games' stages, in the order in which a child climbs them."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from controller.classroom.mission import Mission, Stage
from controller.core.errors import RuleError, unknown
from controller.core.phrase import Phrase
from controller.engine.registry import GAMES


class Rung(NamedTuple):
    """One mission, and its place in the ladder."""

    stage: Stage
    number: int
    """Within its stage, counted from 1."""
    mission: Mission

    @property
    def id(self) -> str:
        return f"{self.stage.name}-{self.number}"


@cache
def stages() -> Mapping[str, Stage]:
    found = (stage for game in GAMES.values() for stage in game.part("missions", tuple) or ())
    return {stage.name: stage for stage in sorted(found, key=lambda it: it.rank)}


@cache
def ladder() -> Mapping[str, Rung]:
    """By id."""
    rungs = (
        Rung(stage, number, mission)
        for stage in stages().values()
        for number, mission in enumerate(stage.missions, start=1)
    )
    return {rung.id: rung for rung in rungs}


def rungs_of(stage: str) -> Sequence[Rung]:
    """Raises RuleError."""
    if stage not in stages():
        raise RuleError(unknown(stage, Phrase("a stage"), stages()), "stage")
    return [it for it in ladder().values() if it.stage.name == stage]
