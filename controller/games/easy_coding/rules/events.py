"""What can happen in Easy Coding, beside the events of every game."""

from dataclasses import field
from enum import StrEnum

from controller.core.errors import listed
from controller.core.grid import Cell
from controller.core.phrase import Phrase, Wording
from controller.engine.events import Cue, Event, Moved, PlayerEvent
from controller.engine.shown_board import ShownBoard
from controller.games.easy_coding.rules.words import TO_ANIMALS


def cards_in_words(cost: int) -> Phrase:
    return Phrase("with|1 card") if cost == 1 else Phrase("with|{count} cards", count=cost)


def _stones(cells: tuple[Cell, ...]) -> Phrase:
    if len(cells) == 1:
        return Phrase("the stepping stone on {cell}", cell=cells[0])
    return Phrase("the stepping stones on {cells}", cells=listed(map(str, cells)))


class MissionPlaced(PlayerEvent):
    says = Wording("{player} placed the mission")


class MissionBegan(Event):
    animal: str
    start: Cell
    goal: Cell
    via: tuple[Cell, ...]

    def sentence(self) -> Phrase:
        way = {"start": self.start, "to_animal": TO_ANIMALS[self.animal], "goal": self.goal}
        if not self.via:
            return Phrase("The way leads from {start} {to_animal} on {goal}", **way)
        return Phrase(
            "The way leads from {start} over {stones} {to_animal} on {goal}",
            stones=_stones(self.via),
            **way,
        )


class Stepped(Moved):
    faces_the_way = True


class PassedThrough(PlayerEvent):
    """For the first time in this run."""

    cell: Cell
    cue = Cue.COLLECT

    def show_on(self, board: ShownBoard) -> None:
        player = board.players[self.player]
        player["visited"] = sorted([*player["visited"], str(self.cell)])

    def sentence(self) -> Phrase:
        return Phrase("{player} reached {stones}", player=self.player, stones=_stones((self.cell,)))


class Arrived(PlayerEvent):
    cost: int
    cue = Cue.SCORE

    def show_on(self, board: ShownBoard) -> None:
        board.players[self.player]["success"] = True

    def sentence(self) -> Phrase:
        return Phrase(
            "{player} reached the animal with {cards}",
            player=self.player,
            cards=cards_in_words(self.cost),
        )


class Mishap(StrEnum):
    EDGE = "edge"
    OBSTACLE = "obstacle"
    ELSEWHERE = "elsewhere"
    """The cards ran out away from the animal."""
    SKIPPED = "skipped"
    """They ran out on the animal, with a pass-through cell left out."""


class Failed(PlayerEvent):
    slot: int
    card: str
    why: Mishap
    cell: Cell
    """The last good cell."""
    unvisited: tuple[Cell, ...]
    word: Phrase | None = field(default=None, compare=False, kw_only=True)
    """What a sentence calls the card. It is not stored."""
    cue = Cue.BLOCKED
    may_mend = True

    @property
    def slot_at_fault(self) -> int | None:
        """If the cards only ran out, the last one is no more to blame than any other."""
        return self.slot if self.why in (Mishap.EDGE, Mishap.OBSTACLE) else None

    def show_on(self, board: ShownBoard) -> None:
        board.players[self.player] |= {"success": False, "failed_slot": self.slot_at_fault}

    def sentence(self) -> Phrase:
        card = {"player": self.player, "slot": self.slot, "card": self.word or self.card}
        match self.why:
            case Mishap.EDGE:
                return Phrase("{player}'s card {slot} ({card}) would lead off the board", **card)
            case Mishap.OBSTACLE:
                return Phrase("{player}'s card {slot} ({card}) would lead into a bush", **card)
            case Mishap.ELSEWHERE:
                return Phrase(
                    "{player} got to {cell}, and the animal is still waiting",
                    player=self.player,
                    cell=self.cell,
                )
        return Phrase(
            "{player} got to the animal, but still needs {stones}",
            player=self.player,
            stones=_stones(self.unvisited),
        )


class LaidNothing(PlayerEvent):
    """An empty programme has no turns, so the player never comes onto the board."""

    may_mend = True
    says = Wording("{player} laid no cards")

    def show_on(self, board: ShownBoard) -> None:
        board.players[self.player]["success"] = False


class RosetteEarned(PlayerEvent):
    cost: int
    score: int
    is_result = True  # a mended programme may be shorter, and take the rosette
    says = Wording("{player} earns a rosette, and has {score}")


class NoRosette(Event):
    best: int | None
    """The cost that `needs_best` asked for in vain. None if nobody arrived."""
    is_result = True

    def sentence(self) -> Phrase:
        if self.best is None:
            return Phrase("Nobody solved the mission, so there is no rosette")
        return Phrase(
            "It can be done with {cards}, so there is no rosette", cards=cards_in_words(self.best)
        )
