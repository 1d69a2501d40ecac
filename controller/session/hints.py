"""Help for a player who is writing: a practice run, and hints."""

from collections.abc import Sequence

from controller.core.grid import Place
from controller.core.phrase import Phrase
from controller.engine.events import Entered, Event, Left, Moved, Turned
from controller.engine.game import Advice, Game
from controller.engine.shown_board import ShownBoard
from controller.storage.game_file import GameFile


def practice_run(
    game: Game, seat: str, blocks: Sequence[str]
) -> tuple[Place | None, list[tuple[Event, Place | None]]]:
    """Where the robot starts, and each event with where the robot is after it."""
    board, steps = ShownBoard(game), []
    start = None if game.one_at_a_time else game.places.get(seat)
    for event in game.practise(seat, blocks):
        ends_an_earlier_run = isinstance(event, Left) and start is None
        if not event.is_told or event.is_result or ends_an_earlier_run:
            continue
        if isinstance(event, Moved | Turned | Entered | Left):
            event.show_on(board)
        place = board.places.get(seat)
        start = place if isinstance(event, Entered) else start
        steps.append((event, place if start else None))
    return start, steps


def hint(plan: GameFile, game: Game, seat: str, blocks: Sequence[str]) -> Advice:
    """The game's own advice, or else the block that the strong computer would lay."""
    return game.advice(seat, blocks) or towards(plan.computer_programme(game, seat).blocks, blocks)


def towards(best: Sequence[str], blocks: Sequence[str]) -> Advice:
    """The first change that makes these blocks more like the best."""
    for slot, block in enumerate(best, start=1):
        if slot > len(blocks):
            return Advice(Phrase("Here is an idea for your next step."), slot, block)
        if blocks[slot - 1] != block:
            return Advice(Phrase("Here is another idea for step {slot}.", slot=slot), slot, block)
    if len(blocks) > len(best):
        slot = len(best) + 1
        return Advice(Phrase("You could stop before step {slot}.", slot=slot), slot)
    return Advice(Phrase("That looks like a good plan."))
